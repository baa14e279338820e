import hashlib
import re

import pytest

from blackjack import Shoe, replay
from blackjack.record import net_chips
from tests.support import messages
from tests.support.room import components_of, text_of, words


async def test_three_friends_play_every_move(room, rig):
    ann, bob, cat = room.ann, room.bob, room.cat
    rig("8 8", "T 6", "A 5", dealer="T 4", then="3 T 9 2 K")
    await room.deal(ann, bob, cat)
    assert "Dealer 10♠ ??" in room.text
    assert "It is Ann's turn" in room.text
    assert room.live == ["Hit", "Stand", "Double", "Split", "Surrender", "Hint", "Join", "More…"]

    await room.click(ann, "Split", "Double")
    assert await room.free(ann) == [700]
    assert "👉 8♠ 9♠ 17 · bet 100" in room.text
    await room.click(ann, "Stand")
    assert room.live == ["Hit", "Stand", "Double", "Surrender", "Hint", "Join", "More…"]
    await room.click(bob, "Surrender")
    await room.click(cat, "Hit")
    assert "Cat A♠ 5♠ 2♠ soft 18 · bet 100" in room.text
    assert room.live == ["Hit", "Stand", "Hint", "Join", "More…"]
    await room.click(cat, "Stand")

    assert "Dealer 10♠ 4♠ K♠ 24 · bust" in room.text
    assert "Ann · +300 · bet 100" in room.text
    assert "↳ 8♠ 3♠ 10♠ 21 · +200\n↳ 8♠ 9♠ 17 · +100\nBob 10♠ 6♠ 16 · -50 · bet 100" in room.text
    assert "Balances: Ann 1,300, Bob 950, Cat 1,100" in room.text
    assert "8♠ 3♠ 10♠ 21 · doubled to 200 · win +200" in text_of(await room.more(ann))
    assert "16 · bet 100 · surrender -50" in text_of(await room.more(bob))
    assert "Deal" in room.live
    assert await room.free(ann, bob, cat) == [1300, 950, 1100]
    (record,) = await room.records()
    assert record["actions"] == ["split", "double", "stand", "surrender", "hit", "stand"]
    assert record["players"] == [str(ann.id), str(bob.id), str(cat.id)]
    assert record["net"] == net_chips(replay(record)) == [300, -50, 100]


async def test_the_next_round_is_one_click_and_each_click_one_request(room, rig):
    rig("T 9", dealer="T 8")
    rig("T 8", dealer="T 8")
    await room.deal(room.ann, bet=20)
    first, requests = room.table.id, len(room.env.http_requests)
    await room.click(room.ann, "Stand")
    assert "19 · +20 · bet 20\nBalance 1,020" in room.text
    await room.click(room.ann, "Deal", "Stand")
    assert "18 · ±0 · bet 20\nBalance 1,020" in room.text
    assert len(room.env.http_requests) - requests == 3
    assert room.table.id == first
    assert len(await room.records()) == 2


async def test_insurance_is_answered_in_any_order(room, rig):
    rig("T 9", "T 9", dealer="A K")
    await room.deal(room.ann, room.bob, bet=5)
    assert room.live == ["Insure", "No insurance", "Hint", "Join", "More…"]
    await room.click(room.bob, "Insure")
    assert await room.free(room.bob) == [992.5]
    assert "Waiting for Ann." in room.text
    assert "already in" in words(await room.click(room.bob, "Insure"))
    assert "no cards in that round" in words(await room.click(room.cat, "Insure"))
    await room.click(room.ann, "No insurance")
    assert "Dealer A♠ K♠ blackjack" in room.text
    assert "Bob 🛡️ 10♠ 9♠ 19 · ±0" in room.text
    assert "loss -5 · Insurance +5 · net ±0" in text_of(await room.more(room.bob))
    assert await room.free(room.ann, room.bob) == [995, 1000]


async def test_a_natural_is_paid_at_once_and_may_bet_again(room, rig):
    rig("T 6", "A K", dealer="T 9")
    await room.deal(room.ann, room.bob, bet=5)
    assert "Bob A♠ K♠ 21 · +7.5" in room.text
    assert await room.free(room.bob) == [1_007.5]
    assert "joined for the next round with 50 down" in words(await room.join(room.bob, 50))
    await room.click(room.ann, "Stand")
    assert "+7.5 · bet 50" in room.text
    assert await room.free(room.ann, room.bob) == [995, 957.5]


async def test_only_the_player_on_turn_may_act(room, rig):
    rig("T 6", "T 7", dealer="T 9")
    await room.deal(room.ann, room.bob)
    before = room.text
    refused = "It was Ann's turn when you clicked, so nothing changed."
    assert words(await room.click(room.bob, "Hit")).startswith(refused)
    assert words(await room.click(room.cat, "Stand")) == refused
    assert room.text == before


async def test_with_no_chips_to_spare_the_paid_moves_are_dead(room, rig):
    rig("8 8", dealer="A 9")
    await room.deal(room.ann, bet="all")
    assert room.live == ["Hit", "Stand", "Surrender", "Hint", "Join", "More…"]
    refused = await room.click_id(room.ann, room.button_id("Double"))
    assert words(refused) == "That needs 1,000 more on the table, and you have 0 left."
    assert "Double needed 1,000 more, and you had 0." in words(await room.click(room.ann, "More…"))


async def test_the_second_of_a_double_click_does_nothing(room, rig):
    rig("2 3", dealer="T 9", then="2 2")
    await room.join(room.ann, 100)
    for label in ("Deal", "Hit", "Stand"):
        twice = room.button_id(label)
        await room.click(room.ann, label)
        before, requests = room.text, len(room.env.http_requests)
        assert "changed nothing" in words(await room.click_id(room.ann, twice))
        assert (room.text, len(room.env.http_requests)) == (before, requests + 1)
    assert [record["actions"] for record in await room.records()] == [["hit", "stand"]]


@pytest.mark.parametrize("custom_id", ["", "hit", "u1:fold::0", "u2:hit::0", "u1:hit::-1"])
async def test_an_unknown_button_gets_an_answer(room, custom_id):
    await room.join(room.ann, 100)
    assert "This is out of date" in words(await room.click_id(room.ann, custom_id))


async def test_deal_is_never_where_hit_or_stand_was(room, rig):
    def place(label):
        rows = [part for part in components_of(room.table) if part["type"] == 1]
        for top, row in enumerate(rows):
            for column, button in enumerate(row["components"]):
                if button["label"] == label:
                    return top, len(rows) - top, column
        raise AssertionError(label)

    rig("T 6", dealer="T 9")
    await room.deal(room.ann)
    playing = [place("Hit"), place("Stand")]
    await room.click(room.ann, "Stand")
    for spot in playing:
        assert all(then != now for then, now in zip(spot, place("Deal"), strict=True))


async def test_each_round_follows_from_the_commitment_shown_before_it(room):
    await room.join(room.ann, 5)
    shown = []
    for _ in range(3):
        shown += re.findall(r"commitment: ([0-9a-f]{64})$", text_of(await room.more(room.bob)))
        assert room.text.lower().endswith(f"round {shown[-1][:8]}")
        await room.click(room.ann, "Deal")
        while "Deal" not in room.live:
            assert shown[-1][:8] not in room.text
            assert shown[-1][:16] in room.button_id("Join")
            await room.click(room.ann, "Stand" if "Stand" in room.live else "No insurance")
    assert len(set(shown)) == 3
    for commitment, record in zip(shown, await room.records(), strict=True):
        proof = record["proof"]
        secret = bytes.fromhex(proof["secret"])
        assert hashlib.sha256(secret).hexdigest() == proof["commitment"] == commitment
        assert int(proof["seeds"][0].removesuffix(":")) in room.env.backend.interactions
        assert proof["secret"] not in repr(room.env.http_requests)
        shoe = Shoe.shuffled(6, secret, proof["seeds"], proof["dealt"])
        for name in record["cards"].split():
            card, shoe = shoe.draw()
            assert str(card) == name


@pytest.mark.table(rules={"preset": "casino"})
async def test_a_face_down_card_is_shown_only_to_its_owner(room, rig):
    rig("T 7H", "9 4H", dealer="T 9H", then="2")
    await room.deal(room.ann, room.bob)
    assert "Ann 10♠ ?? · bet 100" in room.text
    assert room.live == ["Hit", "Stand", "Double", "Split", "Hint", "My cards", "Join", "More…"]
    await room.click(room.ann, "Hit")
    await room.click(room.ann, "Stand")
    assert "♥" not in repr(room.env.http_requests)

    requests = len(room.env.http_requests)
    assert "same value" in words(await room.click(room.bob, "Split"))
    assert len(room.env.http_requests) == requests + 1
    mine = words(await room.click(room.ann, "My cards"))
    assert mine == "Dealer 10♠ ??\nAnn 10♠ 7♥ 2♠ 19 · bet 100"
    assert "no cards" in words(await room.click(room.cat, "My cards"))
    await room.click(room.bob, "Stand")
    assert "Bob 9♠ 4♥ 13" in room.text


async def test_names_stay_text_and_nothing_pings(room, rig):
    rig("T 6", dealer="T 9")
    await room.deal(room.member("@everyone **[a](b)"))
    await room.restart()
    await room.wait(300)
    await room.slash(room.ann, "leaderboard")
    for message in room.channel.history():
        assert "\\@\u200beveryone \\*\\*\\[a\\]\\(b\\)" in messages.raw_text(components_of(message))
    bodies = [
        r.json.get("data", r.json) for r in room.env.http_requests if r.method != "PUT" and r.json
    ]
    assert len(bodies) >= 5
    assert all(body["allowed_mentions"] == {"parse": []} for body in bodies)


async def test_a_bet_on_the_next_round_shows_and_gives_way_to_a_double(room, rig):
    rig("5 6", dealer="T 9", then="T")
    await room.deal(room.ann, bet=400)
    await room.join(room.ann, 400)
    assert "In the next round: Ann (400)" in room.text
    await room.click(room.ann, "Double")
    assert await room.free(room.ann) == [1800]


async def test_chips_freed_at_another_table_bring_double_to_life(room, rig):
    rig("5 6", dealer="T 9")
    other = room.guild.create_text_channel("other")
    await room.ann.slash(other, "blackjack", bet="400")
    await room.deal(room.ann, bet=400)
    assert "Double" not in room.live
    await room.ann.click(await room.more(room.ann, room.tables(other)[0]), label="Leave")
    assert "Double" in room.live
