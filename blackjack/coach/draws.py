"""Every set of cards that a player can draw without passing 21, in order of their sum.

The draws open to any hand are then the start of this one list.
"""

import numpy as np

from blackjack.coach.dealer import Ints


def _sets(total: int, largest: int) -> list[tuple[int, ...]]:
    if not total:
        return [()]
    cards = range(1, min(total, largest) + 1)
    return [(*rest, card) for card in cards for rest in _sets(total - card, card)]


_DRAWS = [cards for total in range(22) for cards in _sets(total, 10)]
PLACE = {cards: place for place, cards in enumerate(_DRAWS)}

COUNTS: Ints = np.array([[cards.count(card) for card in range(1, 11)] for cards in _DRAWS])
SIZES: Ints = COUNTS.sum(axis=1)
SUMS: Ints = COUNTS @ np.arange(1, 11)
# Where each sum starts, up to one past the last.
STARTS: list[int] = np.searchsorted(SUMS, np.arange(23)).tolist()
# Where one more card leads. A bust leads past the end.
NEXT: Ints = np.array(
    [
        [PLACE.get(tuple(sorted((*cards, card))), len(_DRAWS)) for card in range(1, 11)]
        for cards in _DRAWS
    ]
)
