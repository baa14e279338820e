"""A round told move by move, in plain text."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from blackjack.actions import Action
from blackjack.cards import Card, is_natural, total
from blackjack.hands import Outcome
from blackjack.record import Step
from blackjack.round import Phase, Round, Turn
from bot.ui import text
from bot.ui.text import currency

_Shown = Callable[[tuple[Card, ...]], str]
_MOVES = {
    Action.HIT: "{who} hits: {hand}.",
    Action.STAND: "{who} stands on {hand}.",
    Action.DOUBLE: "{who} doubles: {hand}.",
    Action.SPLIT: "{who} splits: {hand}.",
    Action.SURRENDER: "{who} surrenders {hand}.",
    Action.INSURE: "{who} takes insurance.",
    Action.DECLINE: "{who} declines insurance.",
}
_OUTCOMES = {
    Outcome.BLACKJACK: "{who} has blackjack with {hand}: {net}.",
    Outcome.WIN: "{who} wins with {hand}: {net}.",
    Outcome.PUSH: "{who} pushes with {hand}.",
    Outcome.LOSE: "{who} loses with {hand}: {net}.",
    Outcome.BUST: "{who} is bust with {hand}: {net}.",
    Outcome.SURRENDER: "{who} surrendered {hand}: {net}.",
}


def narrate(
    steps: Sequence[Step], names: Sequence[str] | None = None, faces: text.Faces = text.bare_cards
) -> Iterator[str]:
    def shown(cards: tuple[Card, ...]) -> str:
        return f"{faces(cards)} ({text.total(total(cards))})"

    dealt, last = steps[0].round, steps[-1].round
    names = names or [f"Seat {number + 1}" for number in range(len(dealt.seats))]
    for who, seat in zip(names, dealt.seats, strict=True):
        yield f"{who} bets {currency.brief(seat.bet_cents)} and gets {shown(seat.hands[0].cards)}."
    yield f"The dealer shows {faces(dealt.dealer[:1])}."
    if last.together and last.moves and len(names) > 1:
        yield "Everyone plays at once. The moves are in the order that the table took them."
    for before, step in pairwise(steps):
        assert step.seat is not None
        assert step.action is not None
        turn = before.round.turn_of(step.seat) or Turn(step.seat, 0)
        hand = shown(step.round.hand(turn).cards)
        yield _MOVES[step.action].format(who=names[step.seat], hand=hand)
    if last.phase is not Phase.OVER:
        yield "The round was voided here, and the stakes still in play went back."
        return
    yield _dealer(last.dealer, shown)
    for index, who in enumerate(names):
        yield from _results(last, index, who, shown)


def _results(state: Round, index: int, who: str, shown: _Shown) -> Iterator[str]:
    hands = state.seats[index].hands
    for hand in hands:
        outcome = hand.outcome(state.dealer, state.rules)
        net = currency.brief(hand.net_cents(outcome, state.rules), signed=True)
        yield _OUTCOMES[outcome].format(who=who, hand=shown(hand.cards), net=net)
    if insurance := state.insurance_net_cents(index):
        yield f"{who} settles insurance: {currency.brief(insurance, signed=True)}."
    if insurance or len(hands) > 1:
        net = currency.brief(state.net_cents(index) or 0, signed=True)
        yield f"{who} ends the round at {net}."


def _dealer(cards: tuple[Card, ...], shown: _Shown) -> str:
    if is_natural(cards):
        return f"The dealer has blackjack with {shown(cards)}."
    if total(cards).bust:
        return f"The dealer is bust with {shown(cards)}."
    return f"The dealer has {shown(cards)}."
