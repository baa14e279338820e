import pytest

from bot.ui.publishing.publisher import BURIED
from tests.features.preferences.steps import cost, notified, opt_in, pings, stored_timers

pytestmark = pytest.mark.table(guild={"look": "text"})
together = pytest.mark.table(guild={"look": "text", "pace": "together"})


async def test_a_slow_player_is_pinged_once_and_it_goes_when_they_move(room, rig):
    await opt_in(room, room.ann, room.bob)
    rig("2 3", "T 9", dealer="T 7", then="4")
    await room.deal(room.ann, room.bob)
    await room.wait(3)
    assert pings(room) == []
    await room.wait(5)
    (ping,) = pings(room)
    link = f"https://discord.com/channels/{room.guild.id}/{room.channel.id}/{room.table.id}"
    assert ping.content == f"<@{room.ann.id}>, it is your turn. [Go to the table]({link})"
    assert room.env.http_requests[-1].json["allowed_mentions"] == {
        "parse": [],
        "users": [room.ann.id],
    }
    (timer,) = await stored_timers(room.database)
    assert str(room.ann.id) not in repr(timer)
    await room.click(room.ann, "Hit")
    assert pings(room) == []
    await room.wait(20)
    assert cost(room) == (1, 1)
    await room.click(room.ann, "Stand")
    await room.wait(8)
    assert notified(room) == [[room.bob.id]]
    await room.click(room.bob, "Stand")
    assert (pings(room), await stored_timers(room.database)) == ([], [])


async def test_each_move_starts_the_wait_again_and_each_round_has_its_ping(room, rig):
    await opt_in(room, room.ann)
    for number in range(2):
        rig("2 2", dealer="T 7", then="2 2 2")
        await room.deal(room.ann)
        for _ in range(3):
            await room.wait(3)
            await room.click(room.ann, "Hit")
        assert cost(room) == (number, number)
        await room.wait(8)
        assert notified(room) == [[room.ann.id]]
        await room.click(room.ann, "Stand")


async def test_only_those_who_asked_are_pinged(room, rig):
    rig("2 3", dealer="T 7", then="4")
    await room.deal(room.ann)
    await room.wait(20)
    await opt_in(room, room.bob)
    await room.click(room.ann, "Hit")
    await room.wait(100)
    assert cost(room) == (0, 0)


async def test_a_member_who_asks_during_their_turn_is_pinged(room, rig):
    rig("T 8", dealer="T 7")
    await room.deal(room.ann)
    await opt_in(room, room.ann)
    await room.wait(8)
    assert notified(room) == [[room.ann.id]]


async def test_insurance_and_the_turn_after_it_each_have_a_ping(room, rig):
    await opt_in(room, room.ann, room.bob)
    rig("T 8", "T 9", dealer="A 7")
    await room.deal(room.ann, room.bob)
    await room.wait(3)
    await room.click(room.bob, "No insurance")
    await room.wait(5)
    assert notified(room) == [[room.ann.id]]
    assert "do you want insurance?" in pings(room)[0].content
    await room.click(room.ann, "No insurance")
    assert pings(room) == []
    await room.wait(8)
    assert "it is your turn" in pings(room)[0].content


@together
async def test_seven_who_wait_together_cost_one_message(room, rig):
    players = [room.member(f"Player{number}") for number in range(7)]
    await opt_in(room, *players)
    rig(*["T 8"] * 7, dealer="9 8")
    await room.deal(*players)
    await room.wait(8)
    for player in players:
        assert notified(room) == [[each.id for each in players]]
        await room.click(player, "Stand")
    assert (pings(room), cost(room)) == ([], (1, 1))


@together
async def test_each_seat_has_its_own_wait_and_a_tables_pings_keep_apart(room, rig):
    await opt_in(room, room.ann, room.bob, room.cat)
    rig("T 8", "2 3", "2 3", dealer="T 7", then="4 4")
    await room.deal(room.ann, room.bob, room.cat)
    for player in (room.bob, room.cat):
        await room.wait(1.5)
        await room.click(player, "Hit")
    await room.wait(5)
    assert notified(room) == [[room.ann.id]]
    await room.wait(8)
    assert notified(room) == [[room.ann.id], [room.bob.id, room.cat.id]]
    await room.click(room.ann, "Stand")
    assert notified(room) == [[room.bob.id, room.cat.id]]


async def test_it_goes_at_a_timeout_and_when_the_table_closes(room, rig):
    await opt_in(room, room.ann, room.bob)
    rig("T 8", "T 9", dealer="T 7")
    await room.deal(room.ann, room.bob)
    await room.wait(30)
    assert (pings(room), cost(room)) == ([], (1, 1))
    await room.wait(8)
    assert notified(room) == [[room.bob.id]]
    await room.env.bot.registry.at(room.channel.id).close()
    await room.env.settle()
    assert pings(room) == []


@pytest.mark.table(guild={"look": "text"}, turn_seconds=10)
async def test_a_short_turn_is_pinged_halfway(room, rig):
    await opt_in(room, room.ann)
    rig("T 8", "T 9", dealer="T 7")
    await room.deal(room.ann, room.bob)
    await room.wait(5)
    assert notified(room) == [[room.ann.id]]


async def test_a_private_table_has_none(room, rig):
    rig("T 8", dealer="T 7")
    shown = (await room.slash(room.ann, "blackjack", private=True, bet="5")).response
    await room.ann.click(shown, label="Deal")
    await opt_in(room, room.ann)
    await room.wait(60)
    assert room.env.bot.registry.private(room.guild.id, room.ann.id).in_play
    assert cost(room) == (0, 0)


async def test_a_ping_does_not_bury_the_table(room, rig):
    await opt_in(room, room.ann)
    rig("T 8", dealer="T 7")
    await room.deal(room.ann)
    first = room.table.id
    await room.chat(BURIED - 1)
    await room.wait(8)
    assert (len(pings(room)), room.table.id) == (1, first)
    await room.cat.send(room.channel, f"<@{room.ann.id}> a member's mention still counts")
    assert room.table.id != first
