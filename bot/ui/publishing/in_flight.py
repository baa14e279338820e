"""One table's request to Discord, which cannot keep its turn by hanging."""

import asyncio
from collections.abc import Callable
from typing import Self

OVERDUE_SECONDS = 10


class InFlight:
    """Holds a table's turn to send, in ``async with``, until the work ends or is overdue.

    Overdue work is left to finish, because cancelling a call can jam discord.py's rate limiter.
    """

    def __init__(self, lock: asyncio.Lock, on_overdue: Callable[[], None]) -> None:
        self._lock = lock
        self._on_overdue = on_overdue
        self.overdue = False

    async def __aenter__(self) -> Self:
        await self._lock.acquire()
        self._timer = asyncio.get_running_loop().call_later(OVERDUE_SECONDS, self._give_way)
        return self

    async def __aexit__(self, *_: object) -> None:
        if not self.overdue:
            self._timer.cancel()
            self._lock.release()

    def _give_way(self) -> None:
        self.overdue = True
        self._lock.release()
        self._on_overdue()
