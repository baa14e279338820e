import asyncio

from tests.process.stage import staged

TABLES, IN_PLAY = 120, 12
_BURST, _A_SECOND = 8, 30


async def test_redraws_are_paced_with_rounds_first_and_a_click_does_not_wait(discord, host):
    def redrawn():
        return {r.channel: r.at for r in discord.requests if r.kind == "channel_edit"}

    async with staged(discord, host, UPCARD_LOOK="text") as stage:
        *quiet, clicked = [await stage.table() for _ in range(TABLES - IN_PLAY)]
        playing = [await stage.table() for _ in range(IN_PLAY)]
        for table in (*quiet, clicked):
            await table.open()
        await asyncio.gather(*(table.deal() for table in playing))
        stage.bot.kill()
        await discord.gateway.until(lambda: not discord.gateway.connected())
        discord.requests.clear()

        await host.start("run", UPCARD_LOOK="text")
        await discord.gateway.until(discord.gateway.connected)
        await clicked.add_five(down=15)
        assert len(redrawn()) < TABLES - 1
        for table in (*playing, *quiet):
            await table.until(lambda table=table: table.id in redrawn())

        order = list(redrawn())
        assert clicked.id not in order
        # Requests that leave together can arrive in any order.
        assert {table.id for table in playing} <= set(order[: TABLES // 2])
        logged_in = next(r.at for r in discord.requests if r.kind == "gateway_address")
        assert max(redrawn().values()) - logged_in >= (len(order) - _BURST - 1) / _A_SECOND
        await playing[0].stand()
        await playing[0].check()
