"""A database in a SQLite file, which one process owns through a lock beside it."""

import asyncio
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import structlog
from filelock import Timeout
from sqlalchemy import Connection

from bot.core.errors import AlreadyRunning
from bot.store.backup import backups, identity
from bot.store.backup.folder import BackupFolder
from bot.store.db import migrations, sqlite_file
from bot.store.db.errors import FileLost, StoreUnavailable, unavailable_on_failure
from bot.store.db.failures import FAILURES, cause_of
from bot.store.db.sqlite_connection import SqliteConnection, engine_on
from bot.store.db.sqlite_watch import FileWatch

log = structlog.get_logger()
_T = TypeVar("_T")
_READERS = 4
_CACHE_KIB = 8_000  # for the writer, and again for the readers, whose caches each commit empties
_PRAGMAS = (
    "synchronous=FULL",
    "fullfsync=ON",  # on macOS, a plain fsync leaves the data in the drive's cache
    "foreign_keys=ON",
    "wal_autocheckpoint=5000",  # pages. Clicks rewrite the same few, and wait for each checkpoint
    "secure_delete=ON",  # deleted data must not linger in free pages
)


class _Transactions:
    """Whole transactions on one aiosqlite connection, each begun with the given statement."""

    def __init__(self, path: Path, begin: str, cache_kib: int) -> None:
        self.connection = SqliteConnection(path, timeout=sqlite_file.BUSY_SECONDS)
        self._begin = begin
        self._pragmas = (*_PRAGMAS, f"cache_size=-{cache_kib}")
        self._kept: Connection | None = None  # or each transaction would go through the pool
        self.watch: FileWatch | None = None

    async def run(self, work: Callable[[Connection], _T]) -> _T:
        def transact(raw: sqlite3.Connection) -> _T:
            connection = self._kept = self._kept or self._configured(raw)
            with raw, connection.begin():  # the first rolls back a commit that has failed
                raw.execute(self._begin)
                result = work(connection)
                if self.watch:
                    self.watch.require_in_place()
            return result

        with unavailable_on_failure():
            return await self.connection.run(transact)

    def _configured(self, raw: sqlite3.Connection) -> Connection:
        for pragma in self._pragmas:
            raw.execute(f"PRAGMA {pragma}")
        return engine_on(raw).connect()


class SqliteBackend:
    """A SQLite file's connections: one that writes, and a few that read beside it."""

    def __init__(self, path: Path, before_migration: Callable[[Connection], None]) -> None:
        self._path = path
        self._before_migration = before_migration
        self._lock = sqlite_file.lock_of(path)
        self._writer = _Transactions(path, "BEGIN IMMEDIATE", _CACHE_KIB)
        self._readers = [
            _Transactions(path, "BEGIN", _CACHE_KIB // _READERS) for _ in range(_READERS)
        ]
        # Last in, first out, so that a quiet bot opens only one and keeps its cache warm.
        self._idle: asyncio.LifoQueue[_Transactions] = asyncio.LifoQueue()
        for reader in self._readers:
            self._idle.put_nowait(reader)
        self._lost: str | None = None
        self._letting_go: asyncio.Task[None] | None = None

    async def open(self, *, owner: bool, migrate: bool) -> None:
        await asyncio.to_thread(self._check, create=owner)
        if not migrate:
            await self.read(migrations.is_current)
            return
        try:
            await self._prepare(owner=owner)
        except Timeout:
            raise AlreadyRunning(f"on {self._path}") from None
        if owner and sys.platform != "win32":  # which refuses to delete or move an open file
            self._writer.watch = FileWatch(self._path)

    async def read(self, work: Callable[[Connection], _T]) -> _T:
        reader = await self._idle.get()
        try:
            with self._unless_lost():
                # Opening by name would make a new file, or read our log into another.
                if not reader.connection.is_open:
                    self._require_in_place()
                return await reader.run(work)
        finally:
            self._idle.put_nowait(reader)

    async def transact(self, work: Callable[[Connection], _T]) -> _T:
        with self._unless_lost():
            return await self._writer.run(work)

    async def landed(self) -> bool:
        return False  # SQLite rolls back a commit that fails

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds whatever has just been deleted."""
        with suppress(sqlite3.OperationalError, StoreUnavailable):  # later writes overwrite it
            await self._pragma("wal_checkpoint(TRUNCATE)")

    def hurry(self) -> None:
        """Do nothing, since SQLite waits for nothing longer than its busy timeout."""

    async def close(self) -> None:
        # One by one, because only a connection that knows it is the last folds the log in.
        async with AsyncExitStack() as closing:
            closing.callback(self._lock.release, force=True)
            for each in (self._writer, *self._readers):
                closing.push_async_callback(each.connection.close)
            with suppress(StoreUnavailable), self._unless_lost():
                self._require_in_place()
            if self._letting_go:
                await self._letting_go

    def _require_in_place(self) -> None:
        if self._writer.watch:
            self._writer.watch.require_in_place()

    @contextmanager
    def _unless_lost(self) -> Iterator[None]:
        """Refuse everything, from the moment that the files are found not to be ours."""
        if self._lost:
            raise FileLost(self._lost)
        try:
            yield
        except FileLost as error:
            if not self._lost:
                self._lost = f"{error} while the bot was running"
                log.error(
                    "The database file is lost. Nothing is saved or confirmed until a restart",
                    cause=self._lost,
                    file=str(self._path),
                )
                self._letting_go = asyncio.create_task(self._let_go())
            raise FileLost(self._lost) from None

    async def _let_go(self) -> None:
        """Save what was confirmed, and close. SQLite leaves alone a file that took our place."""
        for reader in self._readers:
            await reader.connection.close()
        try:
            await self._writer.connection.run(self._save_confirmed)
        except FAILURES as error:
            log.error("What the lost file held could not be saved", cause=cause_of(error))
        await self._writer.connection.close()

    def _save_confirmed(self, raw: sqlite3.Connection) -> None:
        watch = self._writer.watch
        assert watch is not None
        moved = not watch.in_place(watch.main)
        if moved and watch.in_place(watch.log):  # a start would replay it over another file
            with suppress(OSError):
                watch.log.replace(f"{watch.log}.old")
        # Through the open files, so it makes the database whole wherever it has gone.
        raw.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        if moved:
            kept = backups.recover(raw, self._path, time.time())
            log.warning("Saved what the lost file held, for `upcard restore`", file=str(kept))

    async def _prepare(self, *, owner: bool) -> None:
        """Take the file if we are its owner, and migrate it if it needs that."""
        if owner:
            self._lock.acquire()  # re-entrant
        current = await self.read(migrations.is_current)
        if current and not owner:
            return
        with self._lock:
            if not current:
                await self.read(self._before_migration)
            # The mode is kept in the file, so it waits until the file is known to be ours.
            await self._pragma("journal_mode=WAL")
            if not current:
                await self.transact(migrations.upgrade)
            await self.transact(identity.assign)  # which also proves that it can be written

    def _check(self, *, create: bool) -> None:
        """Refuse a damaged file before any connection could write, so that it stays untouched."""
        path, folder = self._path, BackupFolder(self._path)
        sqlite_file.require_version()
        try:
            if not path.exists():
                if sqlite_file.log_size(path):
                    raise sqlite_file.Damaged(f"it is missing, and {path.name}-wal is left")
                folder.require_none("missing")
                if create:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    return
            sqlite_file.require(path)
            # An empty file is new, unless a log or a backup shows that it once held something.
            if sqlite_file.size_of(path) or sqlite_file.log_size(path) or folder.every():
                sqlite_file.check_at_start(path)
                sqlite_file.is_current(path)
        except sqlite_file.Damaged as damage:
            raise folder.refusal_of(damage) from None

    async def _pragma(self, pragma: str) -> None:
        """Run a pragma that cannot run inside a transaction."""
        await self._writer.connection.run(lambda raw: raw.execute(f"PRAGMA {pragma}").fetchall())
