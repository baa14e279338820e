"""The chance of each of the dealer's totals, for many shoes at once."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

TOTALS = (17, 18, 19, 20, 21)
_ROWS_AT_ONCE = 256  # so that the work stays in the processor's cache


@dataclass(frozen=True, slots=True)
class _Sets:
    """The sets of so many cards that the dealer stands on, or that begin one in sorted order."""

    before: Ints  # where each is among the sets one card shorter, without its last card
    card: Ints  # that last card
    copies: Ints  # how many more of that card it holds
    orders: Floats  # total by set: the number of orders in which its cards stand, naturals apart


@cache  # twenty at most
def _sets_by_size(up: int, hits_soft_17: bool) -> list[_Sets]:
    standing: Counter[tuple[tuple[int, ...], int]] = Counter()
    drawing: Counter[tuple[int, ...]] = Counter({(): 1})
    while drawing:
        hands, drawing = drawing, Counter()
        for hand, orders in hands.items():
            for card in range(1, 11):
                drawn = tuple(sorted((*hand, card)))
                hard = up + sum(drawn)
                soft = hard <= 11 and 1 in (up, *drawn)
                points = hard + 10 * soft
                if points < 17 or (points == 17 and soft and hits_soft_17):
                    drawing[drawn] += orders
                elif points < 21 or (points == 21 and len(drawn) > 1):
                    standing[drawn, points] += orders
    by_size: list[_Sets] = []
    shorter: dict[tuple[int, ...], int] = {(): 0}
    for size in range(1, max(len(hand) for hand, _ in standing) + 1):
        sets = sorted({hand[:size] for hand, _ in standing if len(hand) >= size})
        steps = [(shorter[hand[:-1]], hand[-1] - 1, hand.count(hand[-1]) - 1) for hand in sets]
        before, last, copies = np.array(steps).T
        by_total = [[standing[hand, points] for hand in sets] for points in TOTALS]
        by_size.append(_Sets(before, last, copies, np.array(by_total, dtype=float)))
        shorter = {hand: place for place, hand in enumerate(sets)}
    return by_size


def standing_chances(shoes: Ints, sizes: Ints, up: int, hits_soft_17: bool) -> Floats:
    """For each shoe, the chance of 17 to 21 without a natural.

    Every order of a set of cards is as likely as the sorted one, which is built a card at a time.
    """
    by_size = _sets_by_size(up, hits_soft_17)
    taken = np.arange(len(by_size))[:, None]
    chances = np.zeros((len(shoes), len(TOTALS)))
    for start in range(0, len(shoes), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        left = np.maximum(shoes[rows].T[:, None] - taken, 0.0)  # by card, copies taken and shoe
        all_ways = np.maximum(sizes[rows] - taken, 1.0).cumprod(axis=0)
        ways = np.ones_like(all_ways[:1])
        for sets, out_of in zip(by_size, all_ways, strict=True):
            ways = ways[sets.before]
            ways *= left[sets.card, sets.copies]
            chances[rows] += (sets.orders @ ways / out_of).T
    return chances
