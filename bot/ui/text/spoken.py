"""Cards as someone would say them, for plain words and for alt text."""

from collections.abc import Iterable

from blackjack.cards import Card
from bot.ui.language import N_, NP_

_RANKS = {
    "A": NP_("card rank", "ace"),
    "2": NP_("card rank", "two"),
    "3": NP_("card rank", "three"),
    "4": NP_("card rank", "four"),
    "5": NP_("card rank", "five"),
    "6": NP_("card rank", "six"),
    "7": NP_("card rank", "seven"),
    "8": NP_("card rank", "eight"),
    "9": NP_("card rank", "nine"),
    "T": NP_("card rank", "ten"),
    "J": NP_("card rank", "jack"),
    "Q": NP_("card rank", "queen"),
    "K": NP_("card rank", "king"),
}
_SUITS = {
    # Translators: a card's name, in a list of cards. {rank} is a "card rank", such as "queen".
    "S": N_("{rank} of spades"),
    "H": N_("{rank} of hearts"),
    "D": N_("{rank} of diamonds"),
    "C": N_("{rank} of clubs"),
}
# Translators: this stands in a list of cards, as in "king of clubs, one card face down".
_FACE_DOWN = N_("one card face down")


def cards(shown: Iterable[Card | None]) -> str:
    return ", ".join(_SUITS[c.suit](rank=_RANKS[c.rank]()) if c else _FACE_DOWN() for c in shown)


def ranks(shown: Iterable[Card | None]) -> str:
    """The short way, with figures and no suits, which never count in blackjack."""
    return ", ".join(_rank(card) if card else _FACE_DOWN() for card in shown)


def _rank(card: Card) -> str:
    return _RANKS[card.rank]() if card.rank in "AJQK" else card.rank.replace("T", "10")
