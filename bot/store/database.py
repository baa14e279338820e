"""Opens the database, and runs work in whole transactions.

The store's functions are synchronous and take a Connection. ``read`` and ``write`` run one of them
in a transaction of its own, so no task can commit another's half-finished work.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, event
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.util import await_ as await_here  # awaits from inside a transaction's function

from bot.errors import HostError
from bot.store import migrations

__all__ = [
    "Connection",
    "Database",
    "StoreUnavailable",
    "await_here",
    "inspect_database",
    "open_database",
]

_P = ParamSpec("_P")
_T = TypeVar("_T")
_BUSY_SECONDS = 2
_READERS = 4


class StoreUnavailable(Exception):
    """The database is locked, full or out of reach. Nothing was changed."""


class Database:
    def __init__(self, writer: AsyncEngine, reader: AsyncEngine) -> None:
        self._writer = writer
        self._reader = reader
        self._one_writer = asyncio.Lock()

    async def read(
        self, work: Callable[Concatenate[Connection, _P], _T], *args: _P.args, **kwargs: _P.kwargs
    ) -> _T:
        """Run work on one consistent snapshot, without waiting for the writer."""
        return await _transact(self._reader, lambda connection: work(connection, *args, **kwargs))

    async def write(
        self, work: Callable[Concatenate[Connection, _P], _T], *args: _P.args, **kwargs: _P.kwargs
    ) -> _T:
        async def in_turn() -> _T:
            async with self._one_writer:
                return await _transact(self._writer, lambda c: work(c, *args, **kwargs))

        # Cancelling does not stop SQL that is already queued, so let the transaction finish.
        return await asyncio.shield(in_turn())

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds whatever has just been deleted."""
        async with self._one_writer:
            path = Path(str(self._writer.url.database))
            with suppress(sqlite3.OperationalError):  # busy: later writes overwrite it
                await asyncio.to_thread(_pragma, path, "wal_checkpoint(TRUNCATE)")

    async def close(self) -> None:
        async with self._one_writer:
            await self._reader.dispose()
            await self._writer.dispose()


@asynccontextmanager
async def open_database(path: Path, *, owner: bool) -> AsyncIterator[Database]:
    """Open a SQLite file. Only its one owner, the running bot, may create it."""
    async with AsyncExitStack() as stack:
        database = _database(path)
        with _explained(path):
            _check_path(path, create=owner)
            lock = _lock(path)  # re-entrant
            if owner:
                stack.enter_context(lock)
            stack.push_async_callback(database.close)
            current = await database.read(migrations.is_current)
            if owner or not current:
                with lock:
                    # The mode is kept in the file, so it waits until the file is known to be ours.
                    await asyncio.to_thread(_pragma, path, "journal_mode=WAL")
                    await database.write(migrations.upgrade)
                    await database.write(_prove_writable)
        yield database


@asynccontextmanager
async def inspect_database(path: Path) -> AsyncIterator[Database]:
    """Open a file as it is, with no migration."""
    database = _database(path)
    try:
        with _explained(path):
            _check_path(path, create=False)
            await database.read(migrations.is_current)
        yield database
    finally:
        await database.close()


def _database(path: Path) -> Database:
    return Database(_engine(path, "BEGIN IMMEDIATE", 1), _engine(path, "BEGIN", _READERS))


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise HostError(f"Another Upcard is running on {path}. Stop that one first.") from None
    except (OSError, sqlite3.Error, DBAPIError, StoreUnavailable, HostError) as error:
        cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
        raise HostError(
            f"Cannot use the database {path}: {cause}. UPCARD_DATABASE says where it is."
        ) from error


def _check_path(path: Path, *, create: bool) -> None:
    if path.is_dir():
        raise HostError("that is a folder, not a file")
    if create:
        path.parent.mkdir(parents=True, exist_ok=True)
    elif not path.exists():
        raise HostError("there is no such file")


def _lock(path: Path) -> FileLock:
    return FileLock(f"{path.resolve()}.lock", blocking=False)


def _pragma(path: Path, pragma: str) -> None:
    """For those that cannot run inside a transaction."""
    connection = sqlite3.connect(path, timeout=_BUSY_SECONDS)
    try:
        connection.execute(f"PRAGMA {pragma}")
    finally:
        connection.close()


def _prove_writable(connection: Connection) -> None:
    connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")


def _engine(path: Path, begin: str, connections: int) -> AsyncEngine:
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None},
        pool_size=connections,
        max_overflow=0,
        hide_parameters=True,  # an error must not print a snapshot's secret
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: Any) -> None:
        cursor = connection.cursor()
        cursor.execute("PRAGMA synchronous=FULL")
        cursor.execute("PRAGMA foreign_keys=ON")
        cursor.execute("PRAGMA secure_delete=ON")  # deleted data must not linger in free pages
        cursor.close()

    @event.listens_for(engine.sync_engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine


async def _transact(engine: AsyncEngine, work: Callable[[Connection], _T]) -> _T:
    try:
        async with engine.begin() as connection:
            return await connection.run_sync(work)
    except OperationalError as error:
        raise StoreUnavailable(str(error.orig)) from error
