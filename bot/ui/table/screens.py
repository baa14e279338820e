"""The table's message: its text and its buttons."""

from collections.abc import Sequence
from typing import Any

from discord import ButtonStyle, ui

from blackjack.actions import Action
from blackjack.money import CHIP
from blackjack.round import Phase
from bot.tables.view import TableView
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Component, button, row
from bot.ui.language import N_, NP_, _, pgettext
from bot.ui.table import decisions, phone, wording
from bot.ui.text import currency

AMOUNT_FIELD = "amount"
JOIN = NP_("table button", "Join")
_PLAY_AGAIN = N_("Play again")
_TWICE, _HALF = "\N{MULTIPLICATION SIGN}2", "½"
ACTIONS = {
    Action.HIT: (NP_("move", "Hit"), ButtonStyle.success),
    Action.STAND: (NP_("move", "Stand"), ButtonStyle.danger),
    Action.DOUBLE: (NP_("move", "Double"), ButtonStyle.primary),
    Action.SPLIT: (NP_("move", "Split"), ButtonStyle.primary),
    Action.SURRENDER: (NP_("move", "Surrender"), ButtonStyle.secondary),
    Action.INSURE: (NP_("move", "Insure"), ButtonStyle.primary),
    Action.DECLINE: (NP_("move", "No insurance"), ButtonStyle.secondary),
}


def table_screen(
    table: TableView,
    *,
    hints: bool = False,
    faces: text.Faces | None = None,
    picture: layout.Picture | None = None,
    earlier: TableView | None = None,
) -> layout.Screen:
    drawn, room = picture is not None, layout.MOST_TEXT - 1
    seats, prompt = wording.table_text(table, faces, drawn=drawn, earlier=earlier, room=room)
    if table.closed:
        words = layout.box(seats, layout.DIVIDER if seats else "", prompt, colour=layout.GREY)
        return layout.screen(words, *_closed_rows(table))
    rows = _playing_rows(table, hints) if table.in_play else _betting_rows(table)
    if picture:
        # No box, whose padding would cost a phone's width and height.
        return layout.screen(f"{seats}\n{prompt}".strip(), *rows, picture=picture)
    colour = layout.FELT if table.in_play else layout.GOLD
    words = layout.box(seats, layout.DIVIDER if seats else "", prompt, colour=colour)
    return layout.screen(words, *rows)


def play() -> Component:
    """The way to a table, from any message."""
    return button(pgettext("button", "Play"), Id("play"), ButtonStyle.success)


def play_again(verb: str = "again", number: int = 0) -> Component:
    """At an ordinary table, the number is 1 if it was private."""
    return button(_PLAY_AGAIN, Id(verb, "", number), ButtonStyle.success)


def round_row(round_id: str, *more: Component) -> Component:
    return row(
        button(pgettext("button", "Review"), Id("review", round_id)),
        button(pgettext("button", "Verify"), Id("verify", round_id)),
        *more,
    )


def bet_form(scope: str, low: int, high: int) -> ui.Modal:
    # Translators: examples of what can be typed as a bet, so each must be accepted.
    examples = _("250, 1.5k, 50%, all or max")
    amount = ui.TextInput[Any](custom_id=AMOUNT_FIELD, placeholder=examples, max_length=100)
    limits = _(
        "From {low} to {high}.", low=text.chips(low * CHIP), high=currency.plain_amount(high * CHIP)
    )
    field = ui.Label[Any](text=_("Your bet"), description=limits, component=amount)
    return layout.form(_("Place a bet"), Id("bet", scope), field)


def bet_offer(refused: str, cents: int, verb: str) -> layout.Screen:
    label = pgettext("button", "Bet {bet}", bet=currency.plain_figure(cents))
    offer = button(label, Id(verb, "", cents // CHIP), ButtonStyle.success)
    return layout.screen(f"{refused}\n" + _("`max` bets the most that you may."), row(offer))


def status_buttons(table: TableView) -> list[Component]:
    """The button of the table's bank, if it has one."""
    if not ((status := table.status()) and status.button):
        return []
    label, verb, number = status.button
    return [button(label, Id(verb, "", number))]


def _more(table: TableView) -> Component:
    return button(_("More…"), Id("more", decisions.scope(table)))


def _fitted(*buttons: Component, spare: Sequence[Component]) -> Component:
    """A row that does not wrap on a phone. The spare buttons go as need be, the last one first."""
    kept, spare = list(buttons), list(spare)
    while spare and not phone.fit_in_a_row(each["label"] for each in kept):
        kept.remove(spare.pop())
    return row(*kept)


def _closed_rows(table: TableView) -> list[Component]:
    first = [play_again(number=int(table.private))]
    if status := table.status():
        first = [play_again(*status.again)] if status.again else []
    rounds = [round_row(table.played_id)] if table.played_id else []
    first += status_buttons(table)
    return [row(*first), *rounds] if first else rounds


def _betting_rows(table: TableView) -> list[Component]:
    if not table.takes_bets:
        return [row(*status_buttons(table), _more(table))]
    scope = decisions.scope(table)
    chips = [
        button(f"+{text.chips(chip * CHIP)}", Id("chip", scope, chip))
        for chip in table.settings.chips
    ]
    # Deal is last in the second row, and Hit and Stand are first in the first. However the
    # message's height changes, a late tap on one cannot land on the other.
    return [
        _fitted(*chips, button(_TWICE, Id("twice", scope)), spare=chips[1:]),
        row(
            button(_HALF, Id("half", scope)),
            # Translators: four table buttons share a row on a phone, so keep each to a short word.
            button(pgettext("table button", "Bet…"), Id("amount", scope)),
            _more(table),
            button(pgettext("table button", "Deal"), Id("deal", scope), ButtonStyle.success),
        ),
    ]


def _playing_rows(table: TableView, hints: bool) -> list[Component]:
    def offer(action: Action) -> Component:
        label, style = ACTIONS[action]
        target = decisions.button_id(action.value, table)
        return button(label, target, style, live=action in table.live)

    assert table.round is not None
    rules, scope, extras = table.round.rules, decisions.scope(table), []
    if table.round.phase is Phase.INSURANCE:
        main = [Action.INSURE, Action.DECLINE]
    else:
        main = [Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT]
        if rules.late_surrender:
            extras.append(offer(Action.SURRENDER))
    if hints and not table.bank.no_hints:
        extras.append(button(pgettext("table button", "Hint"), decisions.button_id("hint", table)))
    spare = []  # More… does what each of these does
    if rules.face_down:
        spare.append(button(_("My cards"), Id("cards", scope), ButtonStyle.primary))
    if table.bank.may_leave and not table.private:
        spare.append(button(JOIN, Id("join", scope)))
    return [row(*map(offer, main)), _fitted(*extras, *spare, _more(table), spare=spare)]
