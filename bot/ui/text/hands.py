"""A round in words: the dealer's line, and each player's."""

from blackjack.hands import Outcome
from blackjack.round import Phase
from blackjack.view import HandView, RoundView, SeatView
from bot.ui import text
from bot.ui.language import N_, NP_, _, pgettext
from bot.ui.text import currency
from bot.ui.text.plain import plain_words

_OUTCOMES = {
    # Translators: these end a hand's line, which is tight on a phone. {net} has a sign: "+50".
    Outcome.BLACKJACK: NP_("hand's result", "blackjack {net}"),
    Outcome.WIN: NP_("hand's result", "wins {net}"),
    Outcome.PUSH: NP_("hand's result", "push"),
    Outcome.LOSE: NP_("hand's result", "loses {lost}"),
    Outcome.BUST: NP_("hand's result", "bust {net}"),
    Outcome.SURRENDER: NP_("hand's result", "surrenders {lost}"),
}
_OUTCOMES_FIRST = {  # at the start of a line
    Outcome.BLACKJACK: NP_("hand's result", "Blackjack {net}"),
    Outcome.WIN: NP_("hand's result", "Wins {net}"),
    Outcome.PUSH: NP_("hand's result", "Push"),
    Outcome.LOSE: NP_("hand's result", "Loses {lost}"),
    Outcome.BUST: NP_("hand's result", "Bust {net}"),
    Outcome.SURRENDER: NP_("hand's result", "Surrenders {lost}"),
}
_BLACKJACK = NP_("hand's result", "blackjack")
# Translators: what a seat won or lost in all. {net} has a sign: "+50".
NET = N_("net {net}")
_TURN = "👉"


def dealer_line(seen: RoundView, faces: text.Faces = text.cards) -> str:
    who, cards = _("Dealer"), faces(seen.dealer)
    line = f"**{who}** {cards}"
    if seen.phase is not Phase.OVER:
        return line
    if seen.dealer_natural:
        return f"{line}{',' if plain_words() else ''} **{_BLACKJACK()}**"
    line = f"{line} {text.total(seen.dealer_total)}"
    if seen.dealer_total.bust:
        bust = pgettext("hand's result", "bust")
        return f"{line} · **{bust}**"
    return line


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
    first, net, notes = seat.hands[0], _net(seat), []
    if len(seat.hands) > 1:
        lines = [_joined(who, net)]
        for number, hand in enumerate(seat.hands):
            held = f"{_mark(seat, number)} {_cards(hand, faces)}"
            lines.append(_joined(held, _bet(hand), _result(hand)))
    elif seat.net_cents is None:
        mark = "" if seat.playing is None or plain_words() else f"{_TURN} "
        lines = [_joined(f"{mark}{who} {_only_hand(first, faces)}", _bet(first))]
    elif seat.insurance_cents:
        lines = [_joined(f"{who} {_only_hand(first, faces)}", net)]
        notes.append(_result(first, starts_line=True))
    else:
        # On a phone a settled hand's line has no room for its bet, which moves to the small print.
        lines = [_joined(f"{who} {_only_hand(first, faces)}", f"**{_result(first)}**")]
        notes.append(_bet(first, starts_line=True))
    if seat.insurance_cents and seat.insurance_net_cents is None:
        notes.append(_("Insured for {amount}", amount=currency.compact(seat.insurance_cents)))
    elif insurance := seat.insurance_net_cents:
        notes.append(_("Insurance {net}", net=currency.compact(insurance, signed=True)))
    if seat.net_cents is not None and balance is not None:
        notes.append(_("Balance {balance}", balance=currency.brief(balance)))
    return [*lines, f"-# {_joined(*notes)}"] if notes else lines


def short_line(seat: SeatView, name: str, faces: text.Faces, tag: str = "") -> str:
    """A seat's cards, totals and net alone, for a table that has no room for more."""
    return _joined(text.name(name, tag), *(_cards(hand, faces) for hand in seat.hands), _net(seat))


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _mark(seat: SeatView, number: int) -> str:
    """What starts the line of one of a split's hands."""
    if plain_words():
        return _("Hand {number}:", number=number + 1)
    return _TURN if seat.playing == number else "↳"


def _cards(hand: HandView, faces: text.Faces) -> str:
    return faces(hand.cards) + (f" {text.total(hand.total)}" if hand.total else "")


def _only_hand(hand: HandView, faces: text.Faces) -> str:
    if plain_words() and len(hand.cards) == 2 and hand.total and hand.total.points == 21:
        return f"{faces(hand.cards)}, {_BLACKJACK()}"
    return _cards(hand, faces)


def _net(seat: SeatView) -> str:
    if seat.net_cents is None:
        return ""
    return f"**{NET(net=currency.compact(seat.net_cents, signed=True))}**"


def _result(hand: HandView, *, starts_line: bool = False) -> str:
    if (outcome := hand.outcome) is None or hand.net_cents is None:
        return ""
    if outcome is Outcome.BLACKJACK and plain_words():  # its cards have just said so
        outcome = Outcome.WIN
    net, lost = currency.compact(hand.net_cents, signed=True), currency.compact(-hand.net_cents)
    return (_OUTCOMES_FIRST if starts_line else _OUTCOMES)[outcome](net=net, lost=lost)


def _bet(hand: HandView, *, starts_line: bool = False) -> str:
    bet = currency.compact(hand.bet_cents)
    if hand.doubled:
        return _("Doubled to {bet}", bet=bet) if starts_line else _("doubled to {bet}", bet=bet)
    if starts_line:
        return pgettext("what a hand has staked", "Bet {bet}", bet=bet)
    return pgettext("what a hand has staked", "bet {bet}", bet=bet)
