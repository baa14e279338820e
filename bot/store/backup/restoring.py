"""Puts a backup in the database's place, and keeps what was there."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import URL, Connection, delete, update

from bot.core.errors import HostError
from bot.store.backup import backups, copying, staging, transfer
from bot.store.backup.folder import BackupFolder, Kind
from bot.store.chips import audit
from bot.store.db import metadata, migrations, schema, sqlite_file
from bot.store.db.database import Location, named
from bot.store.db.failures import explained
from bot.store.play import tables


@dataclass(frozen=True, slots=True)
class Restore:
    """One restore from a backup file."""

    backup: Path
    now: float
    held_by: audit.HeldBy
    reseal: Callable[[tables.StoredTable], str]  # gives the snapshot to go on from
    confirm: Callable[[], None]  # called if data would be replaced; it raises to keep that
    progress: copying.Progress = copying.quietly

    def into(self, location: Location) -> Path | None:
        """Replace this database. Returns where its old data is kept, if there was any."""
        with explained(f"Cannot restore from {self.backup}"):
            backups.require_ours(self.backup)
        with explained(f"Cannot restore to {named(location)}"):
            if isinstance(location, Path):
                return self._into_file(location.resolve(), BackupFolder(location))
            return self._into_server(location)

    def _into_file(self, path: Path, backup_folder: BackupFolder) -> Path | None:
        if path.is_dir():
            raise HostError("that is a folder, not a file")
        if path.exists() and path.samefile(self.backup):
            raise HostError("that is the database itself, so name a backup of it")
        path.parent.mkdir(parents=True, exist_ok=True)
        with sqlite_file.locked(path), self._prepared(path) as copy:
            kept = None
            if sqlite_file.size_of(path) or sqlite_file.size_of(sqlite_file.beside(path, "-wal")):
                self.confirm()
                _set_aside(path, kept := backup_folder.place(Kind.RESTORE, self.now))
            _swap(copy, path)
            return kept

    def _into_server(self, url: URL) -> Path | None:
        with transfer.taken(url) as target:
            replacing = transfer.holds_data(target)
            kept = backups.folder_of(url).place(Kind.RESTORE, self.now)
            with self._prepared(kept) as copy:
                if replacing:
                    self.confirm()
                    backups.write(url, kept)
                transfer.fill(target, copy, self.held_by, self.progress)
        return kept if replacing else None

    @contextmanager
    def _prepared(self, near: Path) -> Iterator[Path]:
        """A copy of the backup that is ready to play on. The backup itself is only read."""
        with (
            explained(f"Cannot restore from {self.backup}"),
            backups.staged(self.backup, near) as copy,
        ):
            transfer.bring_up_to_date(copy, self.held_by)
            with sqlite_file.writing(copy) as connection:
                self._refresh(connection)
            with explained("The restore failed"):
                yield copy

    def _refresh(self, connection: Connection) -> None:
        for table in tables.every(connection):
            this = update(schema.tables).where(schema.tables.c.channel_id == table.channel_id)
            connection.execute(this.values(snapshot=self.reseal(table)))
        # Forget which commands were registered then, so that the next start registers today's.
        connection.execute(delete(schema.facts).where(schema.facts.c.name == metadata.COMMANDS))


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
