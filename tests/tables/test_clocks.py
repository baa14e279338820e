from bot.store.db.database import StoreUnavailable
from tests.support.room import text_of, words


async def test_an_idle_seat_stands_and_the_next_gets_a_full_turn(room, rig):
    rig("T 6", "T T", dealer="T 9")
    await room.deal(room.ann, room.bob)
    requests = len(room.env.http_requests)
    await room.wait(29)
    assert len(room.env.http_requests) == requests
    await room.wait(1)
    assert "It is Bob's turn" in room.text
    await room.wait(29)
    assert "It is Bob's turn" in room.text
    await room.wait(1)
    assert await room.free(room.ann, room.bob) == [900, 1100]
    assert (await room.records())[0]["actions"] == ["stand", "stand"]


async def test_unanswered_insurance_is_declined_on_one_clock(room, rig):
    rig("T 6", "T T", dealer="A 9")
    await room.deal(room.ann, room.bob)
    await room.wait(20)
    await room.click(room.bob, "Insure")
    await room.wait(10)
    assert "It is Ann's turn" in room.text
    await room.wait(60)
    assert (await room.records())[0]["actions"] == ["decline", "insure", "stand", "stand"]


async def test_a_lone_player_has_five_minutes(room, rig):
    rig("T 6", dealer="T 9")
    await room.deal(room.ann)
    await room.wait(299)
    assert "It is Ann's turn" in room.text
    await room.wait(1)
    assert " · -100 · " in room.text


async def test_a_newcomer_cuts_that_to_30_seconds(room, rig):
    rig("T 6", dealer="T 9")
    await room.deal(room.ann)
    await room.wait(100)
    await room.join(room.bob)
    await room.wait(29)
    await room.join(room.cat)
    assert "It is Ann's turn" in room.text
    await room.wait(1)
    assert " · -100 · " in room.text


async def test_an_idle_table_closes_and_returns_its_bets(room):
    await room.join(room.ann, 100)
    deal = room.button_id("Deal")
    await room.wait(599)
    assert await room.free(room.ann) == [900]
    await room.wait(1)
    assert await room.free(room.ann) == [1000]
    closed = room.channel.last_message
    assert "has closed" in text_of(closed)
    assert "has closed" in words(await room.click_id(room.ann, deal, closed))
    await room.join(room.ann, 5)
    assert room.table.id != closed.id


async def test_leaving_the_server_is_no_way_out_of_a_bad_hand(room, rig):
    rig("T 6", dealer="T 9")
    await room.deal(room.ann)
    room.guild.remove_member(room.ann)
    await room.wait(900)
    assert await room.free(room.ann) == [900]


async def test_a_click_turned_away_as_busy_does_not_cost_the_turn(room, rig):
    rig("T 6", "T 7", dealer="T 9")
    await room.deal(room.ann, room.bob)
    room.env.bot.answerer.at_work += 500
    await room.click(room.ann, "Hit")
    room.env.bot.answerer.at_work -= 500
    await room.wait(31)
    assert "Ann's turn" in room.text
    await room.wait(31)
    assert "Bob's turn" in room.text


async def test_a_turn_starts_again_after_the_database_was_down(room, rig, monkeypatch):
    async def down(*_):
        raise StoreUnavailable("down")

    rig("T 6", "T 7", dealer="T 9")
    await room.deal(room.ann, room.bob)
    with monkeypatch.context() as outage:
        outage.setattr(room.database, "write_together", down)
        await room.wait(100)
    await room.wait(25)
    assert "Ann's turn" in room.text
    await room.wait(15)
    assert "Bob's turn" in room.text
