"""A round in words: the dealer's line, and each player's."""

from blackjack.hands import Outcome
from blackjack.round import Phase
from blackjack.view import HandView, RoundView
from bot.ui import text

_OUTCOMES = {
    Outcome.BLACKJACK: "**blackjack {net}**",
    Outcome.WIN: "**wins {net}**",
    Outcome.PUSH: "**push**",
    Outcome.LOSE: "**loses {lost}**",
    Outcome.BUST: "**bust {net}**",
    Outcome.SURRENDER: "**surrenders {lost}**",
}
_TURN = "👉"


def dealer_line(seen: RoundView, faces: text.Faces = text.cards) -> str:
    cards, total = faces(seen.dealer), text.total(seen.dealer_total)
    if seen.phase is not Phase.OVER:
        return f"**Dealer** {cards}"
    if seen.dealer_natural:
        return f"**Dealer** {cards} **blackjack**"
    if seen.dealer_total.bust:
        return f"**Dealer** {cards} {total} · **bust**"
    return f"**Dealer** {cards} {total}"


def seat_lines(
    seen: RoundView,
    index: int,
    name: str,
    balance: int | None = None,
    faces: text.Faces = text.cards,
    tag: str = "",
) -> list[str]:
    """One line for a plain hand; more for a split, for insurance and for the new balance."""
    seat, who = seen.seats[index], text.name(name, tag)
    # On a phone a settled hand's line has no room for its bet, which moves to the small print.
    bet_below = len(seat.hands) == 1 and seat.net_cents is not None
    hands = [
        (f"{_TURN} " if seat.playing == number else "", _hand(hand, faces, not bet_below))
        for number, hand in enumerate(seat.hands)
    ]
    if len(hands) == 1:
        lines = [f"{hands[0][0]}{who} {hands[0][1]}"]
    else:
        lines = [who, *(f"{mark or '↳ '}{hand}" for mark, hand in hands)]
    notes = [_bet(seat.hands[0]).capitalize()] if bet_below else []
    if seat.insurance_cents and seat.insurance_net_cents is None:
        notes.append(f"Insured for {text.chips(seat.insurance_cents)}")
    elif seat.insurance_net_cents:
        notes.append(f"Insurance {text.signed(seat.insurance_net_cents)}")
    if seat.net_cents is not None and balance is not None:
        if seat.insurance_cents or len(hands) > 1:
            notes.append(f"Net {text.signed(seat.net_cents)}")
        notes.append(f"Balance {text.chips(balance)}")
    return [*lines, "-# " + " · ".join(notes)] if notes else lines


def _hand(hand: HandView, faces: text.Faces, with_bet: bool) -> str:
    parts = [faces(hand.cards) + (f" {text.total(hand.total)}" if hand.total else "")]
    if with_bet:
        parts.append(_bet(hand))
    if hand.outcome and hand.net_cents is not None:
        net, lost = text.signed(hand.net_cents), text.chips(-hand.net_cents)
        parts.append(_OUTCOMES[hand.outcome].format(net=net, lost=lost))
    return " · ".join(parts)


def _bet(hand: HandView) -> str:
    bet = text.chips(hand.bet_cents)
    return f"doubled to {bet}" if hand.doubled else f"bet {bet}"
