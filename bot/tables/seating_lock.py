"""Blocks new seats while a bulk change, such as a season reset, locks the existing tables."""

import asyncio


class SeatingLock:
    """A lock that many may hold at once, each while making a member's first change at a table."""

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
        """Wait until nobody is taking a seat. It stays so until the caller next awaits."""
        async with self._shut:
            await self._clear.wait()
