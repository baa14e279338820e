"""What each move is worth in one position."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np

from blackjack.actions import INSURANCE_ANSWERS, Action
from blackjack.cards import Card, parse_cards
from blackjack.coach.dealer import Ints
from blackjack.coach.solver import Futures, Hand, split_worth
from blackjack.errors import BadField
from blackjack.rules import Rules
from blackjack.view import RoundView

_NAMES = {1: "aces", 10: "ten-value cards"}
_TIE = 1e-12


class ShoeTooShort(BadField):
    """The cards left cannot finish this hand. At a table, a fresh shoe is opened."""


@dataclass(frozen=True, slots=True)
class Position:
    """A hand to advise on.

    All that the coach is told. ``removed`` is every other card that the player has seen.
    """

    rules: Rules
    hand: tuple[int, ...]
    up: int
    actions: tuple[Action, ...]
    removed: tuple[int, ...] = ()
    hands: int = 1  # that this seat holds


@dataclass(frozen=True, slots=True)
class Advice:
    """What each move is worth: the expected net for each chip of the hand's bet."""

    values: dict[Action, float]
    bust: float | None  # the chance that one more card busts the hand

    def best(self, among: Collection[Action] | None = None) -> Action:
        """The best of these moves, or of all. On a tie, the one that stakes less."""
        allowed = [action for action in self.values if among is None or action in among]
        staking = (Action.DOUBLE, Action.SPLIT, Action.INSURE)
        return max(allowed, key=lambda move: self.values[move] - (_TIE if move in staking else 0))


def position_of(seen: RoundView, seat: int, dealt: str = "") -> Position:
    """A seat's position, from its own view, which holds no card that its player could not see."""
    own = seen.seats[seat].playing or 0
    others = [
        card
        for s, other in enumerate(seen.seats)
        for h, hand in enumerate(other.hands)
        if (s, h) != (seat, own)
        for card in hand.cards
    ]
    return Position(
        rules=seen.rules,
        hand=_points(seen.seats[seat].hands[own].cards),
        up=_points(seen.dealer)[0],
        actions=tuple(action for action, _ in seen.seats[seat].offers),
        removed=_points([*others, *parse_cards(dealt)]),
        hands=len(seen.seats[seat].hands),
    )


def full_shoe(decks: int) -> Ints:
    return np.array([4 * decks] * 9 + [16 * decks])


def advise(position: Position) -> Advice:
    rules, cards, up = position.rules, position.hand, position.up
    shoe = _unseen(position)
    size = int(shoe.sum())
    if set(position.actions) <= set(INSURANCE_ANSWERS):
        # Half a bet that wins 2 to 1.
        return Advice({Action.INSURE: 1.5 * int(shoe[9]) / size - 0.5, Action.DECLINE: 0.0}, None)

    splitting = Action.SPLIT in position.actions
    room = 21 - (cards[0] if splitting else sum(cards))
    if up in (1, 10) and shoe[9 if up == 1 else 0] == size:
        raise ShoeTooShort("only cards that give the dealer a natural are left")
    if shoe @ np.arange(1, 11) <= room + max(16 - up, 10) or size < 2:
        raise ShoeTooShort("too few cards are left to be sure of finishing the hand")
    futures = Futures(shoe, up, rules, room)
    hand, no_natural = Hand(futures, cards), float(futures.no_natural[0])
    values = {}
    for action in position.actions:
        if action is Action.SPLIT:
            spare = most_hands(rules, cards[0]) - position.hands
            worth = split_worth(futures, cards[0], int(shoe[cards[0] - 1]), size, spare)
        else:
            worth = hand.worth(action)
        values[action] = worth / no_natural
    if sorted(cards) == [1, 10] and position.hands == 1:
        values[Action.STAND] = natural_pays(rules)
    return Advice(values, float(hand.bust[0]) / no_natural)


def most_hands(rules: Rules, card: int) -> int:
    return rules.max_hands_aces if card == 1 else rules.max_hands


def natural_pays(rules: Rules) -> float:
    return rules.natural_win(100) / 100


def _unseen(position: Position) -> Ints:
    if sum(position.hand) > 21:
        raise BadField("the hand is already bust")
    seen = np.bincount([*position.hand, position.up, *position.removed], minlength=11)[1:]
    full = full_shoe(position.rules.decks)
    if (seen > full).any():
        card = int((seen > full).argmax())
        name = _NAMES.get(card + 1, f"{card + 1}s")
        raise ShoeTooShort(f"that is {seen[card]} {name}, and the shoe has only {full[card]}")
    if seen.sum() == full.sum():
        raise ShoeTooShort("no card is left for the dealer")
    return full - seen


def _points(cards: Iterable[Card | None]) -> tuple[int, ...]:
    return tuple(card.points for card in cards if card)
