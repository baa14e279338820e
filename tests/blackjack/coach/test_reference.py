"""The coach against outside figures, which README.md here credits."""

import csv
import json
from dataclasses import replace
from pathlib import Path

import pytest

from blackjack import Action, Rules
from blackjack.coach.advice import Position, advise
from blackjack.coach.strategy import strategy

pytestmark = pytest.mark.xdist_group("strategies")  # so that one worker has the dealer's chances


def rows(name):
    with Path(__file__).with_name(name).open() as file:
        return list(csv.DictReader(file))


def points(cards):
    return tuple("A23456789T".index(card) + 1 for card in cards.split())


def switches(row):
    named = {key: row[key] for key in Rules().switches() if key in row}
    return {
        k: v if k in ("split_aces", "blackjack_pays") else json.loads(v) for k, v in named.items()
    }


@pytest.mark.parametrize(("name", "count"), [("action_ev.csv", 1650), ("depleted_ev.csv", 150)])
def test_every_value(name, count):
    assert len(rows(name)) == count
    for row in rows(name):
        rules = Rules(**switches(row), split_aces="one_card", surrender_after_split=False)
        expected = {action: float(row[action]) for action in Action if row.get(action)}
        hand, (up,), removed = (points(row.get(key, "")) for key in ("hand", "up", "removed"))
        position = Position(rules, hand, up, tuple(expected), removed)
        assert advise(position).values == pytest.approx(expected, abs=1e-9, rel=0), row
        if row["split_aces_free"]:
            free = advise(replace(position, rules=replace(rules, split_aces="free")))
            assert abs(free.values[Action.SPLIT] - float(row["split_aces_free"])) < 1e-9, row


@pytest.mark.parametrize("row", rows("house_edge.csv"), ids=lambda r: "/".join([*r.values()][:10]))
def test_house_edge(row):
    rules = Rules(**switches(row))
    tolerance = 1e-9 if rules.max_hands <= 2 else 1e-4
    assert abs(strategy(rules).house_edge + float(row["player_return"])) < tolerance
