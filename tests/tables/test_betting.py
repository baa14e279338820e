from functools import partial

import pytest

from bot.core.refusals import Refusal, Why
from bot.tables import betting
from tests.support.bare_table import BareTable
from tests.support.room import words

TWICE = "\N{MULTIPLICATION SIGN}2"


async def test_the_command_puts_a_bet_down_and_never_deals(room):
    await room.join(room.ann, "1,000")
    assert "Ann · bet 1,000\n" in room.text
    assert "You put 250 down" in words(await room.join(room.ann, 250))
    assert room.text.count("Ann") == 1
    assert "Dealer" not in room.text
    assert await room.free(room.ann) == [750]


async def test_chips_add_up_and_clear_and_leave_give_them_back(room):
    await room.join(room.ann)
    assert "Ann · bet 5\n" in room.text
    await room.click(room.ann, "+100", "+25", "+25", "+5")
    await room.click(room.bob, "+500")  # with no seat, he had no bet to add to
    assert await room.free(room.ann, room.bob) == [840, 500]
    await room.click(room.ann, "Clear")
    panel = await room.more(room.bob)
    leave = room.button_id("Leave", panel)
    await room.bob.click(panel, label="Leave")
    assert await room.free(room.ann, room.bob) == [1000, 1000]
    assert "Ann · bet 5\n" in room.text
    assert "Bob" not in room.text
    assert "do not have a seat" in words(await room.click_id(room.bob, leave, panel.message))


async def test_a_chip_adds_to_the_bet_that_is_shown_and_two_taps_reach_the_minimum(room, rig):
    rig("T T", dealer="T 9")
    await room.deal(room.ann, bet=100)
    await room.click(room.ann, "Stand", "+25")
    assert "+100 · bet 125\n" in room.text
    assert await room.free(room.ann) == [975]
    await room.click(room.ann, "Clear")
    assert "+100 · bet 5\n" in room.text


@pytest.mark.parametrize(
    ("bet", "twice", "limits", "then"),
    [
        (100, True, {}, 200),
        (125, False, {}, 62),
        (600, True, {}, 1_000),
        (300, True, {"max_bet": 500}, 500),
        (8, False, {}, 5),
        (5, False, {}, Why.OUTSIDE_LIMITS),
        (500, True, {"max_bet": 500}, Why.OUTSIDE_LIMITS),
        (1_000, True, {}, Why.CANNOT_COVER_BET),
    ],
)
def test_twice_and_half_stop_at_the_limits_and_the_wallet(bet, twice, limits, then):
    bare = BareTable(**limits)
    bare.bet(1, bet)
    try:
        bare.apply(partial(betting.scale, twice=twice), bare.wallet(1), bare.table.round_id)
    except Refusal as refusal:
        reached = refusal.why
    else:
        reached = bare.staked[1] // 100
    assert reached == then


async def test_half_brings_a_bet_that_is_now_too_much_within_the_wallet(room, rig):
    rig("T 8", dealer="T 9")
    await room.deal(room.ann, bet=900)
    await room.click(room.ann, "Stand")
    assert "You have 100 to bet with" in words(await room.click(room.ann, TWICE))
    await room.click(room.ann, "½")
    assert "-900 · bet 100\n" in room.text
    await room.click(room.ann, "½", "½", TWICE)
    assert await room.free(room.ann) == [50]


@pytest.mark.table(min_bet=100, max_bet=5000)
async def test_chip_buttons_follow_the_limits(room):
    await room.join(room.ann)
    assert [label for label in room.live if label[0] == "+"] == ["+100", "+500", "+2,000"]
    forged = room.button_id("+100").removesuffix("100") + "101"
    assert "changed nothing" in words(await room.click_id(room.ann, forged))


async def test_the_modal_takes_any_amount_even_after_a_restart(room):
    await room.join(room.ann, 100)
    form = await room.click(room.ann, "Bet…")
    await room.restart()
    await room.ann.submit_modal(form, {"amount": "half"})
    assert "Ann · bet 500\n" in room.text
    refused = await room.ann.submit_modal(await room.click(room.ann, "Bet…"), {"amount": "lots"})
    assert "from 5 to 10,000" in words(refused)
    assert await room.free(room.ann) == [500]


async def test_a_bad_amount_names_the_range_and_opens_nothing(room):
    for amount in ("-1", "0", "4", "55.5", "1e9", "nan", "9" * 400, "10001", "1.5k", "<@1>"):
        assert "from 5 to 10,000" in words(await room.join(room.ann, amount))
    assert room.channel.history() == []
    assert room.env.bot.registry.tables() == []


async def test_an_all_in_is_not_repeated(room, rig):
    rig("T T", dealer="T 9")
    rig("T T", dealer="T 9")
    await room.deal(room.ann, bet="all")
    await room.click(room.ann, "Stand")
    assert "+1,000 · bet 5\n" in room.text
    await room.click(room.ann, "Deal")
    assert await room.free(room.ann) == [1995]


async def test_a_last_bet_that_is_now_too_much_is_refused(room, rig):
    rig("T 8", dealer="T 9")
    await room.deal(room.ann, bet=600)
    await room.click(room.ann, "Stand")
    assert " · cannot bet 600\n" in room.text
    assert "You have 400 to bet with" in words(await room.click(room.ann, "Deal"))


async def test_the_deal_waits_20_seconds_and_then_not_again(room, rig):
    for _ in range(2):
        rig("T 8", dealer="T 9")
    await room.join(room.ann, 100)
    await room.join(room.bob, 50)
    await room.click(room.ann, "Deal")
    assert f"<t:{int(room.env.now().timestamp()) + 20}:R>" in room.text
    assert "already ready" in words(await room.click(room.ann, "Deal"))
    await room.wait(15)
    await room.click(room.bob, "+5")
    await room.wait(4)
    assert "Dealer" not in room.text
    await room.wait(1)
    assert "It is Ann's turn" in room.text
    assert await room.free(room.bob) == [1000]

    await room.click(room.ann, "Stand", "Deal")
    assert "It is Ann's turn" in room.text
    await room.click(room.ann, "Stand")
    await room.click(room.bob, "+5")
    await room.click(room.ann, "Deal")
    assert "-100 · ✅ 100\n" in room.text


async def test_cards_come_when_the_last_unready_player_leaves(room, rig):
    rig("T 8", dealer="T 9")
    await room.join(room.ann, 100)
    await room.join(room.bob, 50)
    await room.click(room.ann, "Deal")
    await room.click(room.bob, "Leave")
    assert "It is Ann's turn" in room.text


async def test_clearing_the_only_ready_bet_stops_the_countdown(room):
    await room.join(room.ann, 100)
    await room.join(room.bob, 50)
    await room.click(room.ann, "Deal", "Clear")
    await room.wait(60)
    assert "Bob · bet 50\n" in room.text
    assert await room.free(room.ann, room.bob) == [1000, 950]


async def test_someone_who_joins_mid_round_is_in_the_next(room, rig):
    rig("T 8", dealer="T 9")
    rig("T 8", "T 7", "T 6", dealer="T 9")
    await room.deal(room.ann)
    assert "joined for the next round" in words(await room.join(room.bob, 50))
    assert "joined for the next round" in words(await room.click(room.cat, "Join"))
    assert "In the next round: Bob (50), Cat" in room.text
    await room.click(room.ann, "Stand")
    for player in (room.cat, room.ann, room.bob):
        await room.click(player, "Deal")
    assert await room.free(room.ann, room.bob, room.cat) == [800, 950, 995]


async def test_an_eighth_player_waits_for_a_seat_to_go_cold(room):
    seven = [room.member(f"P{n}") for n in range(7)]
    for player in seven:
        await room.join(player, 10)
        await room.wait(1)
    await room.wait(52)
    assert "table is full, so your seat is in" in words(await room.join(room.ann, 10))
    await room.wait(1)
    assert "from 5 to 10,000" in words(await room.join(room.ann, 1))
    assert "P0" in room.text
    await room.join(room.ann, 10)
    assert "P0" not in room.text
    assert "Ann · bet 10\n" in room.text
    assert await room.free(seven[0], room.ann) == [1000, 980]  # 10 is still down in the thread


@pytest.mark.table(seats=2)
async def test_a_newcomer_takes_the_seat_of_someone_who_sat_out(room, rig):
    rig("T 8", dealer="T 9")
    await room.join(room.ann, 100)
    await room.join(room.bob, 100)
    await room.click(room.ann, "Deal")
    await room.wait(20 + 100)
    assert "joined for the next round" in words(await room.join(room.cat, 100))
    assert "table is full, so your seat is in" in words(await room.join(room.bob, 100))


@pytest.mark.table(max_bet=500)
async def test_all_over_the_limit_offers_the_most_that_is_allowed(room):
    refused = await room.join(room.ann, "all")
    assert "run from 5 to 500" in words(refused)
    assert room.tables() == []
    assert "You put 500 down" in words(await room.ann.click(refused.response, label="Bet 500"))
    assert "Ann · bet 500\n" in room.text


@pytest.mark.parametrize(
    ("typed", "answer"),
    [("55.5", "not a whole number"), ("5.000", "thousands or a decimal"), ("-5", "below zero")],
)
async def test_a_refused_amount_names_its_cause_and_the_range(room, typed, answer):
    refused = words(await room.join(room.ann, typed))
    assert answer in refused
    assert "from 5 to 10,000" in refused


async def test_a_waiting_bet_goes_back_when_new_limits_exclude_it(room, rig):
    rig("T T", dealer="T 9")
    await room.deal(room.ann)
    await room.join(room.bob, 500)
    await room.join(room.cat, 50)
    await room.configure(max_bet="200")
    assert "from 5 to 200" in words(await room.join(room.ann, 300))
    await room.click(room.ann, "Stand")
    assert await room.free(room.bob, room.cat) == [1_000, 950]
