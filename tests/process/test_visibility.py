"""Who sees an answer or a table, whether Discord is slow, odd, or keeps the bot out."""

import asyncio
import sqlite3
from contextlib import closing

from tests.process.playing import ANN
from tests.support.loopback.rest import THINKING
from tests.support.loopback.world import CHANNEL, text_of

BOB, VOICE, PRIVATE_THREAD = 8, 2, 12


def public(discord, channel=CHANNEL):
    return [text_of(message) for message in discord.channels[channel].messages.values()]


async def late(discord, host, name, **options):
    """A command that waits for the database until it has had to be acknowledged."""
    with closing(sqlite3.connect(host.folder / "upcard.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        asked = await discord.slash(ANN, name, **options)
    assert asked.type == THINKING
    return asked


async def test_lateness_does_not_change_who_sees_an_answer(discord, host, start_bot):
    await start_bot()
    asked = await late(discord, host, "leaderboard")
    await discord.until(lambda: "Highest balance" in "".join(public(discord)))
    assert asked.private == []

    asked = await late(discord, host, "give", member=BOB, amount="25")
    await discord.until(lambda: len(public(discord)) == 2 and not asked.private)
    assert public(discord)[1] == "user7 gave user8 25 chips."

    asked = await late(discord, host, "give", member=BOB, amount="lots")
    await discord.until(lambda: "cannot be read" in asked.words)
    assert len(public(discord)) == 2


async def test_a_table_that_discord_made_private_is_posted_in_the_channel(discord, start_bot):
    await start_bot()
    discord.channels[CHANNEL].answers_are_private = True
    asked = await discord.slash(ANN, "blackjack", bet="10")
    await discord.until(lambda: discord.bet(ANN) == 10)
    await discord.until(lambda: asked.words.startswith("You put 10 down"))


async def test_places_that_the_bot_cannot_reach_are_refused_with_the_cause(discord, start_bot):
    await start_bot()
    voice = await discord.add_channel(kind=VOICE)
    outside, inside = [
        await discord.add_channel(parent=CHANNEL, kind=PRIVATE_THREAD, heard=heard)
        for heard in (False, True)
    ]
    await discord.permit(voice, connect=False)
    for thread in (outside, inside):
        await discord.permit(thread, heard=False, manage_threads=False)
    assert "Connect" in (await answer(discord, voice)).words
    assert "Mention it here" in (await answer(discord, outside)).words
    for place, cause in ((voice, "Lacks Connect"), (outside, "Mention it here")):
        checked = await discord.slash(ANN, "casino check", place, admin=True)
        await discord.until(lambda checked=checked: checked.words, place)
        assert cause in checked.words
    await answer(discord, inside)
    assert [bool(discord.table(each)) for each in (voice, outside, inside)] == [False, False, True]


async def answer(discord, channel):
    asked = await discord.slash(ANN, "blackjack", channel)
    await discord.until(lambda: asked.words or discord.table(channel), channel)
    return asked


async def test_a_member_who_floods_slow_commands_is_the_only_one_refused(discord, host, start_bot):
    await start_bot()
    with closing(sqlite3.connect(host.folder / "upcard.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        asking = [discord.slash(user, "leaderboard") for user in (ANN, ANN, ANN, ANN, BOB)]
        asked = await asyncio.gather(*asking)
    assert ["still working" in each.words for each in asked] == [False, False, True, True, False]
    await discord.until(lambda: sum("Highest balance" in words for words in public(discord)) == 3)
