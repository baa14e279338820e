"""Puts a backup in the database's place, and keeps what was there."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from sqlalchemy import URL, Connection, delete
from sqlalchemy.exc import DBAPIError

from bot.core.errors import HostError
from bot.store.backup import backups, copying, identity, staging, transfer
from bot.store.backup.folder import BackupFolder, Kind
from bot.store.backup.identity import Identity
from bot.store.chips import audit
from bot.store.db import metadata, migrations, sqlite_file
from bot.store.db.database import Location, named
from bot.store.db.failures import explained
from bot.store.db.schema import facts

_T = TypeVar("_T")


class Restored(NamedTuple):
    """How a restore went."""

    kept: Path | None  # where the data that it replaced is, if there was any
    carried: bool  # whether that data could be read


@dataclass(frozen=True, slots=True)
class Restore(Generic[_T]):
    """One restore from a backup file."""

    backup: Path
    now: float
    held_by: audit.HeldBy
    read: Callable[[Connection], _T]  # what must be carried over from the replaced database
    apply: Callable[[Connection, _T | None], None]  # that, to a copy of the backup
    confirm: Callable[[], None]  # called if data would be replaced; it raises to keep that
    progress: copying.Progress

    def into(self, location: Location) -> Restored:
        """Replace this database."""
        with explained(f"Cannot restore from {self.backup}"):
            backups.require_ours(self.backup)
        with explained(f"Cannot restore to {named(location)}"):
            if isinstance(location, Path):
                return self._into_file(location.resolve(), BackupFolder(location))
            return self._into_server(location)

    def _into_file(self, path: Path, backup_folder: BackupFolder) -> Restored:
        if path.is_dir():
            raise HostError("that is a folder, not a file")
        if path.exists() and path.samefile(self.backup):
            raise HostError("that is the database itself, so name a backup of it")
        path.parent.mkdir(parents=True, exist_ok=True)
        with sqlite_file.locked(path):
            kept, replaced = None, None
            with suppress(sqlite_file.Damaged, sqlite3.Error, DBAPIError):
                replaced = sqlite_file.read(path, self._read_replaced)
            with self._prepared(path, replaced) as copy:
                if sqlite_file.size_of(path) or sqlite_file.log_size(path):
                    self.confirm()
                    _set_aside(path, kept := backup_folder.place(Kind.RESTORE, self.now))
                _swap(copy, path)
        return Restored(kept, replaced is not None)

    def _into_server(self, url: URL) -> Restored:
        with transfer.taken(url) as target:
            replaced = self._read_replaced(target) if transfer.holds_data(target) else None
            kept = backups.folder_of(url).place(Kind.RESTORE, self.now)
            with self._prepared(kept, replaced) as copy:
                if replaced:
                    self.confirm()
                    backups.write(url, kept)
                transfer.fill(target, copy, self.held_by, self.progress)
        return Restored(kept if replaced else None, replaced is not None)

    def _read_replaced(self, connection: Connection) -> tuple[Identity, _T]:
        return identity.load(connection), self.read(connection)

    @contextmanager
    def _prepared(self, near: Path, replaced: tuple[Identity, _T] | None) -> Iterator[Path]:
        """A copy of the backup that is ready to play on. The backup itself is only read."""
        owner, carried = replaced or (None, None)
        with (
            explained(f"Cannot restore from {self.backup}"),
            backups.staged(self.backup, near) as copy,
        ):
            transfer.bring_up_to_date(copy, self.held_by)
            # A backup with no identity takes the replaced database's, or that one's other backups
            # would never be rotated.
            inherited = owner if owner and owner.owns(self.backup) else None
            with sqlite_file.writing(copy) as connection:
                connection.exec_driver_sql("PRAGMA secure_delete=ON")
                self.apply(connection, carried)
                audit.require_sound(connection, self.held_by)
                identity.assign(connection, inherited)
                # Forget which commands were registered, so that the next start registers today's.
                connection.execute(delete(facts).where(facts.c.name == metadata.COMMANDS))
            with explained("The restore failed"):
                yield copy


def _set_aside(path: Path, kept: Path) -> None:
    try:
        sqlite_file.check_pages(path)
        sqlite_file.read(path, migrations.refuse_foreign)
        backups.write(path, kept)
    except sqlite_file.Damaged:
        _keep_bytes(path, kept)
        return
    # This folds the log in, so the file is whole without it, and fails if anyone has it open.
    try:
        with closing(sqlite3.connect(path, timeout=sqlite_file.BUSY_SECONDS)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.OperationalError as error:
        kept.unlink()
        raise HostError(f"{error}, so close whatever else has {path} open") from None


def _keep_bytes(path: Path, kept: Path) -> None:
    for ending in ("-wal", ""):
        original, target = sqlite_file.beside(path, ending), sqlite_file.beside(kept, ending)
        if original.exists() or not ending:
            with staging.scratch_for(target, sqlite_file.size_of(original)) as copy:
                if original.exists():
                    shutil.copyfile(original, copy)
                staging.publish(copy, target)


def _swap(copy: Path, path: Path) -> None:
    """Put the copy in place. The old log goes first, or SQLite would replay it over the copy."""
    staging.hand_over(copy, path if path.exists() else path.parent)
    moved = {}
    try:
        for ending in ("-wal", "-shm", "-journal"):
            if (stale := sqlite_file.beside(path, ending)).exists():
                moved[stale] = stale.replace(sqlite_file.beside(copy, f".old{ending}"))
        staging.publish(copy, path, replace=True)
    finally:
        for stale, aside in moved.items():
            if copy.exists():  # it has not taken the old file's place
                aside.replace(stale)
            else:
                aside.unlink()
