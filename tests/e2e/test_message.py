"""Where the table's message is, and what happens when Discord will not take it."""

import discord
import pytest

from bot.tables import betting
from tests.e2e.room import text_of, words


async def test_the_command_brings_back_a_table_that_scrolled_away(room, rig):
    rig("T 6", dealer="T 9", then="2")
    await room.deal(room.ann)
    old, hit = room.table, room.button_id("Hit")
    await room.chat(3)
    await room.join(room.bob)
    assert room.table.id == room.channel.last_message.id != old.id
    assert room.table.jump_url in text_of(room.channel.history()[0])
    assert "moved down" in words(await room.click_id(room.ann, hit, old))
    assert "10♠ 6♠ 16" in room.text


async def test_a_table_in_sight_stays_put(room):
    await room.join(room.ann)
    first = room.table
    await room.chat(2)
    assert first.jump_url in words(await room.join(room.bob, 20))
    assert room.table.id == first.id
    assert "Bob has 20 down." in room.text


async def test_a_buried_table_moves_down_once_between_rounds(room, rig):
    rig("T 6", dealer="T 9")
    await room.deal(room.ann)
    first = room.table.id
    await room.chat(8)
    assert room.table.id == first
    await room.click(room.ann, "Stand")
    second = room.table.id
    assert second == room.channel.last_message.id
    assert "loses -100" in room.text
    await room.chat(20)
    assert room.table.id == second


async def test_a_table_buried_while_betting_moves_down(room):
    await room.join(room.ann, 10)
    await room.chat(8)
    assert room.table.id == room.channel.last_message.id


async def test_a_deleted_table_comes_back_when_asked(room):
    await room.join(room.ann, 100)
    await room.table.delete()
    await room.env.settle()
    assert room.tables() == []
    await room.join(room.bob)
    assert "Ann has 100 down." in room.text


@pytest.mark.parametrize("while_away", [False, True])
async def test_a_round_in_play_comes_back_by_itself(room, rig, while_away):
    rig("T 6", dealer="T 9")
    await room.deal(room.ann)
    if while_away:
        del room.env.backend.messages[room.channel.id][room.table.id]
        await room.restart()
    else:
        await room.table.delete()
        await room.env.settle()
    assert "It is Ann's turn" in room.text


async def test_a_thread_has_its_own_table_and_deleting_it_settles_the_hand(room, rig):
    rig("T 6", dealer="T 9")
    await room.join(room.ann, 10)
    parent = room.env.bot.get_channel(room.channel.id)
    created = await parent.create_thread(name="side", type=discord.ChannelType.public_thread)
    (thread,) = room.channel.threads
    await room.ann.slash(thread, "blackjack", bet="100")
    await room.ann.click(room.tables(thread)[0], label="Deal")
    await room.bob.slash(thread, "blackjack", bet="50")
    await created.delete()
    await room.env.settle()
    assert await room.free(room.ann, room.bob) == [890, 1000]
    assert len(room.env.bot.casino.tables()) == 1


async def test_chips_come_back_if_the_first_message_cannot_be_sent(room):
    room.env.inject_error("POST", "/interactions/*", status=400, code=50035, times=2)
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    assert "chips are back" in words(await room.join(room.ann, 100))
    assert await room.free(room.ann) == [1000]
    assert room.env.bot.casino.tables() == []


async def test_a_late_interaction_is_redrawn_through_the_channel(room):
    await room.join(room.ann)
    room.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=2)
    room.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027)
    await room.ann.click(room.table, label="+25")
    assert "Ann has 25 down." in room.text


async def test_an_outage_is_retried_but_not_for_ever(room, rig):
    rig("T 6", dealer="T 9")
    await room.deal(room.ann)
    room.env.inject_error("PATCH", "*", status=503, times=3)
    await room.wait(300 + 6 + 15)
    assert "loses -100" in room.text
    room.env.inject_error("PATCH", "*", status=503, times=None)
    requests = len(room.env.http_requests)
    await room.wait(86_400)
    assert len(room.env.http_requests) - requests == 5


async def test_a_lost_permission_is_named_and_the_round_still_settles(room, rig):
    rig("T 6", dealer="T 9")
    await room.deal(room.ann)
    channel = room.env.bot.get_channel(room.channel.id)
    await channel.set_permissions(channel.guild.me, send_messages=False)
    await room.wait(300)
    assert await room.free(room.ann) == [900]
    assert "Send Messages" in words(await room.join(room.ann, 10))


async def test_a_bug_gives_a_reference_that_is_in_the_log(room, logs, monkeypatch):
    await room.join(room.ann, 100)
    monkeypatch.setattr(betting, "_bet", None)
    answer = words(await room.click(room.ann, "+5"))
    assert logs.pop()["reference"] in answer
    assert await room.free(room.ann) == [900]


async def test_a_table_that_keeps_being_deleted_stops_coming_back(room, rig):
    rig("T 6", dealer="T 9")
    await room.deal(room.ann)
    for _ in range(2):
        await room.table.delete()
        await room.env.settle()
    assert room.tables() == []
    assert "from 5 to 10,000" in words(await room.join(room.ann, "lots"))
    assert "It is Ann's turn" in room.text


async def test_a_click_buries_a_message_that_missed_its_last_edit(room):
    await room.join(room.ann, 100)
    room.env.inject_error("PATCH", "*", status=403, code=50001, times=2)
    await room.wait(600)
    assert "has closed" in words(await room.click(room.ann, "Deal"))
    assert room.tables() == []
