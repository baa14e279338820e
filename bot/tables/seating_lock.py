"""Lets a sweep be sure that nobody is on their way to a table that it has not locked."""

import asyncio


class SeatingLock:
    """A member's first change at a table is made inside ``async with door``."""

    def __init__(self) -> None:
        self._passing = 0
        self._shut = asyncio.Lock()
        self._clear = asyncio.Event()
        self._clear.set()

    async def __aenter__(self) -> None:
        async with self._shut:
            self._passing += 1
            self._clear.clear()

    async def __aexit__(self, *_: object) -> None:
        self._passing -= 1
        if not self._passing:
            self._clear.set()

    async def cleared(self) -> None:
        """Until the caller next waits, every table knows all who have a commit on the way to it."""
        async with self._shut:
            await self._clear.wait()
