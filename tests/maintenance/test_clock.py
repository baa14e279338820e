"""A host's clock that jumps: nothing is deleted for a day, and its false dates lock nobody out."""

import shutil
from functools import partial

import pytest
from sqlalchemy import select

from bot.core.refusals import Refusal
from bot.features.economy import store as economy
from bot.features.limits import screens as limit_screens
from bot.features.limits import store as limits
from bot.features.privacy import retention
from bot.maintenance import backups, pruning
from bot.store.chips import allowances
from bot.store.chips.wallets import Member
from bot.store.db import schema, timers
from bot.store.db.database import open_database
from bot.store.guilds import retention as kept
from bot.store.guilds.cache import GuildSettingsCache
from bot.store.guilds.settings import Guild, GuildSettings
from tests.support import samples
from tests.support.maintenance import ManualTimers, prune_at
from tests.support.offline import read_feed
from tests.support.samples import GUILD, NOW

HOUR, DAY = 3_600, 86_400
JUMP, ANN, BOB = 400 * DAY, Member(1, "Ann"), Member(2, "Bob")


async def started(database, now, present=(GUILD, 9), **settings):
    """A process with all of its jobs, a few minutes after its start."""
    process = ManualTimers(database, now)
    process.settings = GuildSettingsCache(database, GuildSettings(**settings), lambda: process.now)
    await backups.start(process.service, keep=1)
    await pruning.start(process.service, keep_days=365)
    await retention.start(process.service, process.settings, lambda: present)
    await process.wait(120)
    return process


async def jump(process, seconds):
    process.now += seconds
    await process.wait(5)


async def column(database, which):
    return await database.read(lambda c: c.scalars(select(which).order_by(which)).all())


async def sql(database, statement):
    await database.write(lambda connection: connection.exec_driver_sql(statement))


@pytest.fixture
async def played(sample):
    """Rounds, a break and a backup of each kind, none of them old."""
    await samples.finish(sample)
    shutil.rmtree(folder := sample.parent / "backups", ignore_errors=True)
    folder.mkdir()
    for kind in ("daily", "before-restore"):
        (folder / f"upcard-{kind}-20261225T110000Z.db").touch()
    samples.sql(sample, f"INSERT INTO breaks VALUES (1, {NOW + 9 * DAY})")
    async with open_database(sample, owner=True) as database:
        await read_feed(database)
        yield database


async def still_there(database):
    old_backups = database.location.parent.glob("backups/*-20261225T110000Z.db")
    return {
        "rounds": len(await column(database, schema.rounds.c.id)),
        "breaks": len(await column(database, schema.breaks.c.until)),
        "backups": len(list(old_backups)),
    }


def warnings(logs):
    return [entry.get("days") for entry in logs if "deleted by its age" in entry["event"]]


@pytest.mark.parametrize("at_a_start", [False, True])
async def test_a_jump_ahead_and_back_deletes_nothing(played, logs, at_a_start):
    process = await started(played, NOW, present=())
    before = await still_there(played)
    if at_a_start:
        process = await started(played, NOW + JUMP, present=())
    else:
        await jump(process, JUMP)
    for _ in range(3):
        await process.wait(7 * HOUR)
    await jump(process, -JUMP)
    await process.wait(7 * HOUR)
    assert (await still_there(played), warnings(logs)) == (before, [400, -400])
    assert all(before.values())


async def test_the_day_of_running_adds_up_across_restarts_and_time_away_is_no_part_of_it(played):
    await started(played, NOW)
    before = await still_there(played)
    await (await started(played, NOW + JUMP)).wait(13 * HOUR)
    process = await started(played, NOW + JUMP + 3 * DAY)
    await process.wait(10 * HOUR)
    assert await still_there(played) == before
    await process.wait(HOUR)
    assert await still_there(played) | {"backups": 0} == dict.fromkeys(before, 0)
    await process.wait(DAY)
    assert (await still_there(played))["backups"] == 0


async def test_a_file_from_before_times_were_stored_is_guarded_too(played):
    before = await still_there(played)
    await started(played, NOW + JUMP)
    assert await still_there(played) == before


@pytest.mark.both_databases
async def test_neither_a_short_stop_nor_a_long_quiet_run_is_a_gap(database, location, logs):
    await (await started(database, NOW)).wait(20 * DAY)
    await database.write(limits.start_break, 1, NOW + 20 * DAY, DAY)
    await started(database, NOW + 27 * DAY - HOUR)
    assert (warnings(logs), await column(database, schema.breaks.c.until)) == ([], [])


async def test_rounds_dated_in_the_future_are_kept_and_hold_up_no_other_guild(played, monkeypatch):
    monkeypatch.setattr("bot.store.backup.pruning._AT_ONCE", 2)
    ids = await column(played, schema.rounds.c.id)
    await sql(played, f"UPDATE rounds SET guild_id = 8, ended = {NOW + JUMP} WHERE id <= {ids[3]}")
    await prune_at(played, NOW + 2 * DAY, keep_days=1)
    assert await column(played, schema.rounds.c.id) == ids[:4]
    assert (await column(played, schema.servers.c.pruned_to))[0] <= NOW


async def refusal(database, work, *arguments):
    with pytest.raises(Refusal) as refused:
        await database.write(work, *arguments)
    return refused.value


@pytest.mark.both_databases
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "America/Los_Angeles"])
async def test_what_was_used_on_a_false_date_locks_nobody_out(database, location, zone):
    process = await started(database, NOW - HOUR * 4, time_zone=zone, starting_chips=0)

    def today():
        return process.settings.today(9)

    await jump(process, JUMP)
    await database.write(economy.claim_daily, today(), ANN, database.shards)
    await database.write(economy.take_rescue, today(), BOB, 10_000)
    await sql(database, "UPDATE allowances SET given = 700, net = -300")
    process.now -= JUMP
    used = await database.read(allowances.today, today(), ANN.user_id)
    assert (used.day, used.given, used.net) == (today().day, 0, 0)
    await database.write(economy.claim_daily, today(), ANN, database.shards)
    await database.write(economy.take_rescue, today(), BOB, 10_000)
    claimed = await refusal(database, economy.claim_daily, today(), ANN, database.shards)
    assert claimed.facts["when"] == today().tomorrow
    taken = await refusal(database, economy.check_rescue, today(), BOB, 10_000)
    assert taken.facts["when"].timestamp() == process.now + 4 * HOUR


@pytest.mark.parametrize("gap", [JUMP, -JUMP])
async def test_a_false_date_ends_no_streak_and_revives_none(database, gap):
    async def streak(member):
        guild = process.settings.today(9)
        return (await database.write(economy.claim_daily, guild, member, database.shards)).streak

    process = await started(database, NOW)
    await streak(BOB)
    await process.wait(3 * DAY)
    await streak(ANN)
    await jump(process, gap)
    assert await streak(ANN) == 2
    if gap > 0:
        assert await streak(BOB) == 1
    await jump(process, -gap)
    assert await streak(ANN) == 3
    await process.wait(2 * DAY)
    assert await streak(ANN) == 1


async def test_a_time_zone_that_turns_the_date_back_two_days_gives_no_second_claim(database):
    now = NOW - 90 * 60
    east = Guild(9, GuildSettings(time_zone="Pacific/Kiritimati"), now)
    await database.write(economy.claim_daily, east, ANN, database.shards)
    process = await started(database, now, time_zone="Pacific/Pago_Pago")
    for behind in (2, 1, 0):
        west = process.settings.today(9)
        claimed = await refusal(database, economy.claim_daily, west, ANN, database.shards)
        assert (east.day - west.day, claimed.facts["when"]) == (behind, west.start_of(east.day + 1))
        await process.wait(DAY)


async def test_no_break_is_left_longer_than_the_longest(database):
    await database.write(limits.start_break, 1, NOW + JUMP, DAY)
    process = await started(database, NOW)
    longest = max(limit_screens.BREAK_DAYS) * DAY
    assert await column(database, schema.breaks.c.until) == [process.now + longest]


async def test_a_clock_that_is_wrongly_behind_shortens_no_break_and_hastens_no_deletion(played):
    process = await started(played, NOW, present=())
    dates = (schema.breaks.c.until, schema.servers.c.removed_at)
    before = [await column(played, each) for each in dates], await still_there(played)
    deletion = partial(played.read, timers.page, played.shards, kept.JOB, 0, None, 1)
    due = await deletion()
    await jump(process, -JUMP)
    await process.wait(20 * HOUR)
    await jump(process, JUMP)
    await process.wait(20 * HOUR)
    assert ([await column(played, each) for each in dates], await still_there(played)) == before
    assert await deletion() == due == ([], NOW + 30 * DAY)
