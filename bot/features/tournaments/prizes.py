"""How a pot is divided among the top places, to the last cent."""

from collections.abc import Sequence
from itertools import groupby

# Each place's percentage, by how many have a place.
SPLITS = {1: (100,), 2: (70, 30), 3: (50, 30, 20)}
PAID_PLACES = max(SPLITS)
FINISHERS_FOR_PRIZE = 2


def shares(pot: int, scores: Sequence[int]) -> list[int]:
    """The cents won by each of these scores, which are in descending order.

    Those who tie share the places that they take up. Odd cents go to whoever is listed first.
    """
    by_place = [pot * percent // 100 for percent in SPLITS[min(len(scores), PAID_PLACES)]]
    by_place[0] += pot - sum(by_place)
    won: list[int] = []
    for _, same in groupby(scores):
        tied = len(list(same))
        each, odd = divmod(sum(by_place[len(won) : len(won) + tied]), tied)
        won += [each + (n < odd) for n in range(tied)]
    return won
