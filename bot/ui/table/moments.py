"""A few words for a rare win. They pay nothing, and a seat that has not gained gets none."""

from blackjack.hands import Outcome
from blackjack.view import HandView
from bot.tables.view import TableView
from bot.ui.language import ngettext, pgettext

_SHORTEST_RUN = 5
_SEVENS = "7-7-7"


def of_seat(table: TableView, index: int) -> str:
    """A feature's moment for this seat, or else the rarest thing that its win was, if anything."""
    assert table.round is not None
    seat = table.round.seats[index]
    note = table.notes.get(table.members[index].user_id)
    if note and note.is_moment and table.settled and (seat.net_cents or 0) >= 0:
        return note.words()
    if (seat.net_cents or 0) <= 0:
        return ""
    won = [hand for hand in seat.hands if hand.outcome in (Outcome.WIN, Outcome.BLACKJACK)]
    if any([card and card.rank for card in hand.cards] == ["7"] * 3 for hand in won):
        return _SEVENS
    if cards := max((len(hand.cards) for hand in won if _is_long_21(hand)), default=0):
        # Translators: this and the other moments go on a seat's line and in the picture, so keep
        # them to about 15 letters. Here {count} is five or more.
        return ngettext("{count}-card 21", "{count}-card 21", cards)
    if (run := dict(table.runs).get(index, 0)) >= _SHORTEST_RUN:
        return ngettext("{count}-win streak", "{count}-win streak", run)
    if len(won) == len(seat.hands) > 1:
        return pgettext("moment", "Perfect split")
    if seat.hands[0].outcome is Outcome.BLACKJACK:
        return pgettext("moment", "Blackjack")
    return pgettext("moment", "Personal best") if index in table.bests else ""


def of_table(table: TableView) -> str:
    seen = table.round
    # With a bank's own chips, the seats play against each other.
    if seen is None or not (seen.dealer_total.bust and seen.seats[1:] and table.bank.in_currency):
        return ""
    swept = all((seat.net_cents or 0) > 0 for seat in seen.seats)
    return pgettext("moment", "Everyone wins") if swept else ""


def _is_long_21(hand: HandView) -> bool:
    return len(hand.cards) >= 5 and hand.total is not None and hand.total.points == 21
