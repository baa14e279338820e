"""Button ids that are malformed, or another channel's or server's, against one real bot."""

import pytest

from bot.features.stats import screens as stats
from bot.ui.text import refusals
from tests.process.stage import ANN, BOB, staged
from tests.support import messages


async def foreign_and_malformed_ids_do_nothing(table):
    discord, ours = table.discord, []
    await table.open()
    ours += discord.buttons(table.id).values()
    await table.deal()
    ours += discord.buttons(table.id).values()
    playing = await table.stored()
    ids = [button["custom_id"] for button in ours] + [f"u1:bet:{table.round_id}:0"]
    ids += [f"u1:cards:{table.round_id}:0", "", "u1", "u2:deal::0", "u1:deal::0", "u1:nothing::0"]
    ids += ["u1:join::0", "u1:hit:x:-1", "u1:chip::" + "9" * 15, "u1:deal:é:0", "u1:join::0\n"]
    neighbour, stranger = await table.stage.table(), await table.stage.table()
    neighbour.id = await discord.add_channel(table.channel.guild)
    neighbour.channel = discord.channels[neighbour.id]
    for other in (neighbour, stranger):
        await discord.slash(BOB, "blackjack", other.id)
        await other.until(lambda other=other: other.text)
        before = await other.stored()
        for custom_id in ids:
            asked = await discord.press(ANN, custom_id, other.id)
            await other.until(lambda asked=asked: asked.words)
            assert "went wrong" not in asked.words
        assert await other.stored() == before
    assert (await table.stored()).play == playing.play
    await table.stand()

    for verb in ("verify", "review", "round"):
        asked = await discord.press(ANN, f"u1:{verb}:{table.round_id}:0", stranger.id)
        await stranger.until(lambda asked=asked: asked.words)
        assert asked.words == refusals.NO_SUCH_ROUND()
    asked = await discord.press(ANN, "u1:history::1", stranger.id)
    await stranger.until(lambda: asked.words == messages.plain(stats.NO_HISTORY()))
    await stranger.check()


async def another_servers_import_cannot_be_applied(table):
    discord, stranger = table.discord, await table.stage.table()
    sheet = b"user_id,name,balance\n7,Ann,5000\n"
    asked = await discord.slash(ANN, "casino import", table.id, admin=True, file=sheet)
    offered = await table.until(lambda: messages.buttons(asked.message["components"]))
    await stranger.open()
    pressed = await discord.press(ANN, offered["Import"]["custom_id"], stranger.id, admin=True)
    await stranger.until(lambda: "changed nothing" in pressed.words)
    asked = await discord.slash(ANN, "casino import", table.id, admin=True, file=sheet)
    await table.until(lambda: messages.buttons(asked.message["components"]))
    await discord.click(ANN, "Import", table.id, message=asked.message)
    await table.until(lambda: "Manage Server" in asked.words)
    await stranger.check()
    await table.check()


@pytest.mark.parametrize(
    "scenario", [foreign_and_malformed_ids_do_nothing, another_servers_import_cannot_be_applied]
)
async def test_an_id_that_is_not_this_tables_does_nothing(discord, host, scenario):
    discord.options.deadline_seconds = 90
    async with staged(discord, host) as stage:
        await scenario(table := await stage.table())
        await table.check()
        assert "[error" not in stage.log.text
