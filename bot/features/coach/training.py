"""/train: which hand to ask about next, and whether an answer was right."""

import random
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement

from blackjack.actions import Action
from blackjack.cards import RANKS, SUITS, Card
from blackjack.coach.advice import Advice, Position, advise
from blackjack.coach.opening import described
from blackjack.coach.strategy import UP_CARDS, Row, row_of, strategy
from blackjack.rules import Rules

_CODE = re.compile(r"[a2-9tjqk]{3}")
_OBVIOUS = {Row("hard", total) for total in (5, 6, 7, 18, 19)} | {Row("soft", 21)}
_HANDS: dict[Row, list[tuple[int, int]]] = {}
for _first, _second in combinations_with_replacement(range(1, 11), 2):
    if row_of(_first, _second) not in _OBVIOUS:
        _HANDS.setdefault(row_of(_first, _second), []).append((_first, _second))
_MOST_REVISION = 0.6


@dataclass(frozen=True, slots=True)
class Drill:
    """Two cards and the up-card. Its code is their ranks."""

    code: str

    @staticmethod
    def parse(code: str) -> "Drill | None":
        return Drill(code) if _CODE.fullmatch(code) else None

    @property
    def cards(self) -> tuple[Card, ...]:
        # Suits count for nothing, so any will do that are different and stay the same.
        turn = sum(self.code.encode())
        return tuple(Card(rank.upper(), SUITS[(turn + n) % 4]) for n, rank in enumerate(self.code))

    def position(self, rules: Rules) -> Position:
        first, second, up = (card.points for card in self.cards)
        return described(rules, (first, second), up)


@dataclass(frozen=True, slots=True)
class Marked:
    """An answer to a drill, and whether it was right."""

    drill: Drill
    answer: Action
    advice: Advice
    right: bool


def pick(missed: Mapping[str, int], chance: random.Random, after: Drill | None = None) -> Drill:
    """Choose the next drill. Missed hands are likelier, and none comes twice running."""
    due = {code: weight for code, weight in missed.items() if Drill(code) != after}
    if chance.random() < min(_MOST_REVISION, sum(due.values()) / 8):
        return Drill(chance.choices(list(due), list(due.values()))[0])
    while True:
        points = (*chance.choice(chance.choice(list(_HANDS.values()))), chance.choice(UP_CARDS))
        if (drill := Drill("".join(RANKS[n - 1] for n in points).lower())) != after:
            return drill


def mark(drill: Drill, answer: Action, rules: Rules) -> Marked:
    """Judge an answer.

    The chart's move passes too, on the few hands where the exact cards beat it by a hair.
    """
    position = drill.position(rules)
    advice = advise(position)
    line = strategy(rules).chart.get(row_of(*position.hand))
    charted = line[UP_CARDS.index(position.up)].best if line else None
    return Marked(drill, answer, advice, answer in (advice.best(), charted))
