"""The chance of each of the dealer's totals, for many shoes at once."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

TOTALS = (17, 18, 19, 20, 21)
_NEVER = -800.0  # the logarithm of 0, as far as any result can tell
_ROWS_AT_ONCE = 64  # so that the work stays in the processor's cache


@dataclass(frozen=True, slots=True)
class _Endings:
    """Every set of cards on which the dealer stands, naturals apart."""

    cards: Ints  # with `copies`, names each factor: the shoe's count of a card, less so many
    copies: Ints
    longest: int
    uses: Floats  # factor by ending: 1 where it multiplies, -1 where it divides
    orders: Floats  # ending by total: the number of orders in which its cards can come


@cache  # twenty at most
def _endings(up: int, hits_soft_17: bool) -> _Endings:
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
    factors = sorted(
        {(c - 1, n) for hand, _ in standing for c in hand for n in range(hand.count(c))}
    )
    longest = max(len(hand) for hand, _ in standing)
    uses = np.zeros((len(factors) + longest, len(standing)))
    by_total = np.zeros((len(standing), len(TOTALS)))
    for column, ((hand, points), orders) in enumerate(standing.items()):
        uses[: len(factors), column] = [copy < hand.count(card + 1) for card, copy in factors]
        uses[len(factors) : len(factors) + len(hand), column] = -1
        by_total[column, points - 17] = orders
    cards, copies = np.array(factors).T
    return _Endings(cards, copies, longest, uses, by_total)


# The logarithm of each count. Negative counts index the far end, and are impossible too.
_LOG = np.concatenate([[_NEVER], np.log(np.arange(1, 8 * 52 + 1)), np.full(64, _NEVER)])


def standing_chances(shoes: Ints, sizes: Ints, up: int, hits_soft_17: bool) -> Floats:
    """For each shoe, the chance of 17 to 21 without a natural.

    An ending's chance is a ratio of falling factorials. As logarithms, all of them for all the
    shoes are one matrix product.
    """
    endings = _endings(up, hits_soft_17)
    counts = shoes[:, endings.cards] - endings.copies
    totals = np.maximum(sizes[:, None] - np.arange(endings.longest), 1)
    logs = _LOG[np.concatenate([counts, totals], axis=1)]
    chances = np.empty((len(shoes), len(TOTALS)))
    for start in range(0, len(shoes), _ROWS_AT_ONCE):
        block = logs[start : start + _ROWS_AT_ONCE] @ endings.uses
        np.maximum(block, -700, out=block)  # exp is far slower where it underflows
        chances[start : start + _ROWS_AT_ONCE] = np.exp(block, out=block) @ endings.orders
    return chances
