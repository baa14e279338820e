"""A quick, slightly high estimate of the best player's edge from a partly dealt shoe.

The coach's exact figure takes half a second, which a deal cannot wait for. This solves the game as
if drawing a card did not change the shoe, and then adds margins for what that leaves out.
A hand is its total with aces as 1, and whether it holds an ace.
"""

from functools import lru_cache

import numpy as np

from blackjack.cards import DECK, parse_cards
from blackjack.coach.advice import full_shoe, most_hands, natural_pays
from blackjack.coach.dealer import Floats, Ints
from blackjack.rules import Rules

# Both margins are checked by ``python -m benchmarks.counting estimate``.
_ONE_DECK_MARGIN = 0.009  # few cards favour the player. It shrinks with the decks left
_SEAT_MARGIN = 6  # for seeing each seat's cards. It shrinks with the square of the cards left

_CARDS = np.arange(1, 11)
_HARD = np.arange(32)[:, None]
_POINTS = np.where(np.array([False, True]) & (_HARD <= 11), _HARD + 10, _HARD)  # by hand
_DEALER_ENDS = np.arange(17, 23)  # the last is any bust
_ACE = (_CARDS == 1).astype(int)
# The hand that each two cards make.
_TWO_CARDS = (_CARDS[:, None] + _CARDS, _ACE[:, None] | _ACE)


@lru_cache(maxsize=64)  # a fresh shoe is asked about again and again
def estimate(rules: Rules, dealt: str, seats: int = 1) -> float:
    """The most that a seat can expect to win for each chip that it bets. A loss is negative."""
    left = cards_left(rules, dealt)
    size = int(left.sum())
    margin = _ONE_DECK_MARGIN * len(DECK) / size + _SEAT_MARGIN * seats / size**2
    return _with_replacement(rules, left / size) + margin


def cards_left(rules: Rules, dealt: str) -> Ints:
    """How many of each card the shoe holds, from aces to tens."""
    points = np.array([card.points for card in parse_cards(dealt)], dtype=int)
    return full_shoe(rules.decks) - np.bincount(points, minlength=11)[1:]


def _with_replacement(rules: Rules, chances: Floats) -> float:
    """Each worth is by hand and up-card, and counts only rounds with no dealer's natural."""
    natural = np.zeros(10)
    natural[0], natural[9] = chances[9], chances[0]
    ends = _dealer_ends(rules, chances)
    ends[:, 21 - 17] -= natural
    lead = _POINTS[..., None] - _DEALER_ENDS
    pays = np.where(lead == 0, -float(rules.ties_lose), np.sign(lead))
    pays[..., -1] = 1
    pays[_POINTS > 21] = -1
    stand = pays @ ends.T
    played, doubled = stand.copy(), stand.copy()
    for hard in range(20, 1, -1):
        for ace in (0, 1):
            if _POINTS[hard, ace] < 21:
                played[hard, ace] = np.maximum(stand[hard, ace], _draw(played, hard, ace, chances))
                doubled[hard, ace] = 2 * _draw(stand, hard, ace, chances)

    def best(*, double: bool, surrender: bool) -> Floats:
        worths: Floats = (np.maximum(played, doubled) if double else played)[_TWO_CARDS]
        return np.maximum(worths, (natural - 1) / 2) if surrender else worths

    first = best(double=True, surrender=rules.late_surrender)
    split = best(double=rules.double_after_split, surrender=rules.surrender_after_split)
    if rules.split_aces != "free":
        split[0] = (played if rules.split_aces == "hit" else stand)[_TWO_CARDS][0]
    for card in range(10):
        hand = once = chances @ split[card]
        for _ in range(most_hands(rules, card + 1) - 1):
            first[card, card] = np.maximum(first[card, card], 2 * hand)
            hand = once + chances[card] * np.maximum(0, 2 * hand - split[card, card])
    first -= natural
    first[0, 9] = first[9, 0] = natural_pays(rules) * (1 - natural)
    insurance = chances[0] * max(0, 1.5 * chances[9] - 0.5)
    return float(first @ chances @ chances @ chances + insurance)


def _dealer_ends(rules: Rules, chances: Floats) -> Floats:
    """The chance of each of the dealer's totals, by up-card."""
    ends = (np.minimum(_POINTS, 22)[..., None] == _DEALER_ENDS).astype(float)
    for hard in range(16, 0, -1):
        for ace in (0, 1):
            if _POINTS[hard, ace] < 17 or (rules.dealer_hits_soft_17 and (hard, ace) == (7, 1)):
                ends[hard, ace] = _draw(ends, hard, ace, chances)
    by_up_card: Floats = ends[_CARDS, _ACE]
    return by_up_card


def _draw(by_hand: Floats, hard: int, ace: int, chances: Floats) -> Floats:
    """The average over the hands that one more card makes."""
    average: Floats = chances @ by_hand[hard + _CARDS, ace | _ACE]
    return average
