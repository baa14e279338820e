"""Small things that the bot remembers about itself."""

from sqlalchemy import Connection

from bot.store.db import rows
from bot.store.db.schema import facts

COMMANDS = "commands"  # the digest of those last registered
SYNC_ASKED = ""  # in place of the commands' digest: --sync, on whichever process


def recall(connection: Connection, name: str) -> str | None:
    row = rows.get(connection, facts, {"name": name})
    return row["value"] if row else None


def remember(connection: Connection, name: str, value: str) -> None:
    rows.put(connection, facts, {"name": name}, {"value": value})
