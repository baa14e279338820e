"""Best play on every first two cards from a fresh shoe: the house edge, and the chart."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Literal, NamedTuple

import numpy as np

from blackjack.actions import Action
from blackjack.coach import draws
from blackjack.coach.advice import full_shoe, most_hands, natural_pays
from blackjack.coach.opening import described
from blackjack.coach.solver import Futures, Hand, split_worth
from blackjack.rules import Rules

UP_CARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)


class Row(NamedTuple):
    """A line of the chart: a total, or the card of a pair."""

    kind: Literal["hard", "soft", "pair"]
    number: int


class Cell(NamedTuple):
    """The chart's answer for one hand against one up-card."""

    best: Action
    otherwise: Action  # the best of hit, stand and split, for when ``best`` is not allowed


@dataclass(frozen=True, slots=True, weakref_slot=True)
class Strategy:
    """A rule set's chart, and its house edge."""

    house_edge: float  # a share of the first bet; negative if the player has the edge
    chart: dict[Row, tuple[Cell, ...]]  # across UP_CARDS


def row_of(first: int, second: int) -> Row:
    if first == second:
        return Row("pair", first)
    return Row("soft", first + second + 10) if 1 in (first, second) else Row("hard", first + second)


def strategy(rules: Rules) -> Strategy:
    # Neither of these changes anything from a fresh shoe, so such rules share one entry.
    return _strategy(replace(rules, face_down=False, penetration=0))


@lru_cache(maxsize=256)
def _strategy(rules: Rules) -> Strategy:
    full, gain = full_shoe(rules.decks), 0.0
    chart: dict[Row, list[Cell]] = {}
    for up in UP_CARDS:
        shoe = full - (np.arange(1, 11) == up)
        futures = Futures(shoe, up, rules, 21)
        hand = Hand(futures, ())
        rows: dict[Row, dict[Action, float]] = {}
        for cards in combinations_with_replacement(range(1, 11), 2):
            first, second = cards
            place = draws.PLACE[cards]
            chance = futures.next_card[0, first - 1] * (1 + (first != second))
            chance *= futures.next_card[draws.PLACE[first,], second - 1] * full[up - 1] / full.sum()
            no_natural = futures.no_natural[place]
            if cards == (1, 10):
                gain += chance * no_natural * natural_pays(rules)
                continue
            actions = described(rules, cards, up).actions
            worths: dict[Action, float] = {
                a: hand.worth(a, place) for a in actions if a is not Action.SPLIT
            }
            if Action.SPLIT in actions:
                left = shoe - draws.COUNTS[place]
                after, spare = Futures(left, up, rules, 21 - first), most_hands(rules, first) - 1
                worths[Action.SPLIT] = split_worth(after, first, left[first - 1], left.sum(), spare)
            gain += chance * (max(worths.values()) - (1 - no_natural))
            # A total's line is the average of the hands that make it.
            line = rows.setdefault(row_of(*cards), dict.fromkeys(worths, 0.0))
            for action, worth in worths.items():
                line[action] += chance * worth
        for row, line in rows.items():
            chart.setdefault(row, []).append(_cell(line))
    return Strategy(-float(gain), {row: tuple(cells) for row, cells in sorted(chart.items())})


def _cell(worths: dict[Action, float]) -> Cell:
    ranked = sorted(worths, key=lambda action: -worths[action])
    plain = next(action for action in ranked if action not in (Action.DOUBLE, Action.SURRENDER))
    return Cell(ranked[0], plain)
