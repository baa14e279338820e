"""The timer service: restarts, failures, shards, and effects that happen once."""

import asyncio
from contextvars import ContextVar
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import select
from structlog.testing import capture_logs

from bot.jobs.backlog import PATIENCE_SECONDS
from bot.maintenance import pruning
from bot.store.db import metadata, schema, timers
from bot.store.db.database import StoreUnavailable, open_database
from bot.store.db.shards import Shards
from bot.store.db.timers import Timer
from bot.store.guilds import retention
from tests.support import samples
from tests.support.loopback import eventually
from tests.support.maintenance import ManualTimers

pytestmark = pytest.mark.both_databases
NOW, HOUR, WEEK = 1_800_000_000, 3_600, 7 * 86_400
EVEN_GUILD, ODD_GUILD = 2 << 22, 3 << 22


def count_run(connection):
    runs = int(metadata.recall(connection, "runs") or 0)
    metadata.remember(connection, "runs", str(runs + 1))


def counting(database, now):
    """A process whose job "count" adds one to a stored number."""
    process = ManualTimers(database, now)
    process.service.handle("count", lambda timer: process.service.finish(timer, count_run))
    return process


async def runs(database):
    return int(await database.read(metadata.recall, "runs") or 0)


async def stored(database):
    query = select(schema.timers.c["job", "guild_id", "due"])
    return sorted(await database.read(lambda connection: connection.execute(query).all()))


async def test_a_job_survives_a_restart_and_runs_once_when_it_is_due(database, location):
    await database.write(timers.schedule, Timer("count", 9, NOW + 100))
    await counting(database, NOW).wait(99)
    process = counting(database, NOW + 99)
    await process.wait()
    assert (await runs(database), process.alarms) == (0, [1])
    await process.wait(1)
    await counting(database, NOW + WEEK).wait()
    assert (await runs(database), await stored(database), process.alarms) == (1, [], [])


async def test_committing_a_timer_wakes_the_service_and_a_rollback_does_not(database, location):
    def half_done(connection):
        timers.schedule(connection, Timer("count", 9, NOW + 5))
        raise ZeroDivisionError

    process = counting(database, NOW)
    await process.wait()
    with pytest.raises(ZeroDivisionError):
        await database.write(half_done)
    await database.write(timers.schedule, later := Timer("count", 9, NOW + 100))
    assert process.alarms == [100]
    await database.write(timers.finish, later, NOW)
    await process.wait()
    assert await runs(database) == 1


async def test_a_timer_that_is_set_again_just_as_its_run_ends_runs_again(database):
    await database.write(timers.schedule, timer := Timer("count", 9, NOW))
    read = database.read

    async def then_set_again(*work):
        if (found := await read(*work)) == []:
            database.read = read
            await database.write(timers.schedule, timer)
        return found

    database.read = then_set_again
    await counting(database, NOW).wait()
    assert await runs(database) == 2


async def test_a_timer_set_after_the_clock_has_slipped_back_is_not_missed(database):
    process = counting(database, NOW)
    await database.write(timers.schedule, Timer("count", 9, NOW))
    await process.wait()
    process.now -= 30
    await database.write(timers.schedule, Timer("count", 9, NOW - 10))
    await process.wait(19)
    assert await runs(database) == 1
    await process.wait(1)
    assert await runs(database) == 2


async def test_a_run_inherits_nothing_from_the_click_that_set_its_timer(database):
    process, language, seen = ManualTimers(database, NOW), ContextVar("language"), []

    async def run(_timer):
        seen.append(language.get(None))

    process.service.handle("post", run)
    await process.wait()
    language.set("de")
    await database.write(timers.schedule, Timer("post", 9, NOW))
    await process.wait()
    assert seen == [None]


async def test_missed_repeats_run_once_and_keep_their_hour(database, location):
    await database.write(timers.schedule, Timer("count", 9, NOW, every=WEEK))
    process = counting(database, NOW + 3 * WEEK + 5)
    await process.wait()
    assert (await runs(database), await stored(database)) == (1, [("count", 9, NOW + 4 * WEEK)])
    await process.wait(WEEK - 6)
    assert await runs(database) == 1
    await process.wait(1)
    assert await runs(database) == 2


async def test_an_effect_is_committed_with_the_end_of_its_run_or_not_at_all(database, location):
    def half_done(connection):
        count_run(connection)
        raise ZeroDivisionError

    await database.write(timers.schedule, timer := Timer("count", 9, NOW, every=WEEK))
    service = ManualTimers(database, NOW).service
    with pytest.raises(ZeroDivisionError):
        await service.finish(timer, half_done)
    assert (await runs(database), await stored(database)) == (0, [("count", 9, NOW)])
    twice = await asyncio.gather(*(service.finish(timer, count_run) for _ in range(2)))
    assert (twice, await runs(database)) == ([True, False], 1)


async def test_a_job_that_fails_or_hangs_holds_up_no_other_and_is_tried_again(database, location):
    tries, release = [], asyncio.Event()

    async def troubled(timer):
        tries.append(timer.guild_id)
        if timer.guild_id == 1:
            await release.wait()
        elif tries.count(2) == 1:
            raise ZeroDivisionError
        await process.service.finish(timer)

    for timer in (Timer("trouble", 1, NOW - 2), Timer("trouble", 2, NOW - 1)):
        await database.write(timers.schedule, timer)
    await database.write(timers.schedule, Timer("count", 3, NOW))
    process = ManualTimers(database, NOW)
    with capture_logs() as logs:
        process.service.handle("trouble", troubled, retry_seconds=50)
        await eventually(lambda: logs and 1 in tries)
        counted = asyncio.Event()

        async def count(timer):
            await process.service.finish(timer, count_run)
            counted.set()

        process.service.handle("count", count)
        await counted.wait()
        release.set()
        await process.wait(49)
    assert (sorted(tries), [entry["job"] for entry in logs]) == ([1, 2], ["trouble"])
    assert await stored(database) == [("trouble", 2, NOW - 1)]
    await process.wait(1)
    assert (await runs(database), await stored(database)) == (1, [])


async def test_a_guilds_timers_run_in_order_and_only_chips_wait_for_chips(database, location):
    process, ran, stuck = ManualTimers(database, NOW), [], {"notice", "reset"}

    async def run(timer):
        ran.append(f"{timer.job} began")
        await database.read(metadata.recall, "runs")
        ran[-1] = ran[-1].removesuffix(" began") if timer.job in ran[-1] else "overlap"
        if timer.job not in stuck:
            await process.service.finish(timer)

    for age, job in enumerate(("start", "post", "prize", "reset", "fee", "notice")):
        await database.write(timers.schedule, Timer(job, 9, NOW - age))
    for job in ("start", "prize", "reset", "fee"):
        process.service.handle(job, run, retry_seconds=20, moves_chips=lambda _: True)
    for job in ("post", "notice"):
        process.service.handle(job, run)
    await process.wait()
    assert ran == ["notice", "fee", "reset", "post"]
    stuck.remove("reset")
    await process.wait(20)
    assert ran[4:] == ["reset", "prize", "start"]


async def test_a_post_that_hangs_holds_up_no_payout(database, location):
    process, release = ManualTimers(database, NOW), asyncio.Event()

    async def pay(timer):
        await process.service.finish(timer, count_run)
        release.set()

    for timer in (Timer("post", 9, NOW - 1), Timer("pay", 9, NOW)):
        await database.write(timers.schedule, timer)
    process.service.handle("post", lambda _: release.wait())
    process.service.handle("pay", pay, moves_chips=lambda _: True)
    await eventually(lambda: PATIENCE_SECONDS in process.alarms)
    await process.ring(PATIENCE_SECONDS)
    assert await runs(database) == 1


async def test_a_cancelled_timer_and_one_with_no_handler_do_not_run(database, location):
    await database.write(timers.schedule, Timer("count", 9, NOW + 10))
    await database.write(timers.schedule, Timer("unknown", 9, NOW))
    process = counting(database, NOW)
    await process.wait()
    await database.write(timers.cancel, "count", 9)
    await process.wait(10)
    assert (await runs(database), await stored(database)) == (0, [("unknown", 9, NOW)])


async def test_a_guilds_job_runs_where_it_is_served_and_pruning_for_every_shard(cluster):
    location, ran = cluster.new_location(), []
    async with (
        open_database(location, owner=True, shards=Shards(frozenset({0}), 2)) as even,
        open_database(location, owner=True, shards=Shards(frozenset({1}), 2)) as odd,
    ):
        for guild_id in (EVEN_GUILD, ODD_GUILD):
            await even.write(timers.schedule, Timer("note", guild_id, NOW))
        for shard, database in ((1, odd), (0, even)):
            process = ManualTimers(database, NOW)

            async def note(timer, shard=shard, service=process.service):
                ran.append((shard, timer.guild_id))
                await service.finish(timer)

            process.service.handle("note", note)
            await pruning.start(process.service, keep_days=1)
            await process.wait(120)
            assert process.alarms == [HOUR]
        assert ran == [(1, ODD_GUILD), (0, EVEN_GUILD)]
        assert await stored(even) == []


@pytest.mark.parametrize("error", [StoreUnavailable, ZeroDivisionError])
async def test_a_process_tries_its_own_job_again_an_hour_after_it_fails(database, error):
    process, work = ManualTimers(database, NOW), AsyncMock(side_effect=[error, 5])
    await process.service.repeat("own", work, 60)
    with capture_logs() as logs:
        await process.wait(60)
    assert ([entry["job"] for entry in logs], process.alarms) == (["own"], [HOUR])
    await process.wait(HOUR)
    assert process.alarms == [5]


async def test_a_guild_that_left_under_the_first_release_keeps_its_deadline(tmp_path):
    path = samples.load(tmp_path / "upcard.db", samples.DUMPS[0])
    samples.sql(path, f"UPDATE servers SET removed_at = {NOW}")
    async with open_database(path, owner=True) as database:
        expected = (retention.JOB, samples.GUILD, NOW + retention.KEPT_SECONDS)
        assert await stored(database) == [expected]
