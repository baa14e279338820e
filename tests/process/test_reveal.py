"""The dealer's reveal is a GIF and then one edit, and a kill between them costs nothing."""

import asyncio
import math
import re

from tests.process.stage import ANN, staged
from tests.support.loopback.faults import EDITS
from tests.support.loopback.world import text_of

_RESULT = re.compile(r"^user7 .*· ±?([+-]?[\d.]+)", re.MULTILINE)


async def test_a_reveal_is_followed_by_one_edit_with_the_result_even_after_a_kill(discord, host):
    async with staged(discord, host) as stage:
        table, shown = await stage.table(), []

        def note(_channel, message):
            if message is discord.table(table.id):
                picture = message["components"][0]["items"][0]["media"]["url"]
                result = _RESULT.search(text_of(message))
                shown.append((picture.rpartition(".")[2], result and float(result[1])))

        async def reveal():
            shown.clear()
            await discord.click(ANN, "Stand", table.id)
            await table.until(lambda: shown)
            assert "Deal" in discord.live(table.id)

        async def ends_with_the_result():
            await table.check()
            await table.catch_up()
            (net,) = (await table.records())[-1]["net"]
            assert shown == [("gif", None), ("png", net)]

        discord.watchers.append(note)
        await table.deal()
        await reveal()
        await ends_with_the_result()

        # However slow this machine is, nothing lands between the GIF and the kill.
        await table.deal()
        held = table.fail(*EDITS, wait=asyncio.Event(), error=500, times=0)
        discord.watchers.append(hold := lambda *_: setattr(held, "times", math.inf))
        await reveal()
        stage.bot.kill()
        await discord.gateway.until(lambda: not discord.gateway.connected())
        discord.watchers.remove(hold)
        held.end()
        assert shown == [("gif", None)]
        assert (await table.records())[-1]["round"] == table.round_id  # so it has been paid

        await host.start("run")
        await ends_with_the_result()
