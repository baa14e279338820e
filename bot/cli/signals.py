"""Stopping on SIGTERM and Ctrl-C."""

import asyncio
import signal
from collections.abc import Coroutine
from typing import Any, TypeVar

_T = TypeVar("_T")


async def until_stopped(work: Coroutine[Any, Any, _T], *stops: asyncio.Event) -> asyncio.Task[_T]:
    """Wait for the work to end or for a reason to stop. The task may still be running."""
    task, waits = asyncio.create_task(work), [asyncio.create_task(stop.wait()) for stop in stops]
    await asyncio.wait([task, *waits], return_when=asyncio.FIRST_COMPLETED)
    for wait in waits:
        wait.cancel()
    return task


def stop_event() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def on_signal(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, on_signal)
    return stop
