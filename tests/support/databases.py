"""Databases for tests, without the cost of starting each one from nothing."""

import sqlite3
from contextlib import closing

from sqlalchemy import create_engine
from sqlalchemy.util import LRUCache

from bot.store.db import migrations, sqlite_file
from bot.store.db.sqlite_connection import engine_on

_COMPILED = LRUCache(5_000)
_DIALECT = create_engine("sqlite://").dialect


def migrated_file(path):
    with sqlite_file.writing(path) as connection:
        migrations.upgrade(connection)
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode=WAL")
    return path


def quick_engine_on(raw):
    """The bot's engine, with no fsync, and with the statements that earlier tests compiled."""
    raw.execute("PRAGMA synchronous=OFF")
    engine = engine_on(raw)
    engine.dialect = _DIALECT  # a part of each statement's key
    engine.update_execution_options(compiled_cache=_COMPILED)
    return engine
