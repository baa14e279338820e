"""Many guilds' timers due together: what is read and held, and who waits for whom."""

import asyncio
from collections import Counter
from functools import partial

import pytest
from sqlalchemy import insert

from bot.jobs.backlog import AT_ONCE, PATIENCE_SECONDS
from bot.store.db import schema, timers
from bot.store.db.timers import Timer
from tests.support.loopback import eventually
from tests.support.maintenance import ManualTimers

NOW, WEEK = 1_800_000_000, 7 * 86_400


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr("bot.jobs.backlog.PAGE", 5)
    monkeypatch.setattr("bot.jobs.backlog._MOST_QUEUED", 15)


async def fill(database, job, guilds, due=NOW, **more):
    rows = [{"job": job, "guild_id": n + 1, "key": "", "due": due} | more for n in range(guilds)]
    await database.write(lambda connection: connection.execute(insert(schema.timers), rows))


async def test_reads_grow_with_the_timers_run_and_tasks_not_at_all(database):
    """SQLite's own steps are counted, so the rows that a query scans and skips count too."""
    read, steps, tasks = database.read, Counter(), Counter()

    async def monday(guilds):
        def counted(connection, work, *arguments):
            raw = connection.connection.dbapi_connection
            raw.set_progress_handler(partial(steps.update, [guilds]), 10)
            try:
                return work(connection, *arguments)
            finally:
                raw.set_progress_handler(None, 0)

        async def run(timer):
            tasks[guilds] = max(tasks[guilds], len(asyncio.all_tasks()))
            await process.service.finish(timer)

        await fill(database, job := f"recap {guilds}", guilds, every=WEEK)
        database.read, process = partial(read, counted), ManualTimers(database, NOW)
        process.service.handle(job, run)
        await process.wait()
        assert await read(timers.page, database.shards, job, NOW, None, 1) == ([], NOW + WEEK)

    await monday(40)
    await monday(400)
    assert 0 < steps[400] < 11 * steps[40]
    assert tasks[400] <= AT_ONCE + 4


@pytest.mark.both_databases
async def test_a_crowd_that_must_wait_costs_one_alarm_and_one_try_each(database, location):
    process, tries = ManualTimers(database, NOW), Counter()

    async def not_yet(timer):
        tries[timer] += 1

    for key in "aB_c:D1":  # more in one guild than a page holds
        await fill(database, "post", 3, key=key)
    process.service.handle("post", not_yet, retry_seconds=20)
    await process.wait(19)
    assert (list(tries.values()), process.alarms) == ([1] * 21, [1])
    await process.wait(1)
    assert list(tries.values()) == [2] * 21


@pytest.mark.both_databases
async def test_timers_committed_behind_the_cursor_all_run(database, location):
    process, ran = ManualTimers(database, NOW), []

    async def run(timer):
        ran.append(timer)
        await process.service.finish(timer)

    process.service.handle("post", run)
    await database.write(timers.schedule, latest := Timer("post", 99, NOW))
    await process.wait()
    late = [Timer("post", guild_id, NOW - 5) for guild_id in range(1, 31)]
    await database.write(lambda connection: [timers.schedule(connection, each) for each in late])
    await process.wait()
    assert Counter(ran) == Counter([latest, *late])


async def test_a_crowd_of_posts_that_hang_holds_up_no_payout(database):
    process, release, posting, paid = ManualTimers(database, NOW), asyncio.Event(), [], []

    async def post(timer):
        posting.append(timer)
        await release.wait()

    async def pay(timer):
        await process.service.finish(timer)
        paid.append(len(posting))
        if len(paid) == 30:
            release.set()

    await fill(database, "post", 30, NOW - 1)
    await fill(database, "pay", 30)
    process.service.handle("post", post)
    process.service.handle("pay", pay, moves_chips=lambda _: True)
    # One for each post that has begun, and one for each job's backlog.
    await eventually(lambda: process.alarms.count(PATIENCE_SECONDS) == AT_ONCE + 2)
    assert paid == []
    await process.ring(PATIENCE_SECONDS)
    assert paid == [AT_ONCE] * 30


async def test_in_a_crowd_each_guilds_prize_still_follows_its_reset(database):
    process, release, ran = ManualTimers(database, NOW), asyncio.Event(), []

    async def run(timer):
        await release.wait()
        ran.append((timer.job, timer.guild_id))
        await process.service.finish(timer)

    await fill(database, "reset", 30, NOW - 1)
    await fill(database, "prize", 30)
    for job in ("prize", "reset"):
        process.service.handle(job, run, retry_seconds=20, moves_chips=lambda _: True)
    await eventually(lambda: process.alarms.count(PATIENCE_SECONDS) == AT_ONCE + 2)
    ringing = asyncio.create_task(process.ring(PATIENCE_SECONDS))
    await eventually(lambda: 20 in process.alarms)  # a prize has been held back
    release.set()
    await ringing
    for guild_id in range(1, 31):
        assert [job for job, where in ran if where == guild_id] == ["reset", "prize"]
