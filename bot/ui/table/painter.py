"""Draws tables' pictures off the event loop, and declines while the bot is too busy for them."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from bot.ui.art.scene import Scene
from bot.ui.art.table import render

_THREADS = 4  # one alone mostly waits for the interpreter's lock, and draws a tenth fewer
_LONGEST_WAIT_SECONDS = 0.6  # short of the second after which a click costs another request
_SHORT_QUEUE = 8  # a few slow pictures, as when caches are cold, are no overload


class Painter:
    """Draws tables' pictures on threads."""

    def __init__(self, crowded: Callable[[], bool]) -> None:
        self._crowded = crowded
        self._threads = ThreadPoolExecutor(_THREADS, "painter")
        self._waiting = 0

    async def paint(self, scene: Callable[[], Scene]) -> bytes | None:
        if self._crowded():
            return None
        due, composed = time.monotonic() + _LONGEST_WAIT_SECONDS, scene()

        def in_time() -> bytes | None:
            late = self._waiting > _SHORT_QUEUE and time.monotonic() > due
            return None if late or self._crowded() else render(composed)

        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, in_time)
        finally:
            self._waiting -= 1
