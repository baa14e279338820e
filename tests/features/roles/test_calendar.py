"""Roles across restarts, midnight and a false date, on the loopback Discord."""

import asyncio
from types import SimpleNamespace

import pytest
from discord import Permissions

from bot.features.roles.store.holdings import JOB
from bot.jobs.timers import TimerService
from bot.store.guilds.settings import Guild
from tests.support.calendar import DAY, HOUR, moment
from tests.support.loopback import APPLICATION, Count, eventually
from tests.support.loopback.world import GUILD
from tests.support.moved_clock import ADMIN, moved_clock
from tests.support.results import count

ANN, BOB = 7, 8
START = moment(1, 20)


@pytest.fixture
async def host(database, monkeypatch, logs):
    async with moved_clock(database, monkeypatch) as made:
        staff = {"permissions": Permissions(manage_roles=True), "position": 5}
        await made.discord.add_role(holders=[APPLICATION, ADMIN], **staff)
        await made.discord.add_channel(permissions=Permissions.none())  # hidden from the bot
        await made.restart(START)
        yield made
    assert [entry for entry in logs if entry["log_level"] == "error"] == []


def holders(host, name):
    (role,) = (role for role in host.discord.roles() if role.name == name)
    return [user for user in (ANN, BOB) if role.id in host.discord.roles_of(user)]


async def sell_for_a_week(host):
    await host.command(ADMIN, "casino shop add", "Sell", price="300", name="VIP", days=Count(7))


async def test_a_role_that_ends_during_an_outage_is_taken_back_and_a_later_one_stays(host):
    await sell_for_a_week(host)
    await host.command(ANN, "shop", "Buy", "Buy")
    await host.restart(START + 2 * DAY)
    await host.command(BOB, "shop", "Buy", "Buy")
    assert holders(host, "VIP") == [ANN, BOB]
    await host.restart(START + 8 * DAY)
    await eventually(lambda: holders(host, "VIP") == [BOB])
    await host.restart(START + 9 * DAY + HOUR)
    await eventually(lambda: holders(host, "VIP") == [])


async def test_a_clock_that_jumps_and_comes_back_ends_no_role(host, monkeypatch):
    await sell_for_a_week(host)
    await host.command(ANN, "shop", "Buy", "Buy")
    ran, handle = asyncio.Event(), TimerService.handle

    def watched(service, job, handler, **how):
        async def run(timer):
            await handler(timer)
            ran.set()

        handle(service, job, run if job == JOB else handler, **how)

    monkeypatch.setattr(TimerService, "handle", watched)
    await host.restart(START + 400 * DAY)
    await asyncio.wait_for(ran.wait(), 20)
    await host.restart(START + HOUR)
    assert "It is yours until" in await host.command(ANN, "shop")
    assert holders(host, "VIP") == [ANN]
    await host.run_to(START + 7 * DAY + HOUR)
    await eventually(lambda: holders(host, "VIP") == [])


async def test_a_champions_role_passes_on_when_a_season_ends_at_midnight(host):
    await host.command(ADMIN, "casino season", length="monthly")
    await host.command(ADMIN, "casino champion", "Give it", title="season", name="Champion")
    for season, winner in ((1, ANN), (2, BOB)):
        guild = Guild(GUILD, host.bot.guild_settings.of(GUILD), host.now)
        await host.database.write(count, guild, SimpleNamespace(id=winner, name="a"), [500])
        midnight = moment(season + 1, 1)
        await host.run_to(midnight - 3 * DAY)
        await host.posted(f"Season {season} is ending")
        assert winner not in holders(host, "Champion")
        await host.run_to(midnight - 0.5)
        await eventually(lambda winner=winner: holders(host, "Champion") == [winner])
