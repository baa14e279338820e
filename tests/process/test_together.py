"""Races that only the real process shows: at a table played together, and at a private one."""

import asyncio
import copy
import itertools
import re

import pytest

from blackjack import Action
from blackjack.round import Phase
from bot.ui.publishing.publisher import BURIED
from tests.process.stage import ANN, BOB, staged, until
from tests.support import messages
from tests.support.loopback.faults import EDITS
from tests.support.loopback.rest import ACKNOWLEDGE
from tests.support.loopback.world import text_of

SEVEN = range(ANN, ANN + 7)


@pytest.fixture
async def stage(discord, host):
    async with staged(discord, host, UPCARD_LOOK="text") as made:
        yield made


async def click_each(table, users, label):
    """One after another, each once the last is on show."""
    for user in users:
        before = table.text
        asked = await table.send(label, user)
        await table.until(lambda before=before, asked=asked: asked.words or table.text != before)
        assert not asked.words
        await table.shows_newest()


async def deal_together(table, users):
    """Until every one of them has a first move to make. Gives that round."""
    for user in users:
        await table.discord.slash(user, "blackjack", table.id, bet="10", pace="together")
        await table.until(lambda user=user: table.bet(user) == 10)
    while True:
        if (play := (await table.stored()).in_play) is None:
            await click_each(table, users, "Deal")
            continue
        waiting = [play.members[seat].user_id for seat in play.round.waiting_for]
        if play.round.phase is Phase.INSURANCE:
            await click_each(table, waiting, "No insurance")
        elif len(waiting) < len(users):
            await click_each(table, waiting, "Stand")
        else:
            table.round_id = (await table.stored()).round_id
            return play.round


async def moves_made(table, count):
    async def made():
        state = (await table.stored()).play.round
        return len(state.moves) >= count and state

    return await until(made)


async def test_seven_who_double_tap_one_drawing_of_hit_get_one_card_each(discord, stage):
    table, edits, released = await stage.table(), [], asyncio.Event()
    await deal_together(table, SEVEN)
    await table.catch_up()
    message = discord.table(table.id)
    discord.watchers.append(lambda _, shown: edits.append(1) if shown is message else None)

    # The first edit stays in flight for the whole burst, however slow this machine is.
    table.fail(*EDITS, tables_only=True, wait=released)
    taps = {user: [table.send("Hit", user), table.send("Hit", user)] for user in SEVEN}
    await moves_made(table, 7)
    released.set()
    answers = {user: await asyncio.gather(*pair) for user, pair in taps.items()}
    await table.until(
        lambda: all(first.words or second.words for first, second in answers.values())
    )
    await table.shows_newest()

    state = (await table.stored()).play.round
    assert sorted(state.movers) == list(range(7))
    assert [len(seat.hands[0].cards) for seat in state.seats] == [3] * 7
    for pair in answers.values():
        accepted, refused = sorted(asked.words for asked in pair)
        assert accepted == ""
        assert "already moved on" in refused
    assert 1 <= len(edits) <= 3


async def test_a_click_on_the_new_buttons_straight_after_a_deal_or_move_does_nothing(discord, host):
    async with staged(discord, host, UPCARD_LOOK="text", UPCARD_DOUBLE_TAP_MS=None) as stage:
        table = await stage.table()
        await table.open()
        now = (await discord.slash(ANN, "balance", table.id)).milliseconds

        async def carried_out(label, at, user=ANN):
            before = table.text
            asked = await discord.click(user, label, table.id, at=at)
            await table.until(lambda: asked.words or table.text != before)
            assert not asked.words

        async def ignored(label, at):
            before = await table.stored()
            asked = await discord.click(ANN, label, table.id, at=at)
            await table.catch_up()
            assert (asked.type, asked.words) == (ACKNOWLEDGE, "")
            assert await table.stored() == before

        def next_label():
            return next(n for n in ("Deal", "No insurance", "Stand") if n in discord.live(table.id))

        # Each first half comes just as the guard on the one before it ends.
        for at in itertools.count(now, 600):
            await carried_out(label := next_label(), at)
            await ignored(next_label(), at + 150)
            await ignored(next_label(), at + 599)
            if label == "Stand":
                break
        await ignored("+25", at + 150)
        await carried_out("+25", at + 151, BOB)
        await carried_out("+5", at + 600)
        await carried_out("+5", at + 601)
        assert [player.bet for player in (await table.stored()).players] == [20, 25]


async def test_a_table_buried_mid_round_moves_down_and_loses_no_click(discord, stage):
    table, released = await stage.table(), asyncio.Event()
    first, second, third = users = SEVEN[:3]
    await deal_together(table, users)
    await table.knows_its_message()
    old = discord.table(table.id)
    under_a_thumb = copy.deepcopy(old)

    async def stand(user, message):
        drawn = under_a_thumb if message is old else message
        custom_id = messages.buttons(drawn["components"])["Stand"]["custom_id"]
        return await discord.press(user, custom_id, table.id, message=message)

    # The new message is on show, and Discord has yet to tell the bot so.
    table.fail("channel_send", afterwards=True, wait=released)
    for _ in range(BURIED):
        await discord.say(99, channel=table.id)
    await table.until(lambda: discord.table(table.id) is not old)
    new = discord.table(table.id)
    assert table.channel.last_message_id == new["id"]
    clicks = [await stand(first, old), await stand(second, new)]
    await moves_made(table, 2)
    released.set()
    await table.until(lambda: "moved down the channel" in text_of(old))
    clicks.append(await stand(third, old))
    await table.settles()
    await table.check()

    play = (await table.stored()).play
    assert (play.round.moves, play.stood) == ((Action.STAND,) * 3, ())
    assert [asked.words for asked in clicks] == [""] * 3
    assert discord.table(table.id) is new


async def test_a_private_table_is_shown_again_after_its_token_dies_and_after_a_kill(
    discord, host, stage
):
    table = await stage.table()
    elsewhere = await discord.add_channel(table.channel.guild)

    async def show(channel, **options):
        asked = await discord.slash(ANN, "blackjack", channel, private=True, **options)
        return await discord.until(lambda: next(filter(text_of, asked.private), None), channel)

    async def click(message, label):
        channel, before = int(message["channel_id"]), text_of(message)
        asked = await discord.click(ANN, label, channel, message=message)
        await discord.until(lambda: asked.words or text_of(message) != before, channel)
        assert not asked.words

    def hand(message):
        cards = re.findall(r"(?:10|[2-9AJQK])[♠♥♦♣]", text_of(message))
        return cards, messages.buttons(message["components"])["Stand"]["custom_id"]

    first = await show(table.id, bet="10")
    while "Stand" not in (live := messages.live(first["components"])):
        await click(first, "Deal" if "Deal" in live else "No insurance")
    dealt = hand(first)
    assert len(dealt[0]) == 3

    table.channel.token_seconds = 0
    second = await show(elsewhere)
    assert hand(second) == dealt
    await table.until(lambda: table.channel.counts[50027])  # it tried to retire the first copy

    stage.bot.kill()
    await discord.gateway.until(lambda: not discord.gateway.connected())
    await host.start("run", UPCARD_LOOK="text")
    await discord.gateway.until(discord.gateway.connected)
    third = await show(elsewhere)
    assert hand(third) == dealt
    await click(second, "Stand")  # a copy from before the kill plays on too
    assert "Deal" in messages.live(second["components"])
    await discord.until(lambda: not messages.live(third["components"]), elsewhere)

    assert (await table.records())[-1]["round"] in dealt[1]
    assert not table.channel.messages
    assert not discord.channels[elsewhere].messages
    await table.check()
