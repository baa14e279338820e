"""What is said about seats: a full table's offers, the pace, and a table's More… button."""

from collections.abc import Mapping

from discord import ButtonStyle

from blackjack.actions import Action, Objection
from blackjack.view import SeatView
from bot.tables.view import TableView
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Component, Screen, button, row
from bot.ui.language import N_, Words, _, pgettext
from bot.ui.table import wording
from bot.ui.table.screens import ACTIONS, JOIN, round_row, status_buttons
from bot.ui.text import currency, hands, refusals
from bot.ui.text.plain import plain_words

CLEARED = N_("Anything that you had down came back, and your bet is the minimum again.")
SAT_OUT = N_(
    "You chose to sit out, so the table will not wait for you. Any undealt bet came back, and a "
    "hand in play is still yours to finish. Bet or press Deal to play again."
)
LEFT = N_(
    "You left the table. Any undealt bet came back, and a hand in play is still yours to finish."
)
_WAYS_IN = {
    "private": (
        N_("You can play at a table of your own, which only you can see."),
        N_("Play in private"),
    ),
    "queue": (N_("You can have the next seat that comes free."), N_("Take the next free seat")),
}
_EXPLAINED = (Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)


def way_in(refused: str, verb: str, bet: int) -> Screen:
    """A full table's refusal, with the one button that gets the member cards, and their bet."""
    words, label = _WAYS_IN[verb]
    offer = button(label, Id(verb, "", bet), ButtonStyle.success)
    return layout.screen(f"{refused} {words()}", row(offer))


def seated_beside(table: TableView, user_id: int, link: str | None, thread_id: int | None) -> str:
    """For an arrival at a full table. There is no thread if a seat came free there after all."""
    where = _("This table is full, so your seat is in {thread}.", thread=text.channel(thread_id))
    seated = wording.seated(table, user_id, link)
    return f"{where} {seated}" if thread_id else seated


def thread_name(number: int) -> str:
    return _("Blackjack table {number}", number=number)


def queued(table: TableView, user_id: int) -> str | None:
    """None if a seat was free after all."""
    waiting = [member.user_id for member in table.queue]
    if user_id not in waiting:
        return None
    return _(
        "You joined the queue as number {place}. The table will show your "
        "name when you have a seat: then press Deal.",
        place=waiting.index(user_id) + 1,
    )


def pace_offer(words: str, *, together: bool) -> Screen:
    return layout.screen(words, row(_pace_button(together)))


def out_of_turn(refused: str) -> Screen:
    return pace_offer(
        f"{refused}\n" + _("This table can let everyone play at once."), together=True
    )


def other_pace(table: TableView, seated: str) -> Screen:
    """For someone who asked for one pace, and joined a table that has the other."""
    words = _("This table was already open, with players taking turns.")
    if table.together:
        words = _("This table was already open, with everyone playing at once.")
    return pace_offer(f"{seated}\n{words}", together=not table.together)


def pace_set(together: bool) -> str:
    if together:
        return _("You switched the table: from the next deal, everyone plays at once.")
    return _("You switched the table: from the next deal, players take turns.")


def closed_moves(
    seat: SeatView, objections: Mapping[Action, Objection], means_cents: int, allowed_cents: int
) -> list[str]:
    """Why each move that a seat cannot make is closed to it: chips, limits or the rules."""
    lines, means = [], currency.figure(means_cents)
    for action, cost in seat.offers:
        move = ACTIONS[action][0]()
        if cost > means_cents:
            facts = {"move": move, "cost": currency.figure(cost), "have": means}
            # Translators: {move} is a button's label, such as Double.
            lines.append(_("**{move}** needed {cost} more, and you had {have}.", **facts))
        elif cost > allowed_cents:
            lines.append(_("**{move}** was ruled out by your loss limit or break.", move=move))
    if seat.playing is not None:
        ruled_out = (action for action in _EXPLAINED if action in objections)
        lines += [
            f"**{ACTIONS[a][0]()}**: {refusals.OBJECTIONS[objections[a]]()}" for a in ruled_out
        ]
    return lines


def not_offered_insurance() -> str:
    return f"**{ACTIONS[Action.INSURE][0]()}**: {refusals.NOT_OFFERED_INSURANCE()}"


def more(table: TableView, user_id: int, balance_cents: int | None, closed: list[str]) -> Screen:
    """One member's own panel for a table. It leads with the last round, or with their hand."""
    if balance_cents is None:
        had = ""
    elif not table.bank.in_currency:
        had = _("Your stack was **{stack}** when you asked.", stack=text.chips(balance_cents))
    else:
        balance = currency.figure(balance_cents, bold=True)
        had = _("Your balance was {balance} when you asked.", balance=balance)
    lines = [had, *closed]
    if not (table.private or table.player(user_id)):
        lines.append(_("You had no seat at this table."))
    if table.takes_bets and not table.in_play:
        # Translators: a commitment is the hash that fixes a shuffle before the bets are made.
        lines.append("-# " + _("Next commitment: {commitment}", commitment=table.commitment))
    words = "\n".join(filter(None, lines))
    lead = _round(table, user_id, layout.MOST_TEXT - text.length(f"\n\n{words}"))
    checks = [round_row(table.played_id)] if table.played_id and table.settled else []
    rows = (row(*each) for each in _choices(table, user_id) if each)
    first: list[layout.Part] = [lead, *checks, layout.DIVIDER] if lead else []
    return layout.screen(*first, words, *rows)


def _round(table: TableView, user_id: int, room: int) -> str:
    """The member's own seat in full. In plain words, a shared table is told whole."""
    if plain_words() and not table.private:
        return "\n".join(filter(None, wording.table_text(table, room=room)))
    if table.round is None:
        return ""
    own = [(n, member) for n, member in enumerate(table.members) if member.user_id == user_id]
    if own:
        return wording.own_cards(table.round, own[0][0], own[0][1].name)
    return hands.dealer_line(table.round) if table.settled else ""


def _choices(table: TableView, user_id: int) -> list[list[Component]]:
    """Rows of buttons. Their number is 1 if the table is the member's own."""

    def choice(label: Words, word: str) -> Component:
        return button(label, Id("seat", f"{word}_{table.name}", int(table.private)))

    player, own = table.player(user_id), status_buttons(table)
    if player is None:
        if any(member.user_id == user_id for member in table.queue):
            return [[choice(_("Leave the queue"), "leave"), *own]]
        return [own if table.private or table.bank.must_play else [choice(JOIN, "join"), *own]]
    has_bet = player.down_cents or (table.takes_bets and not table.in_play)
    first = [choice(pgettext("table button", "Clear"), "clear")] if has_bet else []
    fixed = table.private or table.bank.must_play  # so there is no sitting out, and one pace
    if not fixed:
        first.append(choice(_("Sit out"), "out"))
    if table.bank.may_leave:
        holds_cards = table.in_play and any(each.user_id == user_id for each in table.members)
        leave = _("Leave after this hand") if holds_cards else pgettext("table button", "Leave")
        first.append(choice(leave, "leave"))
    return [first, own if fixed else [_pace_button(not table.together, table.name), *own]]


def _pace_button(together: bool, table_name: str = "") -> Component:
    label = _("Play together next round") if together else _("Take turns next round")
    pace = "together" if together else "turns"
    return button(label, Id("pace", f"{pace}_{table_name}"), ButtonStyle.primary)
