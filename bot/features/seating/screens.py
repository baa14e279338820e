"""What is said about seats: a full table's offers, the pace, and a table's More… button."""

from collections.abc import Mapping

from discord import ButtonStyle

from blackjack.actions import Action, Objection
from blackjack.money import CHIP
from blackjack.view import SeatView
from bot.tables.view import TableView
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Component, Screen, button, row
from bot.ui.table.screens import ACTIONS
from bot.ui.text import currency, refusals

NO_THREAD = "The table was full, and no other could be opened for your bet in a thread."
NOT_OFFERED = f"**Insure**: {refusals.NOT_OFFERED_INSURANCE()}"
SAT_OUT = (
    "You chose to sit out, so the table will not wait for you. Any undealt bet came back, and a "
    "hand in play is still yours to finish. Bet or press Deal to play again."
)
LEFT = "You left the table. Any undealt bet came back, and a hand in play is still yours to finish."
_WAYS_IN = {
    "overflow": ("Another table can seat you, in a thread.", "Join another table"),
    "private": ("You can play at a table of your own, which only you can see.", "Play in private"),
    "queue": ("You can have the next seat that comes free.", "Take the next free seat"),
}
_EXPLAINED = (Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)


def way_in(refused: str, verb: str, bet_cents: int) -> Screen:
    """A full table's refusal, with the one button that gets the member cards, and their bet."""
    words, label = _WAYS_IN[verb]
    offer = button(label, Id(verb, "", bet_cents // CHIP), ButtonStyle.success)
    return layout.screen(f"{refused} {words}", row(offer))


def thread_name(number: int) -> str:
    return f"Blackjack table {number}"


def queued(table: TableView, user_id: int) -> str | None:
    """None if a seat was free after all."""
    waiting = [member.user_id for member in table.queue]
    if user_id not in waiting:
        return None
    return (
        f"You joined the queue as number {waiting.index(user_id) + 1}. The table will show your "
        "name when you have a seat: then press Deal."
    )


def pace_offer(words: str, *, together: bool) -> Screen:
    return layout.screen(words, row(_pace_button(together)))


def out_of_turn(refused: str) -> Screen:
    return pace_offer(f"{refused}\nThis table can let everyone play at once.", together=True)


def other_pace(table: TableView, seated: str) -> Screen:
    """For someone who asked for one pace, and joined a table that has the other."""
    words = "This table was already open, with players taking turns."
    if table.together:
        words = "This table was already open, with everyone playing at once."
    return pace_offer(f"{seated}\n{words}", together=not table.together)


def pace_set(together: bool) -> str:
    if together:
        return "You switched the table: from the next deal, everyone plays at once."
    return "You switched the table: from the next deal, players take turns."


def closed_moves(
    seat: SeatView, objections: Mapping[Action, Objection], means_cents: int
) -> list[str]:
    """Why each move that a seat cannot make is closed to it: the rules, or too few chips."""
    offers, means = dict(seat.offers), currency.figure(means_cents)
    lines = [
        f"**{ACTIONS[action][0]()}** needed {currency.figure(cost)} more, and you had {means}."
        for action, cost in offers.items()
        if cost > means_cents
    ]
    if seat.playing is not None:
        ruled_out = (action for action in _EXPLAINED if action in objections)
        lines += [
            f"**{ACTIONS[a][0]()}**: {refusals.OBJECTIONS[objections[a]]()}" for a in ruled_out
        ]
    return lines


def more(table: TableView, user_id: int, balance_cents: int, closed: list[str]) -> Screen:
    """One member's own panel for a table."""
    balance = currency.figure(balance_cents, bold=True)
    lines = [f"Your balance was {balance} when you asked.", *closed]
    if table.tournament:
        lines[0] = f"Your stack was **{text.chips(balance_cents)}** when you asked."
    player = next((each for each in table.players if each.user_id == user_id), None)
    if table.private:
        return layout.screen("\n".join(lines))
    if player is None:
        waiting = any(member.user_id == user_id for member in table.queue)
        leave = [row(button("Leave the queue", Id("seat", "leave")))] if waiting else []
        return layout.screen("\n".join([*lines, "You had no seat at this table."]), *leave)
    holds_cards = table.in_play and any(member.user_id == user_id for member in table.members)
    choices = row(
        button("Sit out", Id("seat", "out")),
        button("Leave after this hand" if holds_cards else "Leave", Id("seat", "leave")),
    )
    return layout.screen("\n".join(lines), choices, row(_pace_button(not table.together)))


def _pace_button(together: bool) -> Component:
    label = "Play together next round" if together else "Take turns next round"
    return button(label, Id("pace", "together" if together else "turns"), ButtonStyle.primary)
