"""Balances as CSV."""

import asyncio
import csv
import io
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import TextIO

from blackjack.money import CHIP
from bot.features.import_export.store import balances
from bot.store.chips.wallets import Wallet
from bot.store.db.database import Database
from bot.store.guilds import admin_log
from bot.store.guilds.settings import Guild

# Where a cell could start: some locales split on semicolons, whatever the file meant.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20]|')")
_GUARD = re.compile(r"(^|;)'(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20]|')")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f]")


def write_balances(listed: Iterable[Wallet], out: TextIO) -> int:
    """Write wallets as CSV, with no name able to start a formula. Returns how many."""
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(["user_id", "name", "balance"])
    count = 0
    for wallet in listed:
        name = _FORMULA.sub(r"\1'", _CONTROLS.sub(" ", wallet.name))
        writer.writerow([wallet.user_id, name, Decimal(wallet.balance) / CHIP])
        count += 1
    return count


def unguarded(name: str) -> str:
    """A name without the guards that an export put in it."""
    return _GUARD.sub(r"\1", name)


async def balances_file(database: Database, guild_id: int) -> bytes:
    """A guild's balances as CSV, read in parts so that a large guild holds up no click."""
    found: list[Wallet] = []
    while more := await database.read(balances.after, guild_id, found[-1].user_id if found else 0):
        found += more
    out = io.StringIO()
    await asyncio.to_thread(lambda: write_balances(sorted(found, key=lambda w: -w.balance), out))
    return out.getvalue().encode()


async def export_for_admin(database: Database, guild: Guild, admin_id: int) -> bytes:
    """The balances file, with an entry in the admin log."""
    content = await balances_file(database, guild.id)
    await database.write(lambda connection: admin_log.note(connection, guild, admin_id, "export"))
    return content
