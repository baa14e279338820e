"""A round told move by move, in plain text."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from blackjack.actions import Action
from blackjack.cards import Card, Total, is_natural, total
from blackjack.hands import Outcome
from blackjack.record import Step
from blackjack.round import Phase, Round, Turn
from bot.ui import text
from bot.ui.language import N_, _
from bot.ui.text import currency

_Shown = Callable[[tuple[Card, ...]], str]
# Translators: {hand} is cards and their total, and {net} is a signed amount, such as "+50".
INSURANCE = N_("{name} settles insurance: {net}.")
NET = N_("{name} ends the round at {net}.")
_MOVES = {
    # Translators: {hand} is the hand's cards and total, after the move.
    Action.HIT: N_("{name} hits: {hand}."),
    Action.STAND: N_("{name} stands on {hand}."),
    Action.DOUBLE: N_("{name} doubles: {hand}."),
    Action.SPLIT: N_("{name} splits: {hand}."),
    Action.SURRENDER: N_("{name} surrenders {hand}."),
    Action.INSURE: N_("{name} takes insurance."),
    Action.DECLINE: N_("{name} declines insurance."),
}
OUTCOMES = {
    Outcome.BLACKJACK: N_("{name} has blackjack with {hand}: {net}."),
    Outcome.WIN: N_("{name} wins with {hand}: {net}."),
    Outcome.PUSH: N_("{name} pushes with {hand}."),
    Outcome.LOSE: N_("{name} loses with {hand}: {net}."),
    Outcome.BUST: N_("{name} is bust with {hand}: {net}."),
    Outcome.SURRENDER: N_("{name} surrendered {hand}: {net}."),
}


def narrate(
    steps: Sequence[Step], names: Sequence[str] | None = None, faces: text.Faces = text.bare_cards
) -> Iterator[str]:
    def shown(cards: tuple[Card, ...]) -> str:
        return f"{faces(cards)} ({text.points(total(cards))})"

    dealt, last = steps[0].round, steps[-1].round
    names = names or [seat_name(number + 1) for number in range(len(dealt.seats))]
    for who, seat in zip(names, dealt.seats, strict=True):
        bet, hand = currency.brief(seat.bet_cents), shown(seat.hands[0].cards)
        yield _("{name} bets {bet} and gets {hand}.", name=who, bet=bet, hand=hand)
    yield _("The dealer shows {card}.", card=faces(dealt.dealer[:1]))
    if last.together and last.moves and len(names) > 1:
        yield _("Everyone plays at once. The moves are in the order that the table took them.")
    for before, step in pairwise(steps):
        assert step.seat is not None
        assert step.action is not None
        turn = before.round.turn_of(step.seat) or Turn(step.seat, 0)
        hand = shown(step.round.hand(turn).cards)
        yield _MOVES[step.action](name=names[step.seat], hand=hand)
    if last.phase is not Phase.OVER:
        yield _("The round was voided here, and the stakes still in play went back.")
        return
    yield dealer(shown(last.dealer), total(last.dealer), is_natural(last.dealer))
    for index, who in enumerate(names):
        yield from _results(last, index, who, shown)


def _results(state: Round, index: int, who: str, shown: _Shown) -> Iterator[str]:
    hands = state.seats[index].hands
    for hand in hands:
        outcome = hand.outcome(state.dealer, state.rules)
        net = currency.brief(hand.net_cents(outcome, state.rules), signed=True)
        yield OUTCOMES[outcome](name=who, hand=shown(hand.cards), net=net)
    if insurance := state.insurance_net_cents(index):
        yield INSURANCE(name=who, net=currency.brief(insurance, signed=True))
    if insurance or len(hands) > 1:
        net = currency.brief(state.net_cents(index) or 0, signed=True)
        yield NET(name=who, net=net)


def dealer(hand: str, value: Total, natural: bool) -> str:
    if natural:
        return _("The dealer has blackjack with {hand}.", hand=hand)
    if value.bust:
        return _("The dealer is bust with {hand}.", hand=hand)
    return _("The dealer has {hand}.", hand=hand)


def seat_name(number: int) -> str:
    # Translators: this stands in place of a player's name.
    return _("Seat {number}", number=number)
