"""A file is built under a temporary name, and takes its own only when it is whole."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bot.core.errors import HostError

PARTIAL = ".partial"
_SPARE_BYTES = 32 * 2**20  # a copy must not take the room that a running bot needs


@contextmanager
def scratch_for(target: Path, size: int = 0) -> Iterator[Path]:
    """An empty file beside the target, which only its owner can read."""
    if (free := shutil.disk_usage(target.parent).free) < (needed := size + _SPARE_BYTES):
        raise HostError(
            f"{target.parent} has {free // 2**20:,} MiB free, and a copy needs "
            f"{needed // 2**20:,}, so make room"
        )
    handle, name = tempfile.mkstemp(PARTIAL, f"{target.name}.", target.parent)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        for leftover in (name, f"{name}-journal"):
            Path(leftover).unlink(missing_ok=True)


def publish(scratch: Path, target: Path, *, replace: bool = False) -> None:
    with scratch.open("r+b") as written:
        os.fsync(written.fileno())
    if replace:
        scratch.replace(target)
    else:
        try:
            os.link(scratch, target)  # unlike a rename, it never overwrites
        except OSError:  # the name is taken, or the file system has no links
            refuse_existing(target)
            scratch.rename(target)
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def refuse_existing(target: Path) -> None:
    if os.path.lexists(target):
        raise HostError(f"{target} already exists, so choose another name")


def hand_over(made: Path, like: Path) -> None:
    """Give a file that root has made to the folder's owner, so that the bot can open it."""
    if sys.platform != "win32" and os.geteuid() == 0:
        with suppress(OSError):
            os.chown(made, like.stat().st_uid, like.stat().st_gid)
