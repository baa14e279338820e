"""Ann's moves against a real bot. The cards are really shuffled, so nothing counts on them."""

from tests.support.loopback import CHANNEL
from tests.support.loopback.rest import THINKING

ANN = 7


async def move(discord, label, channel=CHANNEL):
    """Click a button that works once, and give the refusal, if there is one.

    It waits for that button to go, because other redraws change the text too.
    """

    def offered():
        return discord.buttons(channel).get(label, {}).get("custom_id")

    clicked = offered()
    asked = await discord.click(ANN, label, channel)
    await discord.until(lambda: asked.words or offered() != clicked, channel)
    return asked.words


async def deal_until_a_turn(discord, channel=CHANNEL):
    while "Stand" not in (live := discord.live(channel)):
        assert not await move(discord, "Deal" if "Deal" in live else "No insurance", channel)


async def reach_a_turn(discord, channel=CHANNEL):
    asked = await discord.slash(ANN, "blackjack", channel, bet="5")
    if asked.type == THINKING:  # a busy bot acknowledges first
        await discord.until(lambda: asked.words, channel)
    await discord.until(lambda: discord.bet(ANN, channel) == 5, channel)
    await deal_until_a_turn(discord, channel)
