"""Registering the slash commands never keeps the tables from opening."""

import asyncio

from tests.support.loopback import Fault


async def test_a_refused_sync_is_made_at_the_next_start_and_keeps_the_entry_point(
    host, discord, start_bot
):
    discord.add_entry_point()
    (launch,) = discord.commands
    discord.inject(Fault(("sync",), error=30034), channel=None)
    bot = await start_bot()
    await host.log(bot).shows("The slash commands were not registered")
    assert "Max number of daily application command creates" in host.log(bot).text
    await discord.slash(7, "blackjack", bet="15")
    await discord.until(discord.table)
    assert discord.bet(7) == 15
    bot.terminate()
    assert (await host.finish(bot)).status == 0

    await host.log(await start_bot()).shows("Registered the slash commands")
    by_name = {command["name"]: command for command in discord.commands}
    assert "blackjack" in by_name
    assert launch.items() <= by_name["launch"].items()


async def test_a_sync_that_discord_holds_back_lands_later(host, discord, start_bot):
    held = discord.inject(Fault(("sync",), wait=asyncio.Event()), channel=None)
    log = host.log(await start_bot())
    await log.shows("Ready")
    assert discord.commands == []
    held.end()
    await log.shows("Registered the slash commands")
    assert "blackjack" in [command["name"] for command in discord.commands]
