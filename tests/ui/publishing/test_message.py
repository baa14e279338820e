"""Where the table's message is, and what happens when Discord will not take it."""

import discord
import pytest

from bot.tables import betting
from bot.tables.clocks import UNSEEN_SECONDS
from bot.ui.publishing.publisher import (
    MOST_FAILURES,
    MOVE_AGAIN_SECONDS,
    MOVE_SECONDS,
    RETRY_SECONDS,
)
from tests.support.room import text_of, words


async def test_the_command_brings_back_a_table_that_scrolled_away(room, rig):
    rig("T 6", dealer="T 9", then="2")
    await room.deal(room.ann)
    old = room.table
    await room.chat(3)
    await room.join(room.ann)
    assert room.table.id == room.channel.last_message.id != old.id
    assert room.table.jump_url in text_of(room.channel.history()[0])
    await room.wait(30)
    hit = room.button_id("Hit")
    assert "moved down" in words(await room.click_id(room.ann, hit, old))
    assert "10♠ 6♠ 16" in room.text


async def test_a_table_in_sight_stays_put(room):
    await room.join(room.ann)
    first = room.table
    await room.chat(2)
    assert first.jump_url in words(await room.join(room.bob, 20))
    assert room.table.id == first.id
    assert "Bob · bet 20\n" in room.text


async def test_a_buried_table_moves_down_once_between_rounds(room, rig):
    rig("T 6", dealer="T 9")
    await room.deal(room.ann)
    await room.click(room.ann, "Stand")
    await room.chat(8)
    second = room.table.id
    assert second == room.channel.last_message.id
    assert " · -100 · " in room.text
    await room.chat(20)
    assert room.table.id == second


async def test_a_table_buried_mid_round_moves_down_sparingly_and_loses_no_click(room, rig):
    rig("2 3", dealer="T 9", then="2 2")
    await room.deal(room.ann)
    old, hit = room.table, room.button_id("Hit")
    await room.chat(8)
    second = room.table.id
    assert second == room.channel.last_message.id != old.id
    await room.click_id(room.ann, hit, old)
    assert "2♠ 3♠ 2♠ 7" in room.text
    await room.chat(9)
    assert room.table.id == second
    await room.wait(MOVE_SECONDS)
    await room.chat(1)
    third = room.table.id
    assert third == room.channel.last_message.id
    await room.wait(MOVE_AGAIN_SECONDS - 1)
    await room.chat(9)
    assert room.table.id == third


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
    assert "Ann · bet 100\n" in room.text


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
    assert len(room.env.bot.registry.tables()) == 1


async def test_chips_come_back_if_the_first_message_cannot_be_sent(room):
    room.env.inject_error("POST", "/interactions/*", status=400, code=50035, times=2)
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    assert "bet is back" in words(await room.join(room.ann, 100))
    assert await room.free(room.ann) == [1000]
    assert room.env.bot.registry.tables() == []


async def test_a_late_interaction_is_redrawn_through_the_channel(room):
    await room.join(room.ann)
    room.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=2)
    room.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027)
    await room.ann.click(room.table, label="+25")
    assert "Ann · bet 30\n" in room.text


async def test_an_outage_is_retried_but_not_for_ever(room, rig):
    rig("T 6", dealer="T 9")
    await room.deal(room.ann)
    room.env.inject_error("PATCH", "*", status=503, times=3)
    await room.wait(300 + 6 + 15)
    assert " · -100 · " in room.text
    room.env.inject_error("PATCH", "*", status=503, times=None)
    requests = len(room.env.http_requests)
    await room.wait(86_400)
    assert len(room.env.http_requests) - requests == 1 + len(RETRY_SECONDS)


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


async def test_a_table_over_an_hour_old_is_posted_afresh_when_edits_run_out(room, rig):
    rig("T 6", dealer="T 9")
    await room.join(room.ann, 100)
    old = room.table.id
    for _ in range(7):
        await room.wait(590)
        await room.click(room.bob, "+5", "Leave")
    await room.click(room.ann, "Deal")
    room.env.inject_error("PATCH", "*", status=429, code=30046, times=2)
    await room.wait(300)
    assert room.table.id != old
    assert " · -100 · " in room.text


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (503, 0)])
async def test_unseen_turns_wait_once_for_the_limit_and_then_stand(room, rig, status, code):
    rig("T 6", "T 9", "T 8", dealer="T 7")
    await room.deal(room.ann, room.bob, room.cat)
    room.env.inject_error("PATCH", "*", status=status, code=code, times=None)
    await room.wait(30)  # Ann saw her turn. Bob's is never shown.
    requests = len(room.env.http_requests)
    await room.wait(UNSEEN_SECONDS - 2)
    assert room.env.bot.registry.at(room.channel.id).view().decision == 1
    await room.wait(2 + 30)
    assert await room.free(room.ann, room.bob, room.cat) == [900, 1100, 1100]
    await room.wait(86_400)
    changes = 3  # two more turns, and the closing
    retries = len(RETRY_SECONDS) if status == 503 else 0
    assert len(room.env.http_requests) - requests == changes + retries


async def test_an_outage_that_ends_late_still_gives_a_full_turn(room, rig):
    rig("T 6", "T 9", dealer="T 7")
    await room.deal(room.ann, room.bob)
    # The token's edit, the channel's, and every retry but the last.
    room.env.inject_error("PATCH", "*", status=503, times=1 + len(RETRY_SECONDS))
    await room.wait(30 + sum(RETRY_SECONDS) - 1)
    assert "It is Ann's turn" in room.text
    await room.wait(1 + 28)
    assert "It is Bob's turn" in room.text
    await room.wait(3)
    assert " · +100 · " in room.text


async def test_changes_to_a_channel_wake_a_refused_table_only_so_often(room):
    await room.join(room.ann, 100)
    room.env.inject_error("PATCH", "*/messages/*", status=403, code=50001, times=None)
    await room.join(room.bob, 100)
    for number in range(MOST_FAILURES + 5):
        await room.env.bot.get_channel(room.channel.id).edit(topic=str(number))
        await room.wait(1)
    through_channel = f"/channels/{room.channel.id}/messages/"
    assert sum(through_channel in r.path for r in room.env.http_requests) == MOST_FAILURES


async def test_a_discord_that_fails_every_other_edit_is_not_asked_for_ever(room):
    await room.join(room.ann, 100)
    room.env.inject_error("PATCH", "*", status=503, times=2)
    await room.join(room.bob, 100)
    requests = len(room.env.http_requests)
    for _ in range(40):
        await room.wait(10)
        room.env.inject_error("PATCH", "*", status=503)
    assert "Bob · bet 100\n" in room.text
    assert len(room.env.http_requests) - requests <= MOST_FAILURES
