import discord
import pytest

from bot.cli.identifying import start_delay
from bot.store.db import identify_turns, metadata
from bot.store.db.database import open_database

DAY = 86_400


@pytest.mark.parametrize("shards", [1, 2, 8, 40])
def test_a_day_of_crashes_neither_uses_the_allowance_up_nor_ends_in_a_day_away(shards):
    now, remaining, longest = 0, 1000, 0
    while now < DAY:
        limits = discord.SessionStartLimits(
            total=1000, remaining=remaining, reset_after=(DAY - now) * 1000, max_concurrency=1
        )
        delay = start_delay(limits, shards)
        assert delay == 0 or remaining < 200
        now, longest = now + delay + 10, max(longest, delay)
        if now < DAY:
            remaining -= shards
    assert remaining >= 50
    assert longest <= shards * DAY / 100


async def test_a_turn_holds_up_its_own_lane_and_none_from_the_future_does(cluster):
    async with open_database(cluster.new_location(), owner=True) as database:
        assert await database.write(identify_turns.take, 0, 600) == 0
        assert 0 < await database.write(identify_turns.take, 0, 600) <= 600
        assert await database.write(identify_turns.take, 1, 600) == 0
        await database.write(metadata.remember, metadata.IDENTIFIED.format(lane=0), "9e12")
        assert await database.write(identify_turns.take, 0, 600) == 0
