"""Tells one database's backups from another's that have the same name and folder."""

import json
import secrets
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from bot.store.db import metadata, sqlite_file


class Identity(NamedTuple):
    """What a database stores about itself, so each backup holds it too. It is a stored format."""

    id: str | None = None  # None in a file that has not been given one
    others: Sequence[str] = ()  # the names of the backups that were there when it started afresh

    def owns(self, backup: Path) -> bool:
        """Whether this database made a backup. One with no id is its own, unless it came first."""
        if backup.name in self.others:
            return False
        try:
            return sqlite_file.read(backup, load).id in (None, self.id)
        except sqlite_file.Damaged:
            return True
        except (OSError, sqlite3.Error, DBAPIError):  # such as another user's file
            return False


def load(connection: Connection) -> Identity:
    return Identity(**json.loads(metadata.recall(connection, metadata.IDENTITY) or "{}"))


def assign(connection: Connection, like: Identity | None = None) -> None:
    """Give a database an identity, unless it has one. This always writes."""
    wanted = like or Identity()
    stored = wanted._replace(id=wanted.id or secrets.token_hex(8))
    metadata.lock(connection, metadata.IDENTITY, json.dumps(stored._asdict()))


def replace(connection: Connection, own: Identity) -> None:
    """Give a copy its own identity, or a new one, in place of its original's."""
    wanted = own if own.id else load(connection)._replace(id=secrets.token_hex(8))
    metadata.remember(connection, metadata.IDENTITY, json.dumps(wanted._asdict()))
