"""Two processes on one PostgreSQL."""

import asyncio
import json
import signal

import pytest

from tests.process.playing import move, reach_a_turn
from tests.support.loopback import Loopback


@pytest.fixture
async def discord():
    async with Loopback(shards=2, deadline_seconds=30) as loopback:
        yield loopback


@pytest.fixture
async def start_shard(cluster, host, start_bot):
    host.environment |= {"UPCARD_DATABASE": cluster.new_url(), "UPCARD_LOOK": "text"}
    return lambda shard: start_bot("--shards", str(shard), "--shard-count", "2")


async def books_agree(host, guild):
    exported = await host.run("export", "--guild", str(guild), "--rounds")
    nets = [json.loads(line)["net"][0] for line in exported.out.splitlines()]
    balances = await host.run("export", "--guild", str(guild))
    return nets and balances.out.endswith(f",{1000 + sum(nets):g}\n")


async def test_they_play_on_through_a_kill_and_a_restart_of_the_database(
    discord, host, cluster, start_shard
):
    guilds = [await discord.add_guild(shard) for shard in (0, 1)]
    first, second = [await discord.add_channel(guild) for guild in guilds]
    _, doomed = await asyncio.gather(start_shard(0), start_shard(1))  # and both would migrate
    await discord.gateway.until(lambda: discord.gateway.connected() == {0, 1})
    earlier, later = discord.gateway.identified
    assert later - earlier > 4  # they took turns: five seconds, less any lag
    await asyncio.gather(reach_a_turn(discord, first), reach_a_turn(discord, second))
    cards = discord.text(second).splitlines()[:2]

    doomed.kill()
    await doomed.wait()
    assert not await move(discord, "Stand", first)
    await reach_a_turn(discord, first)
    counts = discord.channels[second].counts
    edits = counts["channel_edit"]
    revived = await start_shard(1)
    await host.log(revived).shows("tables=1")  # its own, and not the other shard's
    await discord.until(lambda: counts["channel_edit"] > edits, second)
    assert discord.text(second).splitlines()[:2] == cards

    await asyncio.to_thread(cluster.stop)
    try:
        assert "cannot reach its database" in await move(discord, "Stand", first)
    finally:
        await asyncio.to_thread(cluster.start)
    for channel in (first, second):
        while refusal := await move(discord, "Stand", channel):
            assert "cannot reach its database" in refusal
        assert "Deal" in discord.live(channel)

    assert (await host.run("audit")).status == 0
    assert all(await asyncio.gather(*(books_agree(host, guild) for guild in guilds)))
    assert discord.counts["sync"] == 1


async def test_a_shard_has_one_writer(discord, host, cluster, start_shard):
    channel = await discord.add_channel(await discord.add_guild(0))
    old = await start_shard(0)
    await reach_a_turn(discord, channel)
    refused = await host.run("run", "--shards", "0-1", "--shard-count", "2")
    assert refused.status == 1
    assert "Another Upcard is running on this database with --shards 0 " in refused.err

    # Cut off but not dead, with the hand still in its memory.
    old.send_signal(signal.SIGSTOP)
    cluster.sql(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        "WHERE application_name = 'upcard'"
    )
    await start_shard(0)
    assert not await move(discord, "Stand", channel)
    old.send_signal(signal.SIGCONT)  # it hears that click too
    finished = await host.finish(old)
    assert finished.status == 1
    assert "taken over these shards" in finished.err.splitlines()[-1]
    assert (await host.run("audit")).status == 0
