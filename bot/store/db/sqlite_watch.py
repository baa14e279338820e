"""Notices when the files under an open SQLite database are deleted, moved or replaced.

SQLite does not. It goes on committing to files that no start will ever open.
"""

import os
from pathlib import Path

from bot.store.db.errors import FileLost, StoreUnavailable
from bot.store.db.sqlite_file import beside


class FileWatch:
    """The files of one open database in WAL mode, each known by its inode."""

    def __init__(self, path: Path) -> None:
        self.main, self.log = path.absolute(), beside(path, "-wal")
        self._opened = {file: file.stat() for file in (self.main, self.log, beside(path, "-shm"))}

    def in_place(self, file: Path) -> bool:
        try:
            return os.path.samestat(file.stat(), self._opened[file])
        except (FileNotFoundError, NotADirectoryError):
            return False
        except OSError as error:  # such as a lost permission, which may come back
            raise StoreUnavailable(f"{file.name}: {error.strerror}") from error

    def require_in_place(self) -> None:
        for file in self._opened:
            if not self.in_place(file):
                raise FileLost(f"{file.name} was deleted, moved or replaced")
