"""Reads and checks a SQLite file without changing a byte of it, or of its write-ahead log."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Connection, NullPool, create_engine, inspect
from sqlalchemy.exc import DBAPIError

from bot.core.errors import AlreadyRunning, HostError
from bot.store.db import migrations, schema

Stop = Callable[[], bool]  # asked now and then during long work, which True ends

BUSY_SECONDS = 2
_STEPS_BETWEEN_ASKING = 50_000
# Before SQLite 3.41 nothing can interrupt its own check, so a start runs it only on a small file.
_SMALL_BYTES = 32 * 2**20
_GLANCE_SECONDS = 1.5
_SMALLEST_PAGE = 512
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Damaged(HostError):
    def __init__(self, sign: object) -> None:
        super().__init__(f"it is damaged ({' '.join(str(sign).split())[:120]})")


def never() -> bool:
    return False


def beside(path: Path, ending: str) -> Path:
    return Path(f"{path.resolve()}{ending}")


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:  # a log comes and goes with the connections
        return 0


def lock_of(path: Path) -> FileLock:
    return FileLock(beside(path, ".lock"), blocking=False, thread_local=False)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """No bot is running on the file, and none can start."""
    try:
        held = lock_of(path).acquire()
    except Timeout:
        raise AlreadyRunning(f"on {path}") from None
    with held:
        yield


def require(path: Path) -> None:
    if path.is_dir():
        raise HostError("that is a folder, not a file")
    if not path.exists():
        raise HostError("there is no such file")


@contextmanager
def connected(path: Path, stop: Stop = never) -> Iterator[sqlite3.Connection]:
    # SQLite would take it for a new database, and delete its log.
    if (size := size_of(path)) < _SMALLEST_PAGE:
        raise Damaged("it is not a database" if size else "it is empty")
    uri = path.resolve().as_uri()
    if not uri.startswith("file:///"):  # a Windows share
        uri = uri.replace("file://", "file:////", 1)
    # Closing folds a log into the file, unless read-only. But read-only leaves a new log behind.
    uri += "?mode=ro" if beside(path, "-wal").exists() else "?mode=rw"
    with (
        _damage_named(),
        closing(sqlite3.connect(uri, BUSY_SECONDS, isolation_level=None, uri=True)) as raw,
    ):
        raw.set_progress_handler(stop, _STEPS_BETWEEN_ASKING)
        yield raw


@contextmanager
def reading(path: Path, stop: Stop = never) -> Iterator[Connection]:
    """One snapshot."""
    with connected(path, stop) as raw, _begun(raw) as connection:
        yield connection


@contextmanager
def writing(scratch: Path) -> Iterator[Connection]:
    """One transaction, on a file that is not in use yet."""
    with closing(sqlite3.connect(scratch, isolation_level=None)) as raw, _begun(raw) as connection:
        yield connection


def check_pages(path: Path, stop: Stop = never) -> None:
    """Every page and index. It can take minutes."""
    with connected(path, stop) as raw:
        _check(raw, path, "integrity_check")


def check_at_start(path: Path) -> None:
    """As much of a check as a restart has time for."""
    with connected(path) as raw:
        if size_of(path) + size_of(beside(path, "-wal")) <= _SMALL_BYTES:
            _check(raw, path, "quick_check")
        else:
            _check_length(raw, path)
            _read_newest(raw)


def is_current(path: Path) -> bool:
    """False for an older schema. Raises for a file that is not ours to use."""
    with reading(path) as connection:
        current = migrations.is_current(connection)
        lacking = schema.metadata.tables.keys() - inspect(connection).get_table_names()
        if current and lacking:
            raise Damaged(f"it has no table named {min(lacking)}")
        return current


def _check(raw: sqlite3.Connection, path: Path, pragma: str) -> None:
    _check_length(raw, path)
    raw.execute("PRAGMA ignore_check_constraints=ON")  # wrong sums are the audit's to name
    (verdict,) = raw.execute(f"PRAGMA {pragma}(1)").fetchone()
    if verdict != "ok":
        raise Damaged(verdict.removeprefix("*** in database main ***"))


def _check_length(raw: sqlite3.Connection, path: Path) -> None:
    """SQLite notices missing pages, but reads the missing part of a page as zeros."""
    raw.execute("SELECT count(*) FROM sqlite_master").fetchone()
    (page,) = raw.execute("PRAGMA page_size").fetchone()
    if size_of(path) % page and not size_of(beside(path, "-wal")):
        raise Damaged("it is cut short")


def _read_newest(raw: sqlite3.Connection) -> None:
    """Each table from its end, where play goes on, for up to half of the time that is left."""
    deadline = until = time.monotonic() + _GLANCE_SECONDS
    raw.set_progress_handler(lambda: time.monotonic() > until, 1_000)
    needed_first = ("tables", "stakes", "servers", "wallets")
    for table in sorted(schema.metadata.tables.values(), key=lambda t: t.name not in needed_first):
        until = (time.monotonic() + deadline) / 2
        order = ", ".join(f'"{column.name}" DESC' for column in table.primary_key)
        whole_row = f'length("{table.columns.keys()[-1]}") < 0'
        try:
            raw.execute(
                f'SELECT 1 FROM "{table.name}" WHERE {whole_row} ORDER BY {order}'
            ).fetchall()
        except sqlite3.OperationalError as error:
            # Out of time, or a table that another release's schema lacks.
            if error.sqlite_errorcode not in (sqlite3.SQLITE_INTERRUPT, sqlite3.SQLITE_ERROR):
                raise


@contextmanager
def _begun(raw: sqlite3.Connection) -> Iterator[Connection]:
    engine = create_engine(
        "sqlite://", creator=lambda: raw, poolclass=NullPool, hide_parameters=True
    )
    with engine.begin() as connection:
        connection.exec_driver_sql("BEGIN")
        yield connection


@contextmanager
def _damage_named() -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError:  # SQLite's message quotes the bytes that it could not read
        raise Damaged("its schema cannot be read") from None
    except (sqlite3.Error, DBAPIError) as error:
        cause = getattr(error, "orig", error)
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGE or str(cause) == "unsupported file format":
            raise Damaged(cause) from None
        raise
