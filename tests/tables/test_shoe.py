import json
from itertools import pairwise

import pytest

from blackjack import Rules
from bot.core.refusals import Refusal, Why
from tests.support.table_helper import Pit

VEGAS = Rules.parse({"preset": "vegas"})


def play(pit, bets):
    pit.deal(bets)
    pit.stand_out()


def highest_bet(pit, user):
    with pytest.raises(Refusal) as refused:
        pit.bet(user, 9_999)
    assert refused.value.why is Why.OUTSIDE_SHOE_LIMIT
    return refused.value.facts["high"] // 100


def test_a_shoe_lasts_until_its_penetration():
    pit = Pit(VEGAS, cents=10**8)
    for _ in range(120):
        play(pit, {1: 5})
    records = [json.loads(record) for record in pit.records]
    assert len({record["shoe"] for record in records}) >= 3
    for before, after in pairwise(records):
        out = f"{before['proof']['dealt']} {before['cards']}".split()
        shoe = (after["shoe"], after["number"], after["proof"]["dealt"].split())
        if len(out) >= 234:
            assert shoe == (after["round"], 1, [])
        else:
            assert shoe == (before["shoe"], before["number"] + 1, out)


def test_a_counter_cannot_spread_their_bets():
    pit = Pit(VEGAS, cents=10**8)
    play(pit, {1: 100})
    assert highest_bet(pit, 1) == 400
    play(pit, {1: 400})
    assert highest_bet(pit, 1) == 400
    play(pit, {1: 10})
    assert highest_bet(pit, 1) == 40


def test_joining_midway_counts_as_having_bet_the_minimum():
    pit = Pit(VEGAS, cents=10**8)
    play(pit, {1: 100})
    assert highest_bet(pit, 2) == 20
    play(pit, {1: 100, 2: 20})
    assert highest_bet(pit, 2) == 20


def test_a_bet_made_during_the_shoes_first_round_meets_the_next_rounds_limit(rig):
    rig("T 6", dealer="T 9")
    pit = Pit(VEGAS)
    pit.deal({1: 100})
    assert [highest_bet(pit, user) for user in (1, 2)] == [400, 20]


def test_there_is_no_such_limit_where_every_round_is_shuffled():
    pit = Pit()
    play(pit, {1: 5})
    pit.bet(1, 900)
    assert pit.table.player(1).bet == 900
