"""Balances as CSV."""

import csv
import io
from collections.abc import Iterable
from contextlib import closing
from decimal import Decimal
from itertools import takewhile
from typing import TextIO

from blackjack.money import CHIP
from bot.features.import_export.formulas import guarded
from bot.features.import_export.store import balances
from bot.store.chips.wallets import Wallet
from bot.store.db.database import Connection, Database
from bot.store.guilds import admin_log
from bot.store.guilds.settings import Guild

MOST_BYTES = 50 * 2**20  # of an upload, which is held in memory


def write_balances(listed: Iterable[Wallet], out: TextIO) -> int:
    """Write wallets as CSV, with no name able to start a formula. Returns how many."""
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(["user_id", "name", "balance"])
    count = 0
    for wallet in listed:
        writer.writerow([wallet.user_id, guarded(wallet.name), Decimal(wallet.balance) / CHIP])
        count += 1
    return count


def balances_file(connection: Connection, guild_id: int, most_bytes: int) -> bytes | None:
    """A guild's balances as CSV, or None as soon as they pass this size."""
    content = io.BytesIO()
    with (
        io.TextIOWrapper(content, "utf-8", newline="") as out,
        closing(balances.richest_first(connection, guild_id)) as listed,
    ):
        write_balances(takewhile(lambda _: content.tell() <= most_bytes, listed), out)
        out.flush()
        return content.getvalue() if content.tell() <= most_bytes else None


async def export_for_admin(
    database: Database, guild: Guild, admin_id: int, most_bytes: int
) -> bytes | None:
    """The balances file, with an entry in the admin log. None if it is too large."""
    content = await database.read(balances_file, guild.id, most_bytes)
    if content is not None:
        await database.write(lambda c: admin_log.note(c, guild, admin_id, "export"))
    return content
