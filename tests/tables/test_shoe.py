import json
from itertools import pairwise

import pytest

from blackjack import Rules
from bot.core.refusals import Refusal, Why
from tests.support.bare_table import BareTable

VEGAS = Rules.parse({"preset": "vegas"})


def play(bare, bets):
    bare.deal(bets)
    bare.stand_out()


def highest_bet(bare, user):
    with pytest.raises(Refusal) as refused:
        bare.bet(user, 9_999)
    assert refused.value.why is Why.OUTSIDE_SHOE_LIMIT
    return refused.value.facts["high"] // 100


def test_a_shoe_lasts_until_its_penetration():
    bare = BareTable(VEGAS, cents=10**8)
    for _ in range(120):
        play(bare, {1: 5})
    records = [json.loads(record) for record in bare.records]
    assert len({record["shoe"] for record in records}) >= 3
    for before, after in pairwise(records):
        out = f"{before['proof']['dealt']} {before['cards']}".split()
        shoe = (after["shoe"], after["number"], after["proof"]["dealt"].split())
        if len(out) >= 234:
            assert shoe == (after["round"], 1, [])
        else:
            assert shoe == (before["shoe"], before["number"] + 1, out)


def test_a_counter_cannot_spread_their_bets():
    bare = BareTable(VEGAS, cents=10**8)
    play(bare, {1: 100})
    assert highest_bet(bare, 1) == 400
    play(bare, {1: 400})
    assert highest_bet(bare, 1) == 400
    play(bare, {1: 10})
    assert highest_bet(bare, 1) == 40


def test_joining_midway_counts_as_having_bet_the_minimum():
    bare = BareTable(VEGAS, cents=10**8)
    play(bare, {1: 100})
    assert highest_bet(bare, 2) == 20
    play(bare, {1: 100, 2: 20})
    assert highest_bet(bare, 2) == 20


def test_a_bet_made_during_the_shoes_first_round_meets_the_next_rounds_limit(rig):
    rig("T 6", dealer="T 9")
    bare = BareTable(VEGAS)
    bare.deal({1: 100})
    assert [highest_bet(bare, user) for user in (1, 2)] == [400, 20]


def test_there_is_no_such_limit_where_every_round_is_shuffled():
    bare = BareTable()
    play(bare, {1: 5})
    bare.bet(1, 900)
    assert bare.table.player(1).bet == 900
