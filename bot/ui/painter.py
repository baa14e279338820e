"""Draws tables' pictures off the event loop, and declines those that would come too late."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from bot.ui.art.scene import Scene
from bot.ui.art.table import render

_LONGEST_WAIT_SECONDS = 0.6  # short of the second after which a click costs another request
_THREADS = 4  # one alone spends most of its time waiting for the interpreter's lock
_LONGEST_QUEUE = 150
_SHORT_QUEUE = 8  # a few slow pictures, as when caches are cold, are no overload


class Painter:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS, "painter")
        self._waiting = 0

    async def paint(self, scene: Scene) -> bytes | None:
        if self._waiting >= _LONGEST_QUEUE:
            return None
        due = time.monotonic() + _LONGEST_WAIT_SECONDS

        def in_time() -> bytes | None:
            late = self._waiting > _SHORT_QUEUE and time.monotonic() > due
            return None if late else render(scene)

        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, in_time)
        finally:
            self._waiting -= 1


PAINTER = Painter()  # one for the process, like the processor that it shares out
