"""A kill at any point of posting a table leaves one table with buttons, and no dead copy."""

import asyncio

import pytest

from tests.process.stage import ANN, BOB, staged, until
from tests.support import messages


@pytest.mark.parametrize("moment", ["first answer", "moving answer", "send", "retiring"])
async def test_a_kill_while_a_table_is_posted_leaves_no_dead_copy(discord, host, moment):
    async with staged(discord, host, UPCARD_LOOK="text") as stage:
        table, never = await stage.table(), asyncio.Event()

        def with_buttons():
            return [m for m in table.channel.messages.values() if messages.live(m["components"])]

        if moment != "first answer":
            await table.open()
            await table.knows_its_message()
            await discord.say(BOB, channel=table.id)
        before = len(with_buttons())
        if moment == "retiring":
            fault = table.fail("token_edit", "channel_edit", wait=never, error=500)
        else:
            kind = "channel_send" if moment == "send" else "callback"
            fault = table.fail(kind, tables_only=True, afterwards=True, wait=never)
        if moment == "send":
            table.fail("callback", error=10062)
        asking = asyncio.create_task(discord.slash(ANN, "blackjack", table.id))
        await table.until(lambda: fault.hits and len(with_buttons()) > before)
        if moment == "retiring":
            await table.knows_its_message()
        posted = discord.table(table.id)
        stage.bot.kill()
        await discord.gateway.until(lambda: not discord.gateway.connected())
        fault.end()
        asking.cancel()
        if moment == "moving answer":
            table.fail("token_get", error=503)  # and the first look for it fails

        await host.start("run", UPCARD_LOOK="text")
        await table.knows_its_message()
        await until(table.is_newest)
        assert with_buttons() == [posted]
        await table.add_five(down=10 if moment == "first answer" else 15)
