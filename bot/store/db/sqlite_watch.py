"""Notices when the files under an open SQLite database are deleted, moved or overwritten.

SQLite does not. It goes on committing to files that no start will ever open.

A file that was deleted or moved no longer has its inode at its path. One that was overwritten
does, and checkpoints rightly change its content, whichever process makes them. So the writer puts
a random stamp in the header's ``user_version``, and a new one each time a checkpoint has carried
the last from the log to the file. The file must always show one of the last two stamps, and the log
may start afresh only once the file shows the newer.
"""

import os
import secrets
import sqlite3
import sys
from dataclasses import dataclass
from pathlib import Path

from bot.store.db.errors import FileLost, StoreUnavailable
from bot.store.db.sqlite_file import beside

# https://www.sqlite.org/fileformat2.html
_HEADER_BYTES, _LOG_HEADER_BYTES = 100, 32
_MODE, _STAMP = slice(18, 20), slice(60, 64)
_WAL_MODE = b"\x02\x02"  # which no backup is in


@dataclass(frozen=True, slots=True)
class _OpenFile:
    path: Path
    descriptor: int
    identity: os.stat_result

    @classmethod
    def at(cls, path: Path) -> "_OpenFile":
        descriptor = os.open(path, os.O_RDONLY)
        return cls(path, descriptor, os.fstat(descriptor))

    def in_place(self) -> bool:
        try:
            return os.path.samestat(self.path.stat(), self.identity)
        except (FileNotFoundError, NotADirectoryError):
            return False
        except OSError as error:  # such as a lost permission, which may come back
            raise StoreUnavailable(f"{self.path.name}: {error.strerror}") from error

    def head(self, size: int) -> bytes:
        assert sys.platform != "win32"
        return os.pread(self.descriptor, size, 0)


class FileWatch:
    """The files of one open database in WAL mode. Only the writer's thread may change it."""

    def __init__(self, path: Path, raw: sqlite3.Connection) -> None:
        paths = (path.absolute(), beside(path, "-wal"), beside(path, "-shm"))
        self._files = [_OpenFile.at(each) for each in paths]
        self._main, self._log, _ = self._files
        self._older = self._stamp_in_file()
        (self._newer,) = raw.execute("PRAGMA user_version").fetchone()
        self._log_header: bytes | None = self._log.head(_LOG_HEADER_BYTES)

    def require_in_place(self) -> None:
        for file in self._files:
            if not file.in_place():
                raise FileLost(f"{file.path.name} was deleted, moved or replaced")

    def require_intact(self) -> bool:
        """Raises unless the files are still ours. True if the file shows the newer stamp."""
        self.require_in_place()
        return self._require_content()

    def before_commit(self, raw: sqlite3.Connection) -> None:
        if self.require_intact():
            self._older, self._newer = self._newer, 1 + secrets.randbelow(2**31 - 1)
            self._log_header = None
        if self._log_header is None:  # also after a commit that failed
            raw.execute(f"PRAGMA user_version={self._newer}")

    def after_commit(self) -> None:
        self._log_header = self._log_header or self._log.head(_LOG_HEADER_BYTES)

    def overwritten(self) -> bool:
        """Whether the open files, wherever they now are, no longer hold what was committed."""
        try:
            self._require_content()
        except FileLost:
            return True
        return False

    def deleted(self) -> bool:
        """Whether the database has no name left, so that closing it is the end of its data."""
        return os.fstat(self._main.descriptor).st_nlink == 0

    def stray_log(self) -> Path | None:
        """Our log, if it lies where the next start would replay it over another file."""
        ours = self._log.in_place() and self._log.head(_LOG_HEADER_BYTES) == self._log_header
        at_home = self._main.in_place() and not self.overwritten()
        return self._log.path if ours and not at_home else None

    def close(self) -> None:
        """Call it after the connections have closed, since it drops the process's file locks."""
        while self._files:
            os.close(self._files.pop().descriptor)

    def _require_content(self) -> bool:
        # The log is read first, in case another process makes a checkpoint between the two.
        log_header, stamp = self._log.head(_LOG_HEADER_BYTES), self._stamp_in_file()
        if stamp == self._newer:
            return True
        if stamp != self._older:
            raise FileLost(f"{self._main.path.name} was overwritten")
        if self._log_header not in (None, log_header):
            raise FileLost(f"{self._main.path.name} or its -wal was overwritten")
        return False

    def _stamp_in_file(self) -> int | None:
        header = self._main.head(_HEADER_BYTES)
        return int.from_bytes(header[_STAMP], signed=True) if header[_MODE] == _WAL_MODE else None
