"""The exact edge of a partly dealt shoe, from the coach's solver."""

from itertools import combinations_with_replacement

import numpy as np

from blackjack.actions import Action
from blackjack.coach import draws
from blackjack.coach.advice import most_hands, natural_pays
from blackjack.coach.dealer import Ints
from blackjack.coach.opening import described
from blackjack.coach.solver import Futures, Hand, split_worth
from blackjack.rules import Rules


def exact_edge(rules: Rules, left: Ints) -> float:
    """What one seat wins for each chip bet, with the best play and insurance for these cards."""
    return sum(left[up - 1] / left.sum() * _against(rules, left, up) for up in range(1, 11))


def _against(rules: Rules, left: Ints, up: int) -> float:
    if not left[up - 1]:
        return 0.0
    shoe, gain = left - (np.arange(1, 11) == up), 0.0
    futures = Futures(shoe, up, rules, 21)
    hand = Hand(futures, ())
    for cards in combinations_with_replacement(range(1, 11), 2):
        (first, second), place = cards, draws.PLACE[cards]
        chance = futures.next_card[0, first - 1] * (1 + (first != second))
        chance *= futures.next_card[draws.PLACE[first,], second - 1]
        if not chance:
            continue
        no_natural = futures.no_natural[place]
        if up == 1:
            gain += chance * max(0, 1.5 * (1 - no_natural) - 0.5)  # insurance
        if cards == (1, 10):
            gain += chance * no_natural * natural_pays(rules)
            continue
        actions = described(rules, cards, up).actions
        best = max(hand.worth(action, place) for action in actions if action is not Action.SPLIT)
        if Action.SPLIT in actions:
            rest = shoe - draws.COUNTS[place]
            after, spare = Futures(rest, up, rules, 21 - first), most_hands(rules, first) - 1
            best = max(best, split_worth(after, first, rest[first - 1], rest.sum(), spare))
        gain += chance * (best - (1 - no_natural))
    return float(gain)
