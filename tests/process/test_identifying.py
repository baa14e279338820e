"""A bot near the end of Discord's daily allowance of gateway sessions."""

import pytest

from tests.support.loopback.rest import Rest

WAITING = "Waiting to connect"


@pytest.fixture
def allowance(monkeypatch):
    left, address = {}, Rest.gateway_address

    async def gateway_address(*request):
        answer = await address(*request)
        answer["session_start_limit"] |= left
        return answer

    monkeypatch.setattr(Rest, "gateway_address", gateway_address)
    return left


async def test_a_start_waits_for_the_allowance_and_can_be_stopped(host, discord, allowance):
    allowance |= {"remaining": 3, "reset_after": 3_600_000}
    bot = await host.start("run", "--shard-count", "4")
    await host.log(bot).shows(WAITING)
    bot.terminate()
    finished = await host.finish(bot)
    assert "seconds=3600" in finished.err
    assert (finished.status, discord.gateway.log) == (0, [])


async def test_a_lost_session_waits_for_it_too(host, discord, start_bot, allowance):
    bot = await start_bot()
    await host.log(bot).shows("Ready")
    allowance |= {"remaining": 3, "reset_after": 1}
    await discord.gateway.say(9, False)
    await host.log(bot).shows(WAITING)
    assert len(discord.gateway.identified) == 1
    allowance.clear()
    await discord.gateway.until(lambda: len(discord.gateway.identified) == 2)
