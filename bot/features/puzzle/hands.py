"""Draws a puzzle's hands, and scores the answers."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from blackjack.actions import Action
from blackjack.coach.advice import advise
from blackjack.coach.strategy import UP_CARDS, Row, row_of, strategy
from blackjack.rules import Rules
from bot.features.coach import training
from bot.features.coach.training import Drill, Marked

HANDS = 5
# What the second-best move costs, for each chip bet. Less is a toss-up, and more is plain to see.
CLOSE = (0.01, 0.06)
_MOST_ALIKE = 2  # hands with the same answer


class Puzzle(NamedTuple):
    """One guild's hands for one day. It keeps the rules that they were drawn under."""

    day: int
    hands: tuple[Drill, ...]
    rules: Rules


def draw(day: int, rules: Rules, chance: random.Random) -> Puzzle:
    """Close decisions, each from another line of the chart. It belongs in a thread."""
    chart, found = strategy(rules).chart, dict[Row, tuple[Drill, Action]]()
    while len(found) < HANDS:
        position = (drill := training.pick({}, chance)).position(rules)
        if (row := row_of(*position.hand)) in found or row not in chart:
            continue
        best = chart[row][UP_CARDS.index(position.up)].best
        if sum(answer is best for _, answer in found.values()) < _MOST_ALIKE:
            values = dict(advise(position).values)
            if CLOSE[0] <= values.pop(best) - max(values.values()) <= CLOSE[1]:
                found[row] = (drill, best)
    return Puzzle(day, tuple(drill for drill, _ in found.values()), rules)


def marked(puzzle: Puzzle, answers: Sequence[Action]) -> list[Marked]:
    given = zip(puzzle.hands, answers, strict=False)
    return [training.mark(drill, answer, puzzle.rules) for drill, answer in given]


def cost(answer: Marked) -> float:
    """What it loses on average, for each chip bet."""
    values = answer.advice.values
    return max(values.values()) - values[answer.answer]
