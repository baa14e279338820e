"""A round as someone at the table sees it. A hidden card is None, and so is all it implies."""

from dataclasses import dataclass, replace

from blackjack.actions import Action
from blackjack.cards import Card, Total, is_natural, total
from blackjack.hands import Hand, Outcome
from blackjack.round import Phase, Round, Turn
from blackjack.rules import Rules


@dataclass(frozen=True, slots=True)
class HandView:
    """A hand, less any card that the viewer may not see."""

    cards: tuple[Card | None, ...]
    total: Total | None
    bet_cents: int
    doubled: bool
    outcome: Outcome | None
    net_cents: int | None


@dataclass(frozen=True, slots=True)
class SeatView:
    """A seat, less any card that the viewer may not see."""

    hands: tuple[HandView, ...]
    insurance_cents: int
    insurance_net_cents: int | None
    net_cents: int | None
    offers: tuple[tuple[Action, int], ...]  # what looks legal from here, each with its cost
    playing: int | None = None  # which of its hands it may play now


@dataclass(frozen=True, slots=True)
class RoundView:
    """A round with no hidden card and no shoe in it, which is all that the screens are given."""

    rules: Rules
    phase: Phase
    dealer: tuple[Card | None, ...]
    dealer_total: Total  # of the cards that show
    dealer_natural: bool
    seats: tuple[SeatView, ...]
    turn: Turn | None
    waiting_for: tuple[int, ...]
    together: bool = False


def view(state: Round, viewer: int | None = None) -> RoundView:
    """What the channel sees or, given a seat, what that seat's player sees."""
    showing = state.dealer if state.over else state.dealer[:1]
    return RoundView(
        rules=state.rules,
        phase=state.phase,
        dealer=showing if state.over else (*showing, None),
        dealer_total=total(showing),
        dealer_natural=is_natural(showing),
        seats=tuple(_seat(state, seat, seat == viewer) for seat in range(len(state.seats))),
        turn=state.turn,
        waiting_for=state.waiting_for,
        together=state.together,
    )


def _seat(state: Round, index: int, own: bool) -> SeatView:
    seat = state.seats[index]
    hidden = not own and _face_down(state, seat.hands[0])
    actions = _seemingly_legal(state, index) if hidden else state.legal_actions(index)
    return SeatView(
        hands=tuple(_hand(state, hand, hidden) for hand in seat.hands),
        insurance_cents=seat.insurance_cents,
        insurance_net_cents=state.insurance_net_cents(index),
        net_cents=state.net_cents(index),
        offers=tuple((action, state.cost_cents(index, action)) for action in actions),
        playing=turn.hand if (turn := state.turn_of(index)) else None,
    )


def _hand(state: Round, hand: Hand, hidden: bool) -> HandView:
    outcome = state.outcome(hand)
    return HandView(
        cards=(hand.cards[0], None, *hand.cards[2:]) if hidden else hand.cards,
        total=None if hidden else hand.total,
        bet_cents=hand.bet_cents,
        doubled=hand.doubled,
        outcome=outcome,
        net_cents=hand.net_cents(outcome, state.rules) if outcome else None,
    )


def _face_down(state: Round, hand: Hand) -> bool:
    if not state.rules.face_down or state.over or hand.doubled or hand.split:
        return False
    return state.outcome(hand) not in (Outcome.BUST, Outcome.BLACKJACK)


def _seemingly_legal(state: Round, seat: int) -> tuple[Action, ...]:
    """Judge a face-down hand as if it were a pair, so that a dead Split gives nothing away."""
    turn = state.turn_of(seat)
    if turn and len((hand := state.hand(turn)).cards) == 2:
        state = state.with_hands(turn, replace(hand, cards=hand.cards[:1] * 2))
    return state.legal_actions(seat)
