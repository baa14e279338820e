"""Cards, their notation, and what they add up to."""

from collections.abc import Iterable
from functools import lru_cache
from reprlib import repr as brief
from typing import NamedTuple

from blackjack.errors import BadField

RANKS = "A23456789TJQK"
SUITS = "SHDC"
_POINTS = {rank: min(place, 10) for place, rank in enumerate(RANKS, 1)}


class Card(NamedTuple):
    """A playing card: a rank and a suit."""

    rank: str
    suit: str

    @property
    def points(self) -> int:
        """The card's value, with an ace as 1."""
        return _POINTS[self.rank]

    @property
    def is_ace(self) -> bool:
        return self.rank == "A"

    def __str__(self) -> str:
        return self.rank + self.suit


# The shuffle depends on this order.
DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
_BY_NAME = {str(card): card for card in DECK} | {f"10{suit}": Card("T", suit) for suit in SUITS}


def parse_cards(text: str) -> tuple[Card, ...]:
    cards = []
    for name in text.split():
        if name.upper() not in _BY_NAME:
            raise BadField(f"{brief(name)} is not a card: write a rank and a suit, as in AS TD 7H")
        cards.append(_BY_NAME[name.upper()])
    return tuple(cards)


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join([card.rank + card.suit for card in cards])


class Total(NamedTuple):
    """What some cards add up to. It is soft while an ace counts as 11."""

    points: int
    soft: bool

    @property
    def bust(self) -> bool:
        return self.points > 21


@lru_cache(maxsize=1024)  # one click asks many times about the same hands
def total(cards: tuple[Card, ...]) -> Total:
    values = [_POINTS[card.rank] for card in cards]
    hard = sum(values)
    soft = hard <= 11 and 1 in values
    return Total(hard + 10 * soft, soft)


def is_natural(cards: tuple[Card, ...]) -> bool:
    return len(cards) == 2 and total(cards).points == 21
