"""The table's message: its text and its buttons."""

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
from bot.ui.language import NP_, _, pgettext
from bot.ui.table import decisions, wording
from bot.ui.text import currency

AMOUNT_FIELD = "amount"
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
) -> layout.Screen:
    small_print = wording.small_print(table)
    cards, prompt = wording.fitted(table, faces, layout.MOST_TEXT - text.length(f"\n{small_print}"))
    # The finished round's own buttons divide it from the next one.
    settled = table.played_id is not None and not table.in_play
    more = [] if table.closed or table.private else [_more(table)]
    if status := table.status():
        label, verb, number = status.button
        more.append(button(label, Id(verb, "", number)))
    divider = round_row(table.played_id, *more) if table.played_id and settled else layout.DIVIDER
    words = (cards or wording.title(), divider, prompt)
    if table.closed:
        return layout.screen(layout.box(*words, colour=layout.GREY))
    rows = _playing_rows(table, hints) if table.in_play else _betting_rows(table)
    if table.round is None and more:  # with no round's buttons to stand among
        rows.append(row(*more))
    if picture:
        # No box, whose padding would cost a phone's width and height.
        under = (*(words[:2] if cards else ()), f"{prompt}\n{small_print}".rstrip())
        return layout.screen(*under, *rows, picture=picture)
    colour = layout.FELT if table.in_play else layout.GOLD
    return layout.screen(layout.box(*words, small_print, colour=colour), *rows)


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


def _more(table: TableView) -> Component:
    return button(_("More…"), Id("more", decisions.scope(table)))


def _betting_rows(table: TableView) -> list[Component]:
    if not table.takes_bets:
        return []
    scope = decisions.scope(table)
    chips = [
        button(f"+{text.chips(chip * CHIP)}", Id("chip", scope, chip), ButtonStyle.primary)
        for chip in table.settings.chips
    ]
    leave = button(pgettext("table button", "Leave"), Id("leave", scope), live=bool(table.players))
    # Deal is last in the second row, and Hit and Stand are first in the first. However the
    # message's height changes, a late tap on one cannot land on the other.
    return [
        row(*chips),
        row(
            # Translators: four table buttons share a row on a phone, so keep each to a short word.
            button(pgettext("table button", "Bet…"), Id("amount", scope)),
            button(
                pgettext("table button", "Clear"),
                Id("clear", scope),
                live=any(p.bet_cents for p in table.players),
            ),
            *([leave] if table.bank.may_leave else []),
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
    if rules.face_down:
        extras.append(button(_("My cards"), Id("cards", scope), ButtonStyle.primary))
    if not table.private:
        extras.append(button(pgettext("table button", "Join"), Id("join", scope)))
    extras.append(_more(table))
    return [row(*map(offer, main)), row(*extras)]
