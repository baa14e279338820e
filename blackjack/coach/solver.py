"""Works backwards over all that one hand can become.

Every figure here is a payoff times "the dealer has no natural", so the peek needs no special
case: callers divide by that chance once, at the end. The hole card is treated as still in the
shoe, which gives the same odds.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from blackjack.actions import Action
from blackjack.coach import draws
from blackjack.coach.dealer import TOTALS, Floats, Ints, standing_chances
from blackjack.rules import Rules


@cache  # two at most
def _payoffs(ties_lose: bool) -> Floats:
    """By the player's total and the dealer's: how much less it wins than a dealer's bust."""
    margin = np.arange(22)[:, None] - np.array(TOTALS)
    return np.where(margin > 0, 0.0, np.where((margin < 0) | ties_lose, -2.0, -1.0))


class Futures:
    """The shoe after each draw of up to ``room`` points, and the dealer's chances from it."""

    def __init__(self, shoe: Ints, up: int, rules: Rules, room: int) -> None:
        end = draws.STARTS[room + 1]
        left = shoe - draws.COUNTS[:end]
        sizes = np.maximum(shoe.sum() - draws.SIZES[:end], 2)
        possible = (left >= 0).all(axis=1)
        left = np.maximum(left, 0)
        self.rules = rules
        self.next_card: Floats = left / sizes[:, None]
        self.dealer = np.zeros((end, len(TOTALS)))
        self.dealer[possible] = standing_chances(
            left[possible], sizes[possible], up, rules.dealer_hits_soft_17
        )
        # The chance of no natural, now and jointly with each next card.
        self.no_natural: Floats = np.ones(end)
        self.next_and_no_natural = self.next_card
        if hole := {1: 10, 10: 1}.get(up):
            self.no_natural = 1 - self.next_card[:, hole - 1]
            holes = left[:, hole - 1, None] - (np.arange(1, 11) == hole)
            self.next_and_no_natural = self.next_card * (1 - holes / (sizes[:, None] - 1))


class Hand:
    """The worth of each move after each draw, for a hand that starts with these cards."""

    def __init__(self, futures: Futures, cards: tuple[int, ...]) -> None:
        self.futures = futures
        room = 21 - sum(cards)
        end = draws.STARTS[room + 1]
        hard = draws.SUMS[:end] + sum(cards)
        has_ace = draws.COUNTS[:end, 0] + (1 in cards) > 0
        self.points = np.where(has_ace & (hard <= 11), hard + 10, hard)
        self._next = np.minimum(draws.NEXT[:end], end)
        self.bust: Floats = (futures.next_and_no_natural[:end] * (self._next == end)).sum(axis=1)
        against = _payoffs(futures.rules.ties_lose)[self.points] * futures.dealer[:end]
        self._stand = np.append(futures.no_natural[:end] + against.sum(axis=1), 0.0)
        self._best = self._stand.copy()
        # 21 stands by itself.
        penalty = np.where(self.points == 21, np.inf, self.bust)
        for total in range(room - 1, 0, -1):
            level = slice(draws.STARTS[total], draws.STARTS[total + 1])
            onward = np.vecdot(futures.next_card[level], self._best[self._next[level]])
            np.maximum(self._stand[level], onward - penalty[level], out=self._best[level])

    def worth(self, action: Action, place: int = 0) -> float:
        if action is Action.STAND:
            return float(self._stand[place])
        if action is Action.SURRENDER:
            return -0.5 * float(self.futures.no_natural[place])
        then, stake = (self._best, 1) if action is Action.HIT else (self._stand, 2)
        drawn = self.futures.next_card[place] @ then[self._next[place]]
        return stake * float(drawn - self.bust[place])


def split_worth(futures: Futures, card: int, pairs_left: int, cards_left: int, spare: int) -> float:
    """Split a pair that is already out of the shoe. ``spare`` is how many more hands may be made.

    One split is exact for a player who does not look at their other hand. For resplits, the chance
    of each further pair card is exact, and each hand is valued as if it were one of the first two.
    """
    hand, rules = Hand(futures, (card,)), futures.rules
    actions = [Action.STAND]
    if card != 1 or rules.split_aces != "one_card":
        actions.append(Action.HIT)
    if card != 1 or rules.split_aces == "free":
        if rules.double_after_split:
            actions.append(Action.DOUBLE)
        if rules.surrender_after_split:
            actions.append(Action.SURRENDER)

    def best(place: int) -> float:
        allowed = actions[:1] if hand.points[place] == 21 else actions
        return max(hand.worth(action, place) for action in allowed)

    worths = np.array([best(draws.PLACE[second,]) for second in range(1, 11)])
    chances = futures.next_card[0]
    once = 2 * float(chances @ worths)
    if spare < 2 or not 0 < pairs_left < cards_left:
        return once
    paired = float(worths[card - 1])
    unpaired = (once / 2 - chances[card - 1] * paired) / (1 - chances[card - 1])
    return max(once, _resplitting(paired, float(unpaired))(2, spare - 1, pairs_left, cards_left))


def _resplitting(paired: float, unpaired: float) -> Callable[[int, int, int, int], float]:
    def worth(waiting: int, spare: int, pairs: int, cards: int) -> float:
        if not waiting:
            return 0.0
        chance = min(1.0, pairs / max(cards, 1))
        total = (1 - chance) * (unpaired + worth(waiting - 1, spare, pairs, cards - 1))
        if pairs and spare:
            total += chance * worth(waiting + 1, spare - 1, pairs - 1, cards - 1)
        elif pairs:
            total += chance * (paired + worth(waiting - 1, 0, pairs - 1, cards - 1))
        return total

    return worth
