"""A database in a SQLite file, which one process owns through a lock beside it."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event

from bot.errors import AlreadyRunning, HostError
from bot.store import migrations
from bot.store.errors import unavailable_on_failure

_T = TypeVar("_T")
_BUSY_SECONDS = 2
_PRAGMAS = (
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",  # deleted data must not linger in free pages
)


class FileLine:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._engine = _engine(path, "BEGIN IMMEDIATE", 1)
        self._lock = FileLock(f"{path.resolve()}.lock", blocking=False, thread_local=False)

    def readers(self, count: int) -> Engine:
        return _engine(self._path, "BEGIN", count)

    def check(self, *, create: bool) -> None:
        if self._path.is_dir():
            raise HostError("that is a folder, not a file")
        if create:
            self._path.parent.mkdir(parents=True, exist_ok=True)
        elif not self._path.exists():
            raise HostError("there is no such file")

    def prepare(self, reader: Engine, *, owner: bool) -> None:
        """Take the file if we are its owner, and migrate it if it needs that."""
        try:
            if owner:
                self._lock.acquire()  # re-entrant
            with reader.begin() as connection:
                current = migrations.is_current(connection)
            if owner or not current:
                with self._lock:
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

    def _pragma(self, pragma: str) -> None:
        """For those that cannot run inside a transaction."""
        with closing(sqlite3.connect(self._path, timeout=_BUSY_SECONDS)) as connection:
            connection.execute(f"PRAGMA {pragma}")


def _prove_writable(connection: Connection) -> None:
    connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")


def _engine(path: Path, begin: str, connections: int) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None},
        pool_size=connections,
        max_overflow=0,
        hide_parameters=True,  # an error must not print a snapshot's secret
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: Any) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine
