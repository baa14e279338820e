"""Holds up the writer, so that a test can choose what is waiting for it."""

import asyncio
import threading
from contextlib import asynccontextmanager


@asynccontextmanager
async def held(database):
    """Gives ``queue(work)``, which starts a task and returns it once it waits for the writer."""
    release = threading.Event()
    holding = asyncio.create_task(database.write(lambda _: release.wait()))
    await asyncio.sleep(0)
    waiting = database._writer._queue
    while waiting:  # noqa: ASYNC110
        await asyncio.sleep(0)

    async def queue(work):
        before, task = len(waiting), asyncio.ensure_future(work)
        while len(waiting) == before and not task.done():  # noqa: ASYNC110
            await asyncio.sleep(0)
        return task

    try:
        yield queue
    finally:
        release.set()
        await holding
