"""Who is still in a guild. The boards hide those who have left."""

from collections.abc import Mapping

from sqlalchemy import Connection, select

from bot.store.chips.wallets import find, note_presence
from bot.store.db import rows
from bot.store.db.schema import wallets


def mark_present(connection: Connection, guild_id: int, names: Mapping[int, str | None]) -> None:
    """Record who is in the guild, and as whom. None is someone who has left."""
    for wallet in find(connection, guild_id, names).values():
        note_presence(connection, guild_id, wallet, names[wallet.user_id])


def absent(connection: Connection, guild_id: int, most: int) -> list[int]:
    """The richest of those who have left."""
    gone = rows.matching(wallets, {"guild_id": guild_id, "present": False})
    query = select(wallets.c.user_id).where(*gone).order_by(wallets.c.balance.desc())
    return list(connection.scalars(query.limit(most)))
