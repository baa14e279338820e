"""Databases for tests, without the cost of starting each one from nothing."""

import sqlite3
from contextlib import closing
from unittest.mock import patch

from sqlalchemy import Engine
from sqlalchemy.util import LRUCache, immutabledict

from bot.store.db import migrations, sqlite_file
from bot.store.db.sqlite_connection import engine_on


class _Compiled(LRUCache):
    """SQLAlchemy's key starts with the engine's own dialect. Here its class stands for it."""

    def get(self, key, default=None):
        return super().get((type(key[0]), *key[1:]), default)

    def __setitem__(self, key, value):
        super().__setitem__((type(key[0]), *key[1:]), value)


def sharing_statements():
    """While this patch holds, each new engine has the statements that earlier ones compiled."""
    options = immutabledict(compiled_cache=_Compiled(5_000))
    return patch.object(Engine, "_execution_options", options)


def migrated_file(path):
    with sqlite_file.writing(path) as connection:
        migrations.upgrade(connection)
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode=WAL")
    return path


def quick_engine_on(raw):
    """The bot's engine, with no fsync."""
    raw.execute("PRAGMA synchronous=OFF")
    return engine_on(raw)
