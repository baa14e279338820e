"""Positions that are described and not dealt: a hand that has not been split."""

from blackjack.actions import Action
from blackjack.cards import RANKS, Card
from blackjack.coach.advice import Position
from blackjack.errors import BadField
from blackjack.hands import Hand, Seat
from blackjack.round import Phase, Round
from blackjack.rules import Rules
from blackjack.shoe import Shoe


def described(
    rules: Rules, hand: tuple[int, ...], up: int, removed: tuple[int, ...] = ()
) -> Position:
    """The position of a hand given by its points.

    The engine says which moves are legal. A hand that is over can only stand.
    """
    if len(hand) < 2:
        raise BadField("a hand has at least two cards")
    cards = tuple(Card(RANKS[points - 1], "S") for points in hand)
    state = Round(rules, Phase.TURNS, (Seat(0, (Hand(cards, 0),)),), (), (), Shoe.stacked(""))
    actions = state.legal_actions(0) if state.turn else (Action.STAND,)
    return Position(rules, hand, up, actions, removed)
