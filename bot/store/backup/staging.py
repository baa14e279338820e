"""A file is built under a temporary name, and takes its own only when it is whole."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from bot.core.errors import HostError

_OURS = "*.upcard-????????.partial"  # other programs name their files .partial too
_SPARE_BYTES = 32 * 2**20  # a copy must not take the room that a running bot needs


@contextmanager
def scratch_for(target: Path, size: int = 0) -> Iterator[Path]:
    """An empty file beside the target, which only its owner can read.

    A lock beside it shows that it is being written. The system drops that if the process is killed.
    """
    clear_abandoned(target.parent)
    if (free := shutil.disk_usage(target.parent).free) < (needed := size + _SPARE_BYTES):
        raise HostError(
            f"{target.parent} has {free // 2**20:,} MiB free, and a copy needs "
            f"{needed // 2**20:,}, so make room"
        )
    scratch = Path(f"{target}.upcard-{secrets.token_hex(4)}.partial")
    with _deleted_afterwards(scratch):
        scratch.touch(0o600, exist_ok=False)
        yield scratch


def clear_abandoned(folder: Path) -> None:
    """Delete the scratch files in a folder that no process is writing."""
    with suppress(OSError):
        for path in list(folder.glob(_OURS)):
            with suppress(OSError), _deleted_afterwards(path):  # a held lock raises one too
                pass


@contextmanager
def _deleted_afterwards(scratch: Path) -> Iterator[None]:
    """Hold a scratch file's lock, and then delete both."""
    lock = FileLock(f"{scratch}.lock", blocking=False)
    lock.acquire()
    try:
        yield
    finally:
        try:
            for ending in ("-journal", ""):
                Path(f"{scratch}{ending}").unlink(missing_ok=True)
        finally:
            lock.release()
            Path(lock.lock_file).unlink(missing_ok=True)


def publish(scratch: Path, target: Path, *, replace: bool = False) -> None:
    with scratch.open("r+b") as written:
        _flush(written.fileno())
    if not replace:
        refuse_existing(target)
    scratch.replace(target)
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            _flush(folder)
        finally:
            os.close(folder)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where that leaves the data in the drive's cache
        import fcntl

        with suppress(OSError):  # not every file system can
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def refuse_existing(target: Path) -> None:
    if os.path.lexists(target):
        raise HostError(f"{target} already exists, so choose another name")


def hand_over(made: Path, like: Path) -> None:
    """Give a file that root has made to the folder's owner, so that the bot can open it."""
    if sys.platform != "win32" and os.geteuid() == 0:
        with suppress(OSError):
            os.chown(made, like.stat().st_uid, like.stat().st_gid)
