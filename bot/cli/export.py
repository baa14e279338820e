"""``upcard export`` and ``upcard audit``. Each reads one snapshot, so the bot can keep running."""

import asyncio
import sys
from collections.abc import Callable
from typing import TypeVar

import click
from sqlalchemy import select

from bot.cli.options import guild_option
from bot.core.errors import HostError
from bot.features.import_export.export import write_balances
from bot.features.import_export.store import balances
from bot.settings import load_settings
from bot.store.chips.audit import faults
from bot.store.db.database import Connection, StoreUnavailable, named, open_database
from bot.store.db.schema import wallets
from bot.store.play import rounds
from bot.tables.snapshot import held_by

_T = TypeVar("_T")
_MOST_LISTED = 10


@click.command()
@guild_option(help="The server, if the database holds more than one.")
@click.option(
    "--rounds", "records", is_flag=True, help="Print the round records instead, oldest first."
)
def export(guild: int | None, records: bool) -> None:
    """Print a server's balances as CSV."""
    guild_id = guild or _read(_only_guild)

    def write(connection: Connection) -> int:
        if not records:
            return write_balances(balances.richest_first(connection, guild_id), sys.stdout)
        return sum(
            bool(sys.stdout.write(r + "\n")) for r in rounds.oldest_first(connection, guild_id)
        )

    if not _read(write):
        what = "rounds" if records else "balances"
        click.echo(f"The database holds no {what} for server {guild_id}.", err=True)


def _only_guild(connection: Connection) -> int:
    guilds = select(wallets.c.guild_id).distinct().order_by(wallets.c.guild_id)
    found: list[int] = list(connection.scalars(guilds.limit(_MOST_LISTED + 1)))
    if not found:
        raise HostError("Nobody has chips in this database yet, so there is nothing to export.")
    if len(found) > 1:
        listed = ", ".join(map(str, found[:_MOST_LISTED]))
        more = " and others" if len(found) > _MOST_LISTED else ""
        raise HostError(f"Choose a server with --guild. The database holds {listed}{more}.")
    return found[0]


@click.command()
def audit() -> None:
    """Check that every chip is accounted for."""
    if found := _read(lambda connection: faults(connection, held_by)):
        click.echo("\n".join([*found, "The audit failed."]))
        sys.exit(1)
    click.echo(
        "The audit passed: the ledger sums to zero, each wallet equals its entries, "
        "and each stake is on a live table."
    )


def _read(work: Callable[[Connection], _T]) -> _T:
    path = load_settings().database

    async def read() -> _T:
        async with open_database(path, owner=False) as database:
            return await database.read(work)

    try:
        return asyncio.run(read())
    except StoreUnavailable as error:
        raise HostError(f"Cannot read the database {named(path)}: {error}.") from None
