"""A round in words: the dealer's line, and each player's."""

from blackjack.hands import Outcome
from blackjack.round import Phase
from blackjack.view import HandView, RoundView
from bot.ui import text
from bot.ui.text import currency

_OUTCOMES = {
    Outcome.BLACKJACK: "blackjack {net}",
    Outcome.WIN: "wins {net}",
    Outcome.PUSH: "push",
    Outcome.LOSE: "loses {lost}",
    Outcome.BUST: "bust {net}",
    Outcome.SURRENDER: "surrenders {lost}",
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
    """One line for a plain hand; more for a split, for insurance and for the new balance.

    The only result in bold is the seat's net.
    """
    seat, who = seen.seats[index], text.name(name, tag)
    net = (
        "" if seat.net_cents is None else f"**net {currency.compact(seat.net_cents, signed=True)}**"
    )
    first, notes = seat.hands[0], []
    if len(seat.hands) > 1:
        lines = [_joined(who, net)]
        for number, hand in enumerate(seat.hands):
            mark = _TURN if seat.playing == number else "↳"
            lines.append(_joined(f"{mark} {_cards(hand, faces)}", _bet(hand), _result(hand)))
    elif seat.net_cents is None:
        mark = "" if seat.playing is None else f"{_TURN} "
        lines = [_joined(f"{mark}{who} {_cards(first, faces)}", _bet(first))]
    elif seat.insurance_cents:
        lines = [_joined(f"{who} {_cards(first, faces)}", net)]
        notes.append(_capitalized(_result(first)))
    else:
        # On a phone a settled hand's line has no room for its bet, which moves to the small print.
        lines = [_joined(f"{who} {_cards(first, faces)}", f"**{_result(first)}**")]
        notes.append(_capitalized(_bet(first)))
    if seat.insurance_cents and seat.insurance_net_cents is None:
        notes.append(f"Insured for {currency.compact(seat.insurance_cents)}")
    elif seat.insurance_net_cents:
        notes.append(f"Insurance {currency.compact(seat.insurance_net_cents, signed=True)}")
    if seat.net_cents is not None and balance is not None:
        notes.append(f"Balance {currency.brief(balance)}")
    return [*lines, f"-# {_joined(*notes)}"] if notes else lines


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _capitalized(words: str) -> str:
    """With a capital first. ``str.capitalize`` would put an emoji's name in lower case."""
    return words[:1].upper() + words[1:]


def _cards(hand: HandView, faces: text.Faces) -> str:
    return faces(hand.cards) + (f" {text.total(hand.total)}" if hand.total else "")


def _result(hand: HandView) -> str:
    if hand.outcome is None or hand.net_cents is None:
        return ""
    net, lost = currency.compact(hand.net_cents, signed=True), currency.compact(-hand.net_cents)
    return _OUTCOMES[hand.outcome].format(net=net, lost=lost)


def _bet(hand: HandView) -> str:
    bet = currency.compact(hand.bet_cents)
    return f"doubled to {bet}" if hand.doubled else f"bet {bet}"
