import pytest

from tests.support.room import words

pytestmark = pytest.mark.table(guild={"look": "text"})


async def deal(room, *players):
    await room.slash(players[0], "blackjack", pace="together")
    await room.deal(*players)


async def test_each_seat_has_its_own_count_of_decisions(room, rig):
    rig("2 3", "4 5", dealer="T 7", then="6 7 T")
    await deal(room, room.ann, room.bob)
    assert "Still deciding: Ann, Bob." in room.text
    hit = room.button_id("Hit")
    for player in (room.bob, room.ann):
        await room.click_id(player, hit)
        assert "changed nothing" in words(await room.click_id(player, hit))
    assert "Ann 2♠ 3♠ 7♠ 12" in room.text
    assert "Bob 4♠ 5♠ 6♠ 15" in room.text
    await room.click(room.bob, "Stand")
    assert "Still deciding: Ann." in room.text
    assert "already finished" in words(await room.click(room.bob, "Hit"))
    assert "no cards" in words(await room.click(room.cat, "Hit"))
    await room.restart()
    await room.click(room.ann, "Hit")
    (record,) = await room.records()
    assert (record["version"], record["seats"]) == (2, [1, 0, 1, 0])
    assert record["net"] == [-100, -100]


async def test_a_shared_button_refuses_the_others_with_the_reason(room, rig):
    rig("8 8", "T 6", dealer="T 7")
    await deal(room, room.ann, room.bob)
    assert "Split" in room.live
    assert "same value" in words(await room.click(room.bob, "Split"))
    assert "Split: You can only split" in words(await room.click(room.bob, "More…"))
    await room.click(room.ann, "Stand")
    assert "Split" not in room.live


async def test_each_seat_has_its_own_clock(room, rig):
    rig("2 3", "4 5", "T 9", dealer="T 7", then="6")
    await deal(room, room.ann, room.bob, room.cat)
    await room.wait(20)
    await room.click(room.bob, "Hit")
    await room.wait(5)
    await room.click(room.cat, "Stand")
    assert "Ann's ends first" in room.text
    await room.wait(5)
    assert "Ann ran out of time, and was stood" in room.text
    assert "Still deciding: Bob." in room.text
    await room.wait(19)
    assert await room.records() == []
    await room.wait(1)
    assert (await room.records())[0]["seats"] == [1, 2, 0, 1]


async def test_a_click_out_of_turn_offers_to_switch_from_the_next_round(room, rig):
    for _ in range(2):
        rig("T 9", "T 8", dealer="T 7")
    await room.deal(room.ann, room.bob)
    assert "More… can let everyone play at once." in room.text
    offer = (await room.click(room.bob, "Stand")).response
    assert "at once" in words(await room.bob.click(offer, label="Play together next round"))
    assert "It is Ann's turn" in room.text
    assert "at once" not in room.text
    await room.click(room.ann, "Stand")
    await room.click(room.bob, "Stand")
    assert "Playing together" in room.text
    await room.click(room.ann, "Deal")
    await room.click(room.bob, "Deal", "Stand")
    assert "Still deciding: Ann." in room.text


@pytest.mark.table(guild={"look": "text", "pace": "together"})
async def test_the_opener_chooses_the_pace_and_a_newcomer_does_not(room):
    await room.join(room.ann)
    assert "Playing together" in room.text
    assert "already open" in words(await room.slash(room.bob, "blackjack", pace="turns"))
    assert "Playing together" in room.text
    await room.slash(room.ann, "blackjack", pace="turns")
    assert "Playing together" not in room.text


@pytest.mark.table(guild={"look": "text"}, rules={"preset": "casino"})
async def test_face_down_cards_stay_secret(room, rig):
    rig("8 8H", "T 6H", dealer="T 7", then="2")
    await deal(room, room.ann, room.bob)
    await room.click(room.ann, "Stand")
    assert "Split" in room.live  # or it would show that Bob holds no pair
    await room.click(room.bob, "Hit")
    assert "♥" not in repr(room.env.http_requests)


async def test_a_restored_table_that_is_seen_before_its_redraw_gives_a_whole_turn(room, rig):
    rig("T 6", "T 7", dealer="T 7")
    await deal(room, room.ann, room.bob)
    registry = room.env.bot.registry
    registry.at(room.channel.id).stop_clock()
    await room.wait(100)
    ((table, _),), _ = await registry.restore()
    stored = table.view()
    with room.env.time_context():
        table.seen(stored)
    await room.wait(20)
    async with table.lock:  # after any timeout that is being committed
        assert table.in_play
    assert table.view().deadline >= stored.deadline + 100
