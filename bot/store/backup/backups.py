"""Writes a backup: one checked SQLite file, from one snapshot of either kind of database."""

import os
import sqlite3
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData
from sqlalchemy.exc import SAWarning

from bot.core.errors import HostError
from bot.store.backup import copying, staging
from bot.store.backup.folder import BackupFolder, Kind
from bot.store.backup.identity import Identity
from bot.store.chips import audit
from bot.store.db import migrations, postgres, sqlite_file
from bot.store.db.failures import FAILURES, cause_of

_BEFORE_MIGRATIONS = 3  # or a migration that fails at every start would fill the disk


def folder_of(location: Path | URL) -> BackupFolder:
    """Where a database's backups go. PostgreSQL's go under the current folder.

    A systemd service starts in one that it cannot write, so there they go under its StateDirectory.
    """
    if isinstance(location, Path):
        return BackupFolder(location)
    return BackupFolder(Path(os.environ.get("STATE_DIRECTORY", "").split(":")[0], "upcard.db"))


def before_migration(location: Path | URL, owner: Identity) -> None:
    folder = folder_of(location)
    try:
        write(location, made := folder.place(Kind.MIGRATION, time.time()))
    except FAILURES as error:
        raise HostError(
            f"it was not migrated, because the backup before that failed in {folder.folder}: "
            f"{cause_of(error)}"
        ) from error
    folder.rotate(Kind.MIGRATION, owner, made, _BEFORE_MIGRATIONS)


def write(location: Path | URL, target: Path) -> None:
    with staged(location, target) as copy:
        staging.publish(copy, target)


@contextmanager
def staged(location: Path | URL, target: Path) -> Iterator[Path]:
    """An undamaged copy beside the target, which is deleted unless it is published."""
    size = 0
    if isinstance(location, Path):
        size = sqlite_file.size_of(location) + sqlite_file.log_size(location)
    with staging.scratch_for(target, size) as copy:
        if isinstance(location, Path):
            sqlite_file.run(location, partial(_vacuum_into, copy))
        else:
            _from_postgres(location, copy)
        sqlite_file.check_pages(copy)
        yield copy


def recover(raw: sqlite3.Connection, path: Path, now: float) -> Path:
    """Back up a database whose file has gone from this path, through a connection still open."""
    path.parent.mkdir(parents=True, exist_ok=True)
    target = BackupFolder(path).place(Kind.RECOVERED, now)
    with staging.scratch_for(target) as copy:
        _vacuum_into(copy, raw)
        staging.publish(copy, target)
    return target


def faults(copy: Path, held_by: audit.HeldBy) -> list[str]:
    """What an audit finds in a copy. An older schema is audited only once it is migrated."""
    if not sqlite_file.is_current(copy):
        return []
    return sqlite_file.read(copy, lambda connection: audit.faults(connection, held_by))


def require_ours(path: Path) -> bool:
    """Raises unless this release can use the file, and it holds data. True if it is current."""
    sqlite_file.require(path)
    sqlite_file.check_at_start(path)
    current = sqlite_file.is_current(path)
    sqlite_file.read(path, _revision)
    return current


@contextmanager
def on_postgres(url: URL, isolation: str = "REPEATABLE READ") -> Iterator[Connection]:
    """One transaction on PostgreSQL, with no claim on any shard."""
    engine = postgres.reading_engine(url, 1)
    try:
        with engine.execution_options(isolation_level=isolation).begin() as connection:
            yield connection
    finally:
        engine.dispose()


def _vacuum_into(copy: Path, raw: sqlite3.Connection) -> None:
    try:
        raw.execute("VACUUM INTO ?", (str(copy),))  # which leaves out the free pages
    except sqlite3.IntegrityError as error:
        raise sqlite_file.Damaged(error) from None


def _from_postgres(url: URL, copy: Path) -> None:
    with on_postgres(url) as source, sqlite_file.writing(copy) as target:
        # At the server's own revision, so that a backup can be taken before an upgrade.
        migrations.upgrade(target, _revision(source))
        built = MetaData()
        with warnings.catch_warnings(action="ignore", category=SAWarning):  # about an index
            built.reflect(target)
        copying.copy(source, target, copying.tables_of(built))


def _revision(connection: Connection) -> str:
    if (revision := migrations.revision_of(connection)) is None:
        raise HostError("it holds none of Upcard's data")
    return revision
