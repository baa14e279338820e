"""A round in words: the dealer's line, and each player's."""

from blackjack.hands import Outcome
from blackjack.round import Phase
from blackjack.view import HandView, RoundView, SeatView
from bot.ui import text
from bot.ui.language import N_, NP_, _, pgettext
from bot.ui.text import currency
from bot.ui.text.plain import plain_words

_OUTCOMES = {
    # Translators: how a hand ended. Its signed amount follows, as in "loss -50".
    Outcome.BLACKJACK: NP_("hand's result", "blackjack"),
    Outcome.WIN: NP_("hand's result", "win"),
    Outcome.PUSH: NP_("hand's result", "push"),
    Outcome.LOSE: NP_("hand's result", "loss"),
    Outcome.BUST: NP_("hand's result", "bust"),
    Outcome.SURRENDER: NP_("hand's result", "surrender"),
}
# Translators: what a seat won or lost in all. {net} has a sign: "+50".
NET = N_("net {net}")
TURN = "👉"


def result(net_cents: int) -> str:
    """What a hand or a seat won or lost, which is always written with its sign."""
    return ("" if net_cents else "±") + currency.compact(net_cents, signed=True)


def dealer_line(seen: RoundView, faces: text.Faces = text.cards) -> str:
    who, cards = _("Dealer"), faces(seen.dealer)
    line = f"**{who}** {cards}"
    if seen.phase is not Phase.OVER:
        return line
    if seen.dealer_natural:
        return f"{line}{',' if plain_words() else ''} **{_OUTCOMES[Outcome.BLACKJACK]()}**"
    line = f"{line} {text.total(seen.dealer_total)}"
    return joined(line, f"**{_OUTCOMES[Outcome.BUST]()}**") if seen.dealer_total.bust else line


def seat_lines(seen: RoundView, index: int, who: str, faces: text.Faces = text.cards) -> list[str]:
    """A seat in full, with each stake and how it ended. Only the seat's own result is in bold."""
    seat, insurance = seen.seats[index], ""
    if seat.insurance_cents and seat.insurance_net_cents is None:
        insurance = _("Insured for {amount}", amount=currency.compact(seat.insurance_cents))
    elif seat.insurance_net_cents:
        insurance = _("Insurance {net}", net=result(seat.insurance_net_cents))
    net = "" if seat.net_cents is None else f"**{NET(net=result(seat.net_cents))}**"
    if len(seat.hands) > 1:
        told = [
            joined(f"{_mark(seat, number)} {_cards(hand, faces)}", stake(hand), _ending(hand))
            for number, hand in enumerate(seat.hands)
        ]
        return [joined(who, insurance, net), *told]
    (hand,) = seat.hands
    held, ending = f"{who} {_only_hand(hand, faces)}", _ending(hand)
    if insurance:
        return [joined(held, stake(hand), ending, insurance, net)]
    return [joined(held, stake(hand), ending and f"**{ending}**")]


def stake(hand: HandView) -> str:
    bet = currency.compact(hand.bet_cents)
    if hand.doubled:
        return _("doubled to {bet}", bet=bet)
    return pgettext("what a hand has staked", "bet {bet}", bet=bet)


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _mark(seat: SeatView, number: int) -> str:
    """What starts the line of one of a split's hands."""
    if plain_words():
        return _("Hand {number}:", number=number + 1)
    return TURN if seat.playing == number else "↳"


def _cards(hand: HandView, faces: text.Faces) -> str:
    return faces(hand.cards) + (f" {text.total(hand.total)}" if hand.total else "")


def _only_hand(hand: HandView, faces: text.Faces) -> str:
    if plain_words() and len(hand.cards) == 2 and hand.total and hand.total.points == 21:
        return f"{faces(hand.cards)}, {_OUTCOMES[Outcome.BLACKJACK]()}"
    return _cards(hand, faces)


def _ending(hand: HandView) -> str:
    if (outcome := hand.outcome) is None or hand.net_cents is None:
        return ""
    if outcome is Outcome.BLACKJACK and plain_words():  # its cards have just said so
        outcome = Outcome.WIN
    return f"{_OUTCOMES[outcome]()} {result(hand.net_cents)}"
