"""A kill while a ping is on its way leaves none behind."""

import asyncio

from tests.features.preferences.steps import stored_timers
from tests.process.stage import ANN, staged, until


async def test_a_ping_whose_id_was_never_learnt_is_deleted_after_a_kill(discord, host):
    async with staged(discord, host, UPCARD_LOOK="text") as stage:
        table = await stage.table()

        def plain_messages():
            return [m["content"] for m in table.channel.messages.values() if m["content"]]

        async def forgotten():
            return not await stored_timers(stage.database)

        await table.deal()
        fault = table.fail("channel_send", afterwards=True, wait=asyncio.Event())
        shown = await discord.slash(ANN, "preferences", table.id)
        await table.until(lambda: shown.words)
        await discord.press(ANN, "u1:prefer:ping:1", table.id, message=shown.message)
        (ping,) = await table.until(plain_messages)
        assert ping.startswith(f"<@{ANN}>")
        stage.bot.kill()
        await discord.gateway.until(lambda: not discord.gateway.connected())
        fault.end()

        await host.start("run", UPCARD_LOOK="text")
        await table.until(lambda: table.channel.counts["channel_delete"])
        await table.stand()
        await until(forgotten)
        assert plain_messages() == []
