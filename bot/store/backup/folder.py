"""The ``backups`` folder: what its files are called, and when they go.

A backup's name says when and why it was made, and its content says which database made it.
"""

import re
import shlex
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from bot.core.errors import HostError
from bot.store.backup.identity import Identity
from bot.store.backup.staging import clear_abandoned, hand_over

KEPT_DAYS = 30
_DAY = 86_400
_STAMP = "%Y%m%dT%H%M%SZ"


class Kind(StrEnum):
    """Why a backup was made. It is part of the file's name."""

    MANUAL = "manual"  # the host's own, and never deleted
    DAILY = "daily"
    MIGRATION = "before-migration"
    RESTORE = "before-restore"
    RECOVERED = "recovered"  # from a file that was deleted or moved under the running bot


_AUTOMATIC = (Kind.DAILY, Kind.MIGRATION, Kind.RESTORE, Kind.RECOVERED)


class BackupFolder:
    """The backups that bear one database's name. Only the one that made a backup deletes it."""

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

    def every(self) -> list[Path]:
        """All of them, newest first, but for those that a restore replaced, which come last."""
        dated = [
            (kind != Kind.RESTORE, made, path)
            for kind in Kind
            for path, made in self._named(kind).items()
        ]
        return [path for *_, path in sorted(dated, reverse=True)]

    def require_none(self, state: str) -> None:
        """Refuse a database that is missing or empty, if backups show that there was one."""
        if self.every():
            raise HostError(
                f"it is {state}, but its backups remain. Put the newest back with "
                f"`{self._restore_command()}`, or start with no data by `upcard run --fresh`"
            )

    def refusal_of(self, damage: Exception) -> HostError:
        return HostError(f"{damage}, so put a backup in its place with `{self._restore_command()}`")

    def held(self, kind: Kind, owner: Identity) -> dict[Path, float]:
        """One database's backups of one kind, oldest first, each with when it was made."""
        return {path: made for path, made in self._named(kind).items() if owner.owns(path)}

    def would_delete(self, path: Path) -> bool:
        named = any(re.fullmatch(self._pattern(kind), path.name) for kind in _AUTOMATIC)
        return named and path.parent.resolve() == self.folder.resolve()

    def rotate(self, kind: Kind, owner: Identity, newest: Path, keep: int) -> None:
        """Delete all but so many. A wrong clock dated any after ``newest``, so those go first."""
        others = [path for path in self.held(kind, owner) if path != newest]
        for path in sorted(others, key=lambda path: (path < newest, path))[::-1][keep - 1 :]:
            _delete(path)

    def expire(self, kind: Kind, owner: Identity, now: float) -> None:
        for path, made in self.held(kind, owner).items():
            if made <= now - KEPT_DAYS * _DAY:
                _delete(path)

    def clear_unfinished(self) -> None:
        """Delete the half-written copies that killed processes have left."""
        clear_abandoned(self.folder)
        clear_abandoned(self._database.resolve().parent)  # a restore's or a transfer's

    def _restore_command(self) -> str:
        return shlex.join(["upcard", "restore", str(next(iter(self.every()), "FILE"))])

    def _named(self, kind: Kind) -> dict[Path, float]:
        found = {}
        for path in self._files():
            if match := re.fullmatch(self._pattern(kind), path.name):
                with suppress(ValueError):
                    found[path] = datetime.fromisoformat(match[1]).timestamp()
        return found

    def _files(self) -> list[Path]:
        return sorted(filter(Path.is_file, self.folder.iterdir())) if self.folder.is_dir() else []

    def _pattern(self, kind: Kind) -> str:
        stem, suffix = re.escape(self._database.stem), re.escape(self._database.suffix)
        return rf"{stem}-{kind}-([0-9]{{8}}T[0-9]{{6}}Z){suffix}"


def _delete(backup: Path) -> None:
    for ending in ("-wal", "-shm", ""):  # a damaged database is kept with its log
        Path(f"{backup}{ending}").unlink(missing_ok=True)
