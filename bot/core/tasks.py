"""Background work that is not lost, fails out loud, and is waited for at shutdown."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

import structlog

log = structlog.get_logger()


class Tasks:
    """The process's background tasks. A failure is logged, and a shutdown waits for them."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self.stopping = False

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        self.keep(asyncio.create_task(work))

    def keep(self, task: asyncio.Task[Any]) -> None:
        self._running.add(task)
        task.add_done_callback(self._finished)

    def later(
        self, seconds: float, work: Callable[[], Coroutine[Any, Any, object]]
    ) -> asyncio.TimerHandle:
        """Start work after a delay. It is a timer, so an idle table costs no task."""
        return asyncio.get_running_loop().call_later(seconds, self._start, work)

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Have shutdown wait for the current task too."""
        task = asyncio.current_task()
        assert task is not None
        self._running.add(task)
        try:
            yield
        finally:
            self._running.discard(task)

    async def stop(self, grace_seconds: float = 5) -> None:
        """Fire no more timers, let what is running finish, and cancel what does not."""
        self.stopping = True
        loop = asyncio.get_running_loop()
        limit = loop.time() + grace_seconds
        while self._running and loop.time() < limit:
            await asyncio.wait(self._running, timeout=limit - loop.time())
        for task in (late := list(self._running)):
            task.cancel()
        await asyncio.gather(*late, return_exceptions=True)

    def _start(self, work: Callable[[], Coroutine[Any, Any, object]]) -> None:
        if not self.stopping:
            self.spawn(work())

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed", exc_info=error)
