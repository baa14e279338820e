"""The ``backups`` folder: what its files are called, and when they go.

A name holds all that is known about a backup, so there is no list to fall out of step.
"""

import re
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from bot.store.backup.staging import PARTIAL, hand_over

KEPT_DAYS = 30
_STAMP = "%Y%m%dT%H%M%SZ"


class Kind(StrEnum):
    """Why a backup was made. It is part of the file's name."""

    MANUAL = "manual"  # the host's own, and never deleted
    DAILY = "daily"
    MIGRATION = "before-migration"
    RESTORE = "before-restore"


_AUTOMATIC = (Kind.DAILY, Kind.MIGRATION, Kind.RESTORE)


class BackupFolder:
    """The backups of one database."""

    def __init__(self, database: Path) -> None:
        self._database = database.absolute()
        self.folder = self._database.parent / "backups"

    def place(self, kind: Kind, now: float) -> Path:
        """A free path for a new backup."""
        if not self.folder.is_dir():
            self.folder.mkdir(0o700, exist_ok=True)
            hand_over(self.folder, self.folder.parent)
        stamp = datetime.fromtimestamp(now, UTC).strftime(_STAMP)
        path = self.folder / f"{self._database.stem}-{kind}-{stamp}{self._database.suffix}"
        return self.place(kind, now + 1) if path.exists() else path

    def held(self, kind: Kind) -> dict[Path, float]:
        """The backups of one kind, oldest first, each with when it was made."""
        found = {}
        for path in self._files():
            if match := re.fullmatch(self._pattern(kind), path.name):
                with suppress(ValueError):
                    found[path] = datetime.fromisoformat(match[1]).timestamp()
        return found

    def would_delete(self, path: Path) -> bool:
        named = any(re.fullmatch(self._pattern(kind), path.name) for kind in _AUTOMATIC)
        return named and path.parent.resolve() == self.folder.resolve()

    def rotate(self, kind: Kind, newest: Path, keep: int) -> None:
        """Delete all but so many. ``newest`` stays whatever the dates say: a clock can be wrong."""
        others = [path for path in self.held(kind) if path != newest]
        for path in others[::-1][keep - 1 :]:
            _delete(path)

    def expire(self, kind: Kind, now: float) -> None:
        for path, made in self.held(kind).items():
            if made <= now - KEPT_DAYS * 86_400:
                _delete(path)

    def clear_unfinished(self) -> None:
        """Delete half-written copies. Hold the database's lock, so that none is being written."""
        ending = rf"(-wal)?\.\w+{re.escape(PARTIAL)}(-journal)?"
        for path in self._files():
            if any(re.fullmatch(self._pattern(kind) + ending, path.name) for kind in _AUTOMATIC):
                path.unlink(missing_ok=True)
        for path in self._database.resolve().parent.iterdir():  # a restore's or a transfer's
            if re.fullmatch(re.escape(self._database.resolve().name) + ending, path.name):
                path.unlink(missing_ok=True)

    def _files(self) -> list[Path]:
        return sorted(filter(Path.is_file, self.folder.iterdir())) if self.folder.is_dir() else []

    def _pattern(self, kind: Kind) -> str:
        stem, suffix = re.escape(self._database.stem), re.escape(self._database.suffix)
        return rf"{stem}-{kind}-([0-9]{{8}}T[0-9]{{6}}Z){suffix}"


def _delete(backup: Path) -> None:
    for ending in ("-wal", "-shm", ""):  # a damaged database is kept with its log
        Path(f"{backup}{ending}").unlink(missing_ok=True)
