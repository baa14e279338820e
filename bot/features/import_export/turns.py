"""Lets one large file be in memory at a time, however many guilds import and export at once."""

import asyncio
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, contextmanager, nullcontext

_SMALL_BYTES = 2**18


class AlreadyWaiting(Exception):
    """This guild has a file being read or written, or waiting for its turn."""


class Turns:
    """A queue for large files, and another so that small ones never wait behind them."""

    def __init__(self) -> None:
        self._guilds: set[int] = set()
        self._small, self._large = asyncio.Lock(), asyncio.Lock()

    @contextmanager
    def place(self, guild_id: int) -> Iterator[None]:
        """Hold a guild's one place, so that it cannot fill the queues. Raises AlreadyWaiting."""
        if guild_id in self._guilds:
            raise AlreadyWaiting
        self._guilds.add(guild_id)
        try:
            yield
        finally:
            self._guilds.discard(guild_id)

    def to_read(self, size: int) -> AbstractAsyncContextManager[None]:
        """A turn to read a file. Even a small one takes a process."""
        return self._small if size <= _SMALL_BYTES else self._large

    def to_write(self, size: int) -> AbstractAsyncContextManager[None]:
        """A turn to write a file and send it. A small one needs none."""
        return nullcontext() if size <= _SMALL_BYTES else self._large
