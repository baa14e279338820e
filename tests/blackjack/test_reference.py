"""Walks every possible draw through the engine, and compares with outside figures.

stand_and_double.csv is a sample of values computed with Eric Farmer's blackjack analyzer 7.6
(github.com/possibly-wrong/blackjack). Each is the expected net for a bet of 1 from a full shoe,
given that the dealer has no natural, rounded to 5e-10.
"""

import csv
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from math import fsum
from pathlib import Path
from unittest.mock import patch

import pytest

from blackjack import Round, Shoe
from blackjack.errors import OutOfCards
from tests.blackjack.games import game

with Path(__file__).with_name("stand_and_double.csv").open() as file:
    ROWS = list(csv.DictReader(file))


def draws(left):
    size = sum(left.values())
    for rank, count in left.items():
        if count:
            yield rank, count / size, {**left, rank: count - 1}


stacked = lru_cache(maxsize=2**16)(Shoe.stacked)  # most rows meet the same draws


def expected(outcome, state, left, cards=""):
    """The mean of ``outcome(state, left)``, over every order of the cards that it asks for."""
    try:
        return outcome(replace(state, shoe=stacked(cards)), left)
    except OutOfCards:
        return fsum(
            chance * expected(outcome, state, rest, f"{cards} {rank}S")
            for rank, chance, rest in draws(left)
        )


def value(state, action, left):
    """The move stops short of the dealer's draws, or it would be made again for each of them."""

    def after_the_move(state, left):
        with patch.object(Round, "_play_dealer", lambda moved: [moved]):
            [moved] = state.play(0, action)
        return expected(after_the_dealer, moved, left)

    def after_the_dealer(state, _):
        return state._play_dealer().net_cents(0) / 100

    return expected(after_the_move, state, left)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: "/".join(list(row.values())[:5]))
def test_value(row):
    decks, soft_17 = int(row["decks"]), row["dealer_hits_soft_17"] == "true"
    left = Counter("A23456789TTTT" * 4 * decks) - Counter([*row["hand"].split(), row["up"]])
    values, chances = [], []
    for hole, chance, rest in draws(left):
        state = game(
            row["hand"],
            dealer=f"{row['up']} {hole}",
            play="decline" if row["up"] == "A" else "",
            bets=[1],
            decks=decks,
            dealer_hits_soft_17=soft_17,
        )
        if not state.over:
            values.append(chance * value(state, row["action"], rest))
            chances.append(chance)
    assert fsum(values) / fsum(chances) == pytest.approx(float(row["value"]), abs=1e-9, rel=0)
