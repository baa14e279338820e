"""Nobody holds up the rest, and a thumb cannot cost chips."""

import pytest

from bot.ui.table.double_taps import DoubleTaps
from tests.support.room import words

pytestmark = pytest.mark.table(guild={"look": "text"})


async def choose(room, who, label):
    return words(await who.click((await room.click(who, "More…")).response, label=label))


async def test_whoever_times_out_is_stood_on_every_hand_and_sits_out_until_they_click(room, rig):
    rig("8 8", "T 9", dealer="T 7", then="3 4")
    rig("T 9", dealer="T 7")
    await room.deal(room.ann, room.bob)
    await room.click(room.ann, "Split")
    await room.wait(30)
    assert "Ann ran out of time, and was stood.\nIt is Bob's turn" in room.text
    await room.click(room.bob, "Stand")
    assert "Ann ran out of time" in room.text
    await room.click(room.bob, "Deal")
    assert "It is Bob's turn" in room.text
    assert "Ann timed out, and sits out until they play again" in room.text
    await room.click(room.ann, "Join")
    await room.click(room.bob, "Stand", "Deal")
    assert "+100 · ✅ 100" in room.text


async def test_a_move_ends_the_sitting_out_of_a_missed_insurance_offer(room, rig):
    rig("T 9", "T 8", dealer="A 7")
    await room.deal(room.ann, room.bob)
    await room.click(room.bob, "No insurance")
    await room.wait(30)
    assert "Ann timed out" in room.text
    await room.click(room.ann, "Stand")
    assert "timed out" not in room.text


async def test_one_who_misses_the_deal_is_told_and_a_late_deal_takes_a_seat(room, rig):
    rig("T 9", dealer="T 7")
    await room.join(room.ann, 100)
    await room.join(room.bob, 50)
    deal = room.button_id("Deal")
    await room.click(room.ann, "Deal")
    await room.wait(20)
    assert "Bob missed the deal, sits out, and has their 50 back" in room.text
    assert "changed nothing" in words(await room.click_id(room.ann, deal))
    for player in (room.bob, room.cat):
        assert "joined for the next round" in words(await room.click_id(player, deal))
    assert "In the next round: Bob, Cat" in room.text
    await room.click(room.ann, "Stand")
    assert "✅" not in room.text
    assert "Bob · bet 50\n" in room.text
    assert await room.free(room.bob, room.cat) == [1_000, 1_000]


async def test_one_who_missed_the_deal_can_read_why_until_they_play_again(room, rig):
    for _ in range(2):
        rig("T 9", dealer="T 7")
    await room.join(room.bob, 50)
    await room.join(room.cat)
    await room.deal(room.ann)
    await room.wait(20)
    await room.click(room.ann, "Stand", "Deal", "Stand")
    await room.restart()
    assert "Bob · missed the deal, 50 returned · bet 50\nCat · missed the deal · bet 5" in room.text
    await room.click(room.bob, "+5")
    assert "Bob · bet 55\n" in room.text


@pytest.mark.parametrize(
    ("label", "shown"),
    [("Sit out", "Ann sits out."), ("Leave after this hand", "Ann leaves after this hand.")],
)
async def test_a_player_can_sit_out_or_leave_mid_hand_and_still_finish_it(room, rig, label, shown):
    rig("5 6", "T 8", dealer="T 7", then="9")
    rig("T 9", dealer="T 7")
    await room.deal(room.ann, room.bob)
    await room.join(room.ann, 50)
    await choose(room, room.ann, label)
    assert shown in room.text
    await room.click(room.ann, "Double")
    await room.click(room.bob, "Stand", "Deal")
    assert "It is Bob's turn" in room.text
    assert await room.free(room.ann) == [1_200]


async def test_sitting_out_between_rounds_deals_to_those_who_are_ready(room, rig):
    rig("T 9", dealer="T 7")
    await room.join(room.ann, 100)
    await room.join(room.bob, 50)
    await room.click(room.ann, "Deal")
    await choose(room, room.bob, "Sit out")
    assert "It is Ann's turn" in room.text
    assert await room.free(room.bob) == [1_000]


@pytest.mark.parametrize("how", ["command", "deal"])
async def test_someone_who_cannot_pay_for_insurance_is_not_asked(room, rig, how):
    rig("T 9", "T 8", dealer="A 7")
    await room.join(room.ann, 100)
    if how == "command":
        await room.join(room.bob, 700)
    else:  # the Deal itself stakes their last chips
        await room.slash(room.admin(), "casino chips", action="set", member=room.bob, amount="6")
        await room.join(room.bob)
    await room.click(room.ann, "Deal")
    await room.click(room.bob, "Deal")
    assert "Waiting for Ann." in room.text
    await room.click(room.ann, "No insurance", "Stand")
    await room.click(room.bob, "Stand")
    assert "Decisions 1" in words(await room.slash(room.bob, "stats"))


async def test_the_table_shows_a_newcomers_balance_and_their_bet(room, rig):
    rig("T 9", dealer="T 7")
    await room.join(room.ann, 25)
    assert "Ann · bet 25\n" in room.text
    assert "Balance 1,000" in room.text
    await room.click(room.ann, "Deal", "Stand")
    assert "+25 · bet 25\n" in room.text


@pytest.mark.parametrize(
    ("hand", "dealer", "first", "second"),
    [
        ("T 9", "T 7", ["Deal", "Stand"], "+25"),
        ("A K", "T 7", ["Deal"], "Deal"),
        ("5 6", "A 7", ["Deal", "No insurance"], "Double"),
        ("T T", "A 7", ["Deal", "Insure"], "Hit"),
        ("8 8", "T 7", ["Deal", "Split", "Stand"], "Stand"),
        ("T 2", "T 7", ["Deal", "Hit"], "Hit"),
    ],
)
async def test_the_second_of_a_double_tap_does_nothing(room, rig, hand, dealer, first, second):
    room.env.bot.double_taps = DoubleTaps(600)
    rig(hand, dealer=dealer, then="8 3 2")
    await room.join(room.ann, 50)
    for label in first:
        await room.wait(1)
        await room.click(room.ann, label)
    before = room.text
    await room.wait(0.5)
    await room.click(room.ann, second)
    assert room.text == before
    await room.wait(0.2)
    await room.click(room.ann, second)
    assert room.text != before


async def test_the_guard_slows_no_chip_and_no_other_member(room, rig):
    room.env.bot.double_taps = DoubleTaps(600)
    rig("T 9", "T 8", dealer="T 7")
    await room.join(room.ann)
    await room.click(room.bob, "+5", "+5", "+25")
    await room.click(room.ann, "Deal")
    await room.click(room.bob, "Deal")
    assert "Bob 10♠ 8♠ 18 · bet 35" in room.text


@pytest.mark.parametrize("pace", ["turns", "together"])
async def test_a_missed_insurance_offer_does_not_cost_the_others_a_whole_turn_too(room, rig, pace):
    rig("T 6", "T 7", dealer="A 7")
    await room.slash(room.ann, "blackjack", pace=pace)
    await room.deal(room.ann, room.bob)
    await room.click(room.bob, "No insurance")
    await room.wait(30)
    await room.wait(6)
    assert "Ann ran out of time" in room.text
    await room.wait(20)
    assert "Ann ran out of time" in room.text  # and nobody else


async def test_one_who_could_not_pay_for_insurance_can_learn_why_they_were_not_asked(room, rig):
    rig("T 6", "T 7", dealer="A 7")
    await room.join(room.ann, 1_000)
    await room.join(room.bob, 10)
    for player in (room.ann, room.bob):
        await room.click(player, "Deal")
    for label in ("Insure", "More…"):
        assert "did not cover insurance" in words(await room.click(room.ann, label))
    assert "insurance" not in words(await room.click(room.bob, "More…"))


async def test_the_command_tells_one_who_sits_out_that_they_do(room):
    await room.join(room.ann)
    await choose(room, room.ann, "Sit out")
    assert "You were sitting out" in words(await room.join(room.ann))


async def test_a_double_tap_whose_first_half_is_stale_stakes_nothing(room, rig):
    rig("T 6", dealer="T 9")
    table = (await room.slash(room.ann, "blackjack", private=True, bet="50")).response
    await room.ann.click(table, label="Deal")
    await room.restart()
    room.env.bot.double_taps = DoubleTaps(600)
    await room.wait(700)
    await room.ann.click(table, label="Stand")
    await room.wait(0.2)
    await room.ann.click(table, label="+25")
    assert await room.free(room.ann) == [950]
