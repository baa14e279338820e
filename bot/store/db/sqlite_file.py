"""Reads and checks a SQLite file without changing a byte of it, or of its write-ahead log."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import Connection, inspect
from sqlalchemy.exc import DBAPIError

from bot.core.errors import AlreadyRunning, HostError
from bot.store.db import migrations, schema
from bot.store.db.sqlite_connection import engine_on, run_once

_T = TypeVar("_T")

BUSY_SECONDS = 2
_OLDEST_SQLITE = (3, 35)
# Before SQLite 3.41 nothing can interrupt its own check, so a start runs it only on a small file.
_SMALL_BYTES = 32 * 2**20
_SMALLEST_PAGE = 512
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Damaged(HostError):
    """A file that SQLite cannot read, or that lacks part of the schema."""

    def __init__(self, sign: object) -> None:
        super().__init__(f"it is damaged ({' '.join(str(sign).split())[:120]})")


def beside(path: Path, ending: str) -> Path:
    """The file next to the database whose name has this ending, such as its -wal."""
    return Path(f"{path.resolve()}{ending}")


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:  # a log comes and goes with the connections
        return 0


def log_size(path: Path) -> int:
    return size_of(beside(path, "-wal"))


def lock_of(path: Path) -> FileLock:
    return FileLock(beside(path, ".lock"), blocking=False, thread_local=False)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the file's lock, so that no bot is running on it and none can start."""
    try:
        held = lock_of(path).acquire()
    except Timeout:
        raise AlreadyRunning(f"on {path}") from None
    with held:
        yield


def require_version() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        found, needed = (
            ".".join(map(str, version)) for version in (sqlite3.sqlite_version_info, _OLDEST_SQLITE)
        )
        raise HostError(f"this Python has SQLite {found}, so install one with {needed} or newer")


def require(path: Path) -> None:
    require_version()
    if path.is_dir():
        raise HostError("that is a folder, not a file")
    if not path.exists():
        raise HostError("there is no such file")


def run(path: Path, work: Callable[[sqlite3.Connection], _T]) -> _T:
    """Run work on a connection of its own. It blocks, so the bot calls it from a thread."""
    with _damage_named():
        return run_once(_uri(path), work, timeout=BUSY_SECONDS, uri=True)


def read(path: Path, work: Callable[[Connection], _T]) -> _T:
    """Run work on one snapshot of the file."""

    def in_transaction(raw: sqlite3.Connection) -> _T:
        with _begun(raw) as connection:
            return work(connection)

    return run(path, in_transaction)


@contextmanager
def reading(path: Path) -> Iterator[Connection]:
    """One snapshot, held open while a command copies it to another database."""
    with (
        _damage_named(),
        closing(
            sqlite3.connect(_uri(path), timeout=BUSY_SECONDS, isolation_level=None, uri=True)
        ) as raw,
        _begun(raw) as connection,
    ):
        yield connection


@contextmanager
def writing(scratch: Path) -> Iterator[Connection]:
    """One transaction of a command, on a file that is not in use yet."""
    require_version()
    with closing(sqlite3.connect(scratch, isolation_level=None)) as raw, _begun(raw) as connection:
        yield connection


def check_pages(path: Path) -> None:
    """Check every page and index. It can take minutes."""
    run(path, lambda raw: _check(raw, path, "integrity_check"))


def check_at_start(path: Path) -> None:
    """Check a small file's structure, and a large one's length: a restart has no time for more."""
    if size_of(path) + log_size(path) <= _SMALL_BYTES:
        run(path, lambda raw: _check(raw, path, "quick_check"))
    else:
        run(path, lambda raw: _check_length(raw, path))


def is_current(path: Path) -> bool:
    """False for an older schema. Raises for a file that is not ours to use."""

    def check(connection: Connection) -> bool:
        current = migrations.is_current(connection)
        lacking = schema.metadata.tables.keys() - inspect(connection).get_table_names()
        if current and lacking:
            raise Damaged(f"it has no table named {min(lacking)}")
        return current

    return read(path, check)


def _uri(path: Path) -> str:
    # SQLite would take a short file for a new database, and delete its log.
    if (size := size_of(path)) < _SMALLEST_PAGE:
        raise Damaged("it is not a database" if size else "it is empty")
    uri = path.resolve().as_uri()
    if not uri.startswith("file:///"):  # a Windows share
        uri = uri.replace("file://", "file:////", 1)
    # Closing folds a log into the file, unless read-only. But read-only leaves a new log behind.
    return f"{uri}?mode={'ro' if beside(path, '-wal').exists() else 'rw'}"


@contextmanager
def _begun(raw: sqlite3.Connection) -> Iterator[Connection]:
    with engine_on(raw).begin() as connection:
        connection.exec_driver_sql("BEGIN")
        yield connection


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
    if size_of(path) % page and not log_size(path):
        raise Damaged("it is cut short")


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
