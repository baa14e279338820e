"""``upcard export`` and ``upcard audit``. Each reads one snapshot, so the bot can keep running."""

import asyncio
import sys
from collections.abc import Callable
from typing import TypeVar

import click

from bot.core.errors import HostError
from bot.features.import_export.export import write_balances
from bot.features.import_export.store import balances
from bot.settings import load_settings
from bot.store.chips.audit import faults
from bot.store.db.database import Connection, StoreUnavailable, named, open_database
from bot.store.play import rounds
from bot.tables.snapshot import held_by

_T = TypeVar("_T")


def export(guild_id: int, records: bool) -> None:
    def write(connection: Connection) -> int:
        if not records:
            return write_balances(balances.richest_first(connection, guild_id), sys.stdout)
        return sum(
            bool(sys.stdout.write(r + "\n")) for r in rounds.oldest_first(connection, guild_id)
        )

    if not _read(write):
        what = "rounds" if records else "balances"
        click.echo(f"The database holds no {what} for server {guild_id}.", err=True)


def audit() -> bool:
    found = _read(lambda connection: faults(connection, held_by))
    for fault in found:
        click.echo(fault)
    click.echo(
        "The audit failed."
        if found
        else "The audit passed: the ledger sums to zero, each wallet equals its entries, "
        "and each stake is on a live table."
    )
    return not found


def _read(work: Callable[[Connection], _T]) -> _T:
    path = load_settings().database

    async def read() -> _T:
        async with open_database(path, owner=False) as database:
            return await database.read(work)

    try:
        return asyncio.run(read())
    except StoreUnavailable as error:
        raise HostError(f"Cannot read the database {named(path)}: {error}.") from None
