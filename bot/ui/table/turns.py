"""Whom a round is waiting for, as both the table's text and its alt text say it."""

from collections.abc import Callable

from blackjack.round import Phase
from blackjack.view import RoundView, SeatView
from bot.ui.language import N_, _

INSURANCE = N_("Insurance?")
INSURANCE_TERMS = N_("It costs half your bet, and pays 2 to 1 if the dealer has blackjack.")


def waiting(seen: RoundView, name: Callable[[int], str]) -> str:
    """Who is to decide, and on which hand of a split. ``name`` is given a seat's index."""
    if seen.phase is Phase.INSURANCE:
        return _("Waiting for {names}.", names=", ".join(map(name, seen.waiting_for)))
    if seen.together:
        names = (on_hand(name(n), seen.seats[n], seen.seats[n].playing) for n in seen.waiting_for)
        return _("Still deciding: {names}.", names=", ".join(names))
    (index,) = seen.waiting_for
    turn, seat = _("It is {name}'s turn.", name=name(index)), seen.seats[index]
    if len(seat.hands) == 1 or seat.playing is None:
        return turn
    # Translators: which of a split's hands is to be played. It follows "It is Ann's turn."
    hand = _("Hand {number} of {hands}.", number=seat.playing + 1, hands=len(seat.hands))
    return f"{turn} {hand}"


def on_hand(name: str, seat: SeatView, hand: int | None) -> str:
    """A player's name and, after a split, which of their hands is meant."""
    if len(seat.hands) == 1 or hand is None:
        return name
    return _("{name} (hand {number} of {hands})", name=name, number=hand + 1, hands=len(seat.hands))
