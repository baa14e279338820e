"""Opens the database, and runs work in whole transactions.

The store's functions are synchronous and take a Connection. ``read`` and ``write`` run one of them
on a connection's thread (aiosqlite's, for SQLite) in a transaction of its own, so no task can
commit another's half-finished work.
"""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager, AbstractContextManager, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import structlog
from sqlalchemy import URL, Connection

from bot.store.backup import backups, identity
from bot.store.db import migrations, postgres, sqlite
from bot.store.db.errors import StoreUnavailable
from bot.store.db.failures import explained
from bot.store.db.shards import EVERY_SHARD, Shards
from bot.store.db.timers import Timer
from bot.store.db.writer import Writer

__all__ = [
    "Connection",
    "Database",
    "Location",
    "StoreUnavailable",
    "explained_use",
    "inspect_database",
    "log_new",
    "named",
    "open_database",
]

log = structlog.get_logger()
_P = ParamSpec("_P")
_T = TypeVar("_T")
_Item = TypeVar("_Item")

Location = Path | URL  # a SQLite file, or a PostgreSQL database


class Database:
    """An open SQLite or PostgreSQL database, and the shards whose rows this process writes."""

    def __init__(self, location: Location, shards: Shards) -> None:
        self.location = location
        self.shards = shards
        self.shared = not isinstance(location, Path)
        before_migration = partial(_before_migration, location)
        self._backend = (
            sqlite.SqliteBackend(location, before_migration)
            if isinstance(location, Path)
            else postgres.PostgresBackend(location, shards, before_migration)
        )
        self._writer = Writer(self._backend)
        self.superseded = self._writer.superseded

    async def read(
        self, work: Callable[Concatenate[Connection, _P], _T], *args: _P.args, **kwargs: _P.kwargs
    ) -> _T:
        """Run work on one consistent snapshot, without waiting for the writer."""
        return await self._backend.read(lambda connection: work(connection, *args, **kwargs))

    async def write(
        self, work: Callable[Concatenate[Connection, _P], _T], *args: _P.args, **kwargs: _P.kwargs
    ) -> _T:
        """Commit all of the work or, if it raises, none."""
        return await self.write_together(lambda c, _: [work(c, *args, **kwargs)], None)

    async def write_together(
        self, work: Callable[[Connection, Sequence[_Item]], Sequence[_T | Exception]], item: _Item
    ) -> _T:
        """Commit an item in one transaction with the others that wait for the same work."""
        result: _T = await self._writer.submit(work, item)
        return result

    def on_timer(self, listener: Callable[[Timer], None]) -> None:
        """Tell the timer service of each timer that a commit sets or moves."""
        self._writer.on_report = listener

    async def scrub(self) -> None:
        """Leave no copy of what has been deleted."""
        await self._backend.scrub()

    async def close(self) -> None:
        await self._writer.close()


@asynccontextmanager
async def open_database(
    location: Location, *, owner: bool, shards: Shards = EVERY_SHARD, migrate: bool = True
) -> AsyncIterator[Database]:
    """Open and migrate a database. Only an owner, such as the running bot, may create it.

    A shard has one owner at a time.
    """
    with explained_use(location):
        database = Database(location, shards)
    try:
        with explained_use(location):
            await database._backend.open(owner=owner, migrate=migrate)
        yield database
    finally:
        await database.close()


def inspect_database(location: Location) -> AbstractAsyncContextManager[Database]:
    """Open it as it is, with no migration."""
    return open_database(location, owner=False, migrate=False)


def log_new(location: Location) -> None:
    where = location.absolute() if isinstance(location, Path) else location
    log.info("Making a new database", database=named(where))


def named(location: Location) -> str:
    """A database's name for messages, with no password in it."""
    return str(location) if isinstance(location, Path) else postgres.public(location)


def _before_migration(location: Location, connection: Connection) -> None:
    """Raises unless a migration can lose nothing: the database is backed up, or is the first."""
    if migrations.revision_of(connection):
        backups.before_migration(location, identity.load(connection))
    else:
        backups.folder_of(location).require_none("empty")
        log_new(location)


def explained_use(location: Location) -> AbstractContextManager[None]:
    """Turns whatever keeps a database from being used into one line for the host."""
    what = f"Cannot use the database {named(location)}"
    return explained(what, advice="UPCARD_DATABASE says where it is.")
