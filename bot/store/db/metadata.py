"""Small things that the bot remembers about itself."""

from sqlalchemy import Connection, text

from bot.store.db import rows
from bot.store.db.schema import facts

COMMANDS = "commands"  # the digest of those last registered
SYNC_ASKED = ""  # in place of the commands' digest: --sync, on whichever process
APPLICATION = "application"  # the id of the Discord application whose database this is
IDENTITY = "identity"  # which database this is, to tell its backups from others'
WELCOMES_FROM = "welcomes from"  # a guild that added the bot before this time gets no welcome
IDENTIFIED = "identified {lane}"  # when a process last took its turn at the gateway

_LOCK = text(
    "INSERT INTO facts (name, value) VALUES (:name, :first) "
    "ON CONFLICT (name) DO UPDATE SET value = facts.value RETURNING value"
)


def recall(connection: Connection, name: str) -> str | None:
    row = rows.get(connection, facts, {"name": name})
    return row["value"] if row else None


def remember(connection: Connection, name: str, value: str) -> None:
    rows.put(connection, facts, {"name": name}, {"value": value})


def lock(connection: Connection, name: str, first: str) -> str:
    """A value that no other process can change until the commit. If new, it starts as ``first``."""
    return str(connection.execute(_LOCK, {"name": name, "first": first}).scalar_one())
