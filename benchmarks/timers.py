"""Runs a Monday's timers for many servers: python -m benchmarks.timers 3000

Every server's weekly recap is due at once, and in one of ten a weekly tournament too, whose start
sets a timer for its announcement. The jobs do nothing else, so this is the service's own cost.
"""

import asyncio
import resource
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import insert

from bot.core.tasks import Tasks
from bot.jobs.timers import TimerService
from bot.store.db import schema, timers
from bot.store.db.database import Connection, Database, open_database
from bot.store.db.timers import Timer

_WEEK = 7 * 86_400


def fill(connection: Connection, servers: int) -> None:
    weekly = {"key": "", "due": int(time.time()), "every": _WEEK}
    for first in range(1, servers + 1, 10):
        rows = [{"job": "recap", "guild_id": first + n, **weekly} for n in range(10)]
        rows.append({"job": "series", "guild_id": first, **weekly})
        connection.execute(insert(schema.timers), rows)


def peak_mib() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def rows_in(result: object) -> int:
    if isinstance(result, list | tuple):
        return sum(map(rows_in, result))
    return result is not None


async def monday(database: Database, runs: int) -> int:
    """Gives the number of rows that the service read."""
    tasks, done, read, rows = Tasks(), asyncio.Event(), database.read, 0
    service = TimerService(database, tasks, time.time)

    async def counted(*work: Any) -> Any:
        nonlocal rows
        result = await read(*work)
        rows += rows_in(result)
        return result

    async def run(timer: Timer) -> None:
        nonlocal runs
        if timer.job == "series":
            post = Timer("announce", timer.guild_id, int(time.time()))
            await service.finish(timer, partial(timers.schedule, timer=post))
        else:
            await service.finish(timer)
        if not (runs := runs - 1):
            done.set()

    database.read = counted  # type: ignore[assignment, method-assign]
    for job in ("recap", "series", "announce"):
        service.handle(job, run)
    await done.wait()
    await tasks.stop()
    return rows


async def main(servers: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with open_database(Path(folder) / "upcard.db", owner=True) as database:
            await database.write(fill, servers)
            runs, before, began = servers * 12 // 10, peak_mib(), time.perf_counter()
            rows = await monday(database, runs)
    print(
        f"{servers:,} servers: {runs:,} timers run in {time.perf_counter() - began:.0f} s, "
        f"{rows:,} rows read, peak memory {peak_mib():.0f} MiB ({before:.0f} before)"
    )


if __name__ == "__main__":
    asyncio.run(main(round(int(sys.argv[1]), -1)))
