"""Draws tables' pictures on one thread, and declines those that would come too late."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bot.ui.art.scene import Scene
from bot.ui.art.table import render

_LONGEST_WAIT_SECONDS = 0.6  # short of the second after which a click costs another request
_SMOOTHING = 0.05
_ALWAYS_ROOM = 8  # a few slow pictures, as when caches are cold, are no overload


class Painter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "painter")
        self._waiting = 0
        self._seconds_each = 0.005
        self._finished_at = 0.0

    @property
    def swamped(self) -> bool:
        expected = self._waiting * self._seconds_each
        return self._waiting >= _ALWAYS_ROOM and expected > _LONGEST_WAIT_SECONDS

    async def paint(self, scene: Scene) -> bytes:
        loop = asyncio.get_running_loop()
        asked_at = loop.time()
        self._waiting += 1
        try:
            return await loop.run_in_executor(self._thread, render, scene)
        finally:
            # Timed here and not on the thread, so that a busy event loop counts too.
            now = loop.time()
            seconds = now - max(asked_at, self._finished_at)
            self._seconds_each += _SMOOTHING * (seconds - self._seconds_each)
            self._waiting, self._finished_at = self._waiting - 1, now


PAINTER = Painter()  # one for the process, like the processor that it shares out
