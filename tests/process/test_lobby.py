"""From the invite to a hand, with a kill while the lobby is on its way."""

import asyncio

from discord import Permissions

from tests.process.playing import ANN
from tests.support.loopback import CHANNEL, Fault
from tests.support.loopback.world import APPLICATION, EPHEMERAL, text_of

ADMIN = 30


async def test_a_lobby_is_posted_once_and_works_after_a_kill(discord, start_bot):
    def posts(words):
        sent = discord.channels[CHANNEL].messages.values()
        return [each for each in sent if not each["flags"] & EPHEMERAL and words in text_of(each)]

    may_post = Permissions(view_channel=True, send_messages=True)
    await discord.add_role(holders=[APPLICATION], permissions=may_post)
    bot = await start_bot(UPCARD_LOOK="text")
    (welcome,) = await discord.until(lambda: posts("Thanks for adding"))
    opened = await discord.click(ADMIN, "Set up", message=welcome, admin=True)
    await discord.until(lambda: opened.modal)
    fault = Fault({"channel_send"}, afterwards=True, wait=asyncio.Event())
    discord.inject(fault)
    await discord.submit(opened, admin=True, currency="gold", weekly=["recap"])
    await discord.until(lambda: posts("The blackjack lobby"))
    bot.kill()
    await discord.gateway.until(lambda: not discord.gateway.connected())
    fault.end()

    sends = discord.channels[CHANNEL].counts["channel_send"]
    await start_bot(UPCARD_LOOK="text")
    await discord.until(lambda: discord.channels[CHANNEL].counts["channel_send"] > sends)
    (lobby,) = posts("The blackjack lobby")
    claimed = await discord.click(ANN, "Daily", message=lobby)
    assert "500 gold" in await discord.until(lambda: claimed.words)
    await discord.click(ANN, "Play", message=lobby)
    await discord.until(discord.table)
    await discord.click(ANN, "Deal")
    await discord.until(lambda: "Dealer" in discord.text())
    assert (posts("The blackjack lobby"), posts("Thanks for adding")) == ([lobby], [welcome])
