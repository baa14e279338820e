"""Faults from Discord, against one real bot. They mostly wait, so they all run at once."""

import asyncio

from tests.process.scenarios import SCENARIOS, deal_into_an_outage
from tests.process.stage import staged

_IDENTIFY, _RESUME = 2, 6


async def the_gateway_drops(stage):
    """On the second shard, while the first plays on."""
    gateway = stage.discord.gateway
    await gateway.until(lambda: 1 in gateway.connected())
    resumed, replaced = await stage.table(shard=1), await stage.table(shard=1)

    await deal_into_an_outage(resumed, lambda: gateway.drop(1))
    missed = resumed.send("Stand" if "Stand" in stage.discord.live(resumed.id) else "No insurance")
    await gateway.restore(1)
    assert (await missed).type in (6, 7)
    await resumed.settles()
    assert gateway.log[-1]["op"] == _RESUME

    await deal_into_an_outage(replaced, lambda: gateway.drop(1, resumable=False))
    await stage.discord.delete_messages(stage.discord.table(replaced.id))  # never heard of
    await gateway.restore(1)
    await replaced.until(lambda: replaced.text)
    await replaced.settles()
    assert gateway.log[-1]["op"] == _IDENTIFY
    await resumed.check()
    await replaced.check()


async def test_every_table_comes_through_its_fault(discord, host):
    discord.options.shards = 2
    discord.options.deadline_seconds = 90
    async with staged(discord, host) as stage:
        await asyncio.gather(stage.play(SCENARIOS), the_gateway_drops(stage))
        errors = [line for line in stage.log.text.splitlines() if "[error" in line]
        assert [line for line in errors if "50035" not in line] == []
