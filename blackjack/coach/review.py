"""Each decision of a finished round, beside the best one."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Any

from blackjack.actions import Action
from blackjack.cards import Card
from blackjack.coach.advice import Advice, Position, ShoeTooShort, advise, position_of
from blackjack.record import Step, steps
from blackjack.view import HandView, RoundView, view

_FREE = (Action.HIT, Action.STAND, Action.SURRENDER, Action.DECLINE)
_ROUNDING = 1e-9


@dataclass(frozen=True, slots=True)
class Decision:
    """One move of a finished round, beside the best move."""

    number: int  # its place among the record's actions
    seat: int
    hand: HandView
    up: Card | None
    action: Action
    best: Action
    cost: float  # for each chip of the hand's bet

    @property
    def right(self) -> bool:
        return self.cost < _ROUNDING

    @property
    def cost_cents(self) -> int:
        return round(self.cost * self.hand.bet_cents)


def own_hand(seen: RoundView, seat: int) -> HandView:
    return seen.seats[seat].hands[seen.seats[seat].playing or 0]


def at_the_table(seen: RoundView, seat: int, dealt: str) -> Advice:
    """Advice for a seat in a real round.

    A shoe that may run out is about to be followed by a full one, so that one is advised for.
    """
    position = position_of(seen, seat, dealt)
    if position.removed:
        return _advice(position)
    # A lone player on a fresh shoe meets the same few thousand positions again and again.
    return _remembered(replace(position, hand=tuple(sorted(position.hand))))


def _advice(position: Position) -> Advice:
    try:
        return advise(position)
    except ShoeTooShort:
        return advise(replace(position, removed=()))


_remembered = lru_cache(maxsize=8192)(_advice)


def best_affordable(advice: Advice, short: bool) -> Action:
    """The best move that the player can pay for.

    Double and split cost the same, so a player can pay for both or for neither.
    """
    return advice.best(_FREE if short else None)


def review(
    record: Mapping[str, Any], short: Collection[int] = (), only_seat: int | None = None
) -> Iterator[Decision]:
    """Each decision of a recorded round, graded.

    ``short`` numbers the decisions at which the player could not pay for another stake.
    """
    return review_steps(steps(record), record.get("proof", {}).get("dealt", ""), short, only_seat)


def review_steps(
    played: Iterable[Step], dealt: str, short: Collection[int] = (), only_seat: int | None = None
) -> Iterator[Decision]:
    """``dealt`` is what had left the shoe before the round."""
    for number, (before, step) in enumerate(pairwise(played)):
        assert step.seat is not None
        assert step.action is not None
        if only_seat not in (None, step.seat):
            continue
        seen = view(before.round, viewer=step.seat)
        advice = at_the_table(seen, step.seat, dealt)
        best = best_affordable(advice, number in short)
        cost = max(0.0, advice.values[best] - advice.values[step.action])
        hand = own_hand(seen, step.seat)
        yield Decision(number, step.seat, hand, seen.dealer[0], step.action, best, cost)
