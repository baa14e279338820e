"""Seasons, tournaments and roles across restarts, midnight and summer time, on the loopback."""

import asyncio
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from bot.jobs.clock import Clock
from bot.store.chips import wallets
from bot.store.db import schema
from bot.store.guilds.settings import Guild
from bot.store.play import tallies
from tests.support.calendar import DAY, HOUR, moment
from tests.support.loopback import Count, Fault
from tests.support.loopback.world import GUILD
from tests.support.moved_clock import ADMIN, moved_clock
from tests.support.results import count

ANN, BOB = 7, 8
RESET = moment(2, 1)


@pytest.fixture
async def host(database, monkeypatch, logs, rig):
    async with moved_clock(database, monkeypatch) as made:
        await made.restart(moment(1, 20))
        yield made
    assert [entry for entry in logs if entry["log_level"] == "error"] == []


async def reset_monthly(host):
    terms = {"length": "monthly", "balances": "reset"}
    await host.command(ADMIN, "casino season", "Reset each season", **terms)


async def start(host, **terms):
    await host.command(ADMIN, "casino tournament start", "Start", rounds=Count(1), **terms)
    await host.posted("is open")


async def play(host, rig):
    """Ann beats Bob."""
    for user, hand in ((ANN, "T T"), (BOB, "T 8")):
        rig(hand, dealer="T 9")
        await host.command(user, "tournament play", "+25", "Deal", "Stand")


async def chips(host, *users):
    found = await host.database.read(wallets.find, GUILD, users)
    return [found[user].balance / 100 for user in users]


async def season(host):
    return await host.database.read(tallies.season, GUILD)


async def timers(host):
    query = select(schema.timers.c["job", "due"]).filter_by(guild_id=GUILD)
    return dict(await host.database.read(lambda c: c.execute(query).all()))


async def until(condition):
    async with asyncio.timeout(20):
        while not await condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_no_reset_comes_until_its_notice_is_delivered_and_no_payout_waits_for_it(host, rig):
    await reset_monthly(host)
    await start(host, hours=Count(11 * 24), prize="1k")
    await play(host, rig)
    refusing = host.discord.inject(Fault(("channel_send",), error=50013, times=99))
    for when in (RESET - 3 * DAY, RESET + HOUR):
        hits = refusing.hits
        await host.run_to(when)

        async def put_off(when=when):
            return (await timers(host)).get("season_notice", 0) > when

        await until(put_off)
        assert refusing.hits > hits

    async def paid():
        return await chips(host, ANN) == [1_700]

    await until(paid)
    assert await season(host) == 1
    refusing.end()
    await host.run_to(RESET + 3 * HOUR)
    assert "Ann" not in await host.posted("Season 1 is ending")
    assert "wins 700" in await host.posted("Tournament 1 has ended")
    assert await season(host) == 1
    await host.run_to(RESET + DAY + 4 * HOUR)
    await host.posted("Season 2 has begun")
    assert await chips(host, ANN) == [1_000]


async def test_after_an_outage_a_reset_an_end_and_a_start_come_in_order(host, rig):
    await reset_monthly(host)
    await host.run_to(moment(1, 27, 20))
    await start(host, hours=Count(6 * 24), prize="50k", weekly=True)
    await play(host, rig)
    await host.run_to(RESET - 2 * DAY)
    await host.posted("Season 1 is ending")
    await host.restart(moment(2, 4))
    await host.posted("Tournament 2 is open")
    assert await chips(host, ANN, BOB) == [36_000, 16_000]
    in_order = ("Season 2 has begun", "Tournament 1 has ended", "Tournament 2 is open")
    assert host.posts()[-3:] == [post for words in in_order for post in host.posts(words)]


async def test_a_season_that_ends_at_midnight_waits_to_hear_who_has_left(host, monkeypatch):
    monkeypatch.setattr("bot.features.leaderboard.membership._LONGEST_PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr("bot.jobs.posts.RETRY_SECONDS", 0.05)
    await host.command(ADMIN, "casino season", length="monthly")
    guild = Guild(GUILD, host.bot.guild_settings.of(GUILD), host.now)
    for user, net in ((ANN, 500), (BOB, 100)):
        await host.database.write(count, guild, SimpleNamespace(id=user, name="a"), [net])
    await host.run_to(RESET - 3 * DAY)
    await host.posted("Season 1 is ending")
    host.discord.leave(ANN)
    gateway = host.discord.gateway
    gateway.lists_members = False
    await host.run_to(RESET - 0.5)
    await gateway.until(lambda: gateway.member_requests > 1, seconds=20)
    assert await season(host) == 1
    gateway.lists_members = True
    assert f"user{BOB} is the champion" in await host.posted("Season 2 has begun")


async def test_a_clock_that_jumps_and_comes_back_ends_no_tournament(host, rig, monkeypatch):
    await start(host, hours=Count(5), prize="1k", weekly=True)
    await play(host, rig)
    before, began, answers = await timers(host), host.now, asyncio.Queue()
    has_reached = Clock.has_reached

    async def watched(clock, when):
        answers.put_nowait(answer := await has_reached(clock, when))
        return answer

    monkeypatch.setattr(Clock, "has_reached", watched)
    await host.restart(began + 400 * DAY)
    assert not await asyncio.wait_for(answers.get(), 20)
    await host.restart(began + HOUR)
    assert (await timers(host), await chips(host, ANN)) == (before, [1_000])
    await host.run_to(began + 6 * HOUR)
    assert "wins 700" in await host.posted("has ended")


async def test_a_weekly_tournament_keeps_its_hour_through_summer_time(host):
    await host.bot.guild_settings.change(
        GUILD, lambda _: {"time_zone": "Europe/London"}, lambda *_: None
    )
    await host.run_to(moment(3, 24, 20))
    await start(host, weekly=True)
    first = (await timers(host))["tournament_series"]
    assert 0 <= first - moment(3, 31, 19) < 60
    await host.run_to(first - 0.5)
    await host.posted("Tournament 2 is open")
    assert (await timers(host))["tournament_series"] == first + 7 * DAY
