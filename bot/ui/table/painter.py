"""Draws tables' pictures off the event loop, and declines while the bot is too busy for them."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

_THREADS = 4  # one alone mostly waits for the interpreter's lock, and draws a tenth fewer
_LONGEST_WAIT_SECONDS = 0.6  # short of the second after which a click costs another request
_SHORT_QUEUE = 8  # a few slow pictures, as when caches are cold, are no overload
# Interactions in progress. Past the first, reveals give way to stills, and past the second to text.
_BUSY, _CROWDED = 12, 128


class Painter:
    """Draws tables' pictures on threads."""

    def __init__(self, at_work: Callable[[], int]) -> None:
        self._at_work = at_work
        self._threads = ThreadPoolExecutor(_THREADS, "painter")
        self._waiting = 0

    @property
    def crowded(self) -> bool:
        return self._at_work() > _CROWDED

    @property
    def has_time_for_a_reveal(self) -> bool:
        return self._at_work() <= _BUSY and self._waiting < _THREADS

    async def paint(self, draw: Callable[[], bytes]) -> bytes | None:
        due = time.monotonic() + _LONGEST_WAIT_SECONDS

        def in_time() -> bytes | None:
            late = self._waiting > _SHORT_QUEUE and time.monotonic() > due
            return None if late or self.crowded else draw()

        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, in_time)
        finally:
            self._waiting -= 1
