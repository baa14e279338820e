"""A database in a SQLite file, which one process owns through a lock beside it."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from filelock import Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event

from bot.core.errors import AlreadyRunning, HostError
from bot.store.backup import backups
from bot.store.backup.folder import BackupFolder, Kind
from bot.store.db import migrations, sqlite_file
from bot.store.db.errors import unavailable_on_failure
from bot.store.db.failures import cause_of

_T = TypeVar("_T")
RESTORE_ADVICE = "put a backup in its place with `upcard restore FILE`"
_MIGRATION_BACKUPS = 3  # or a migration that fails at every start would fill the disk
_CACHE_KIB = 16_000  # for the writer, and again for the readers together
_PRAGMAS = (
    "synchronous=FULL",
    "foreign_keys=ON",
    "wal_autocheckpoint=5000",  # pages. Clicks rewrite the same few, and wait for each checkpoint
    "secure_delete=ON",  # deleted data must not linger in free pages
)


class SqliteBackend:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._engine = _engine(path, "BEGIN IMMEDIATE", 1)
        self._lock = sqlite_file.lock_of(path)

    def readers(self, count: int) -> Engine:
        return _engine(self._path, "BEGIN", count)

    def check(self, *, create: bool) -> None:
        """Before any connection that could write, so that a refusal leaves the file untouched."""
        path = self._path
        try:
            if not path.exists() and sqlite_file.size_of(sqlite_file.beside(path, "-wal")):
                raise sqlite_file.Damaged(f"it is missing, and {path.name}-wal is left")
            if not path.is_dir() and self._is_new() and (create or path.exists()):
                path.parent.mkdir(parents=True, exist_ok=True)
                return
            sqlite_file.require(path)
            sqlite_file.check_at_start(path)
            sqlite_file.is_current(path)
        except sqlite_file.Damaged as damage:
            raise HostError(f"{damage}, so {RESTORE_ADVICE}") from None

    def prepare(self, reader: Engine, *, owner: bool) -> None:
        """Take the file if we are its owner, and migrate it if it needs that."""
        try:
            if owner:
                self._lock.acquire()  # re-entrant
            with reader.begin() as connection:
                current = migrations.is_current(connection)
            if owner or not current:
                with self._lock:
                    if not current:
                        self._back_up(reader)
                    # The mode is kept in the file, so it waits until the file is known to be ours.
                    self._pragma("journal_mode=WAL")
                    if not current:
                        self.transact(migrations.upgrade)
                    self.transact(_prove_writable)
        except Timeout:
            raise AlreadyRunning(f"on {self._path}") from None

    def transact(self, work: Callable[[Connection], _T]) -> _T:
        with unavailable_on_failure(), self._engine.begin() as connection:
            return work(connection)

    def landed(self) -> bool:
        return False  # SQLite rolls back a commit that fails

    def scrub(self) -> None:
        """Empty the write-ahead log, which still holds whatever has just been deleted."""
        with suppress(sqlite3.OperationalError):  # busy: later writes overwrite it
            self._pragma("wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._engine.dispose()
        self._lock.release(force=True)

    def _is_new(self) -> bool:
        """An empty file is new, unless a log or a backup shows that it once held something."""
        path = self._path
        if not path.exists():
            return True
        if sqlite_file.size_of(path) or sqlite_file.size_of(sqlite_file.beside(path, "-wal")):
            return False
        return not any(map(BackupFolder(path).held, Kind))

    def _back_up(self, reader: Engine) -> None:
        with reader.begin() as connection:
            if migrations.revision_of(connection) is None:
                return
        backup_folder = BackupFolder(self._path)
        try:
            backup_folder.clear_unfinished()
            backups.write(self._path, made := backup_folder.place(Kind.MIGRATION, time.time()))
        except (HostError, OSError, sqlite3.Error) as error:
            raise HostError(
                f"it was not migrated, because the backup before that failed: {cause_of(error)}"
            ) from error
        backup_folder.rotate(Kind.MIGRATION, made, _MIGRATION_BACKUPS)

    def _pragma(self, pragma: str) -> None:
        """For those that cannot run inside a transaction."""
        with closing(sqlite3.connect(self._path, timeout=sqlite_file.BUSY_SECONDS)) as connection:
            connection.execute(f"PRAGMA {pragma}")


def _prove_writable(connection: Connection) -> None:
    connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")


def _engine(path: Path, begin: str, connections: int) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": sqlite_file.BUSY_SECONDS, "isolation_level": None},
        pool_size=connections,
        max_overflow=0,
        hide_parameters=True,  # an error must not print a snapshot's secret
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: Any) -> None:
        for pragma in (*_PRAGMAS, f"cache_size=-{_CACHE_KIB // connections}"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine
