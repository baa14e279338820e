"""What /break says."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from discord import ui

from bot.core.amounts import BadAmount
from bot.features.limits.store import Status
from bot.store.guilds.settings import MOST_CHIPS
from bot.ui import language, text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import button, row
from bot.ui.language import D_, N_, NP_, _
from bot.ui.text import currency, refusals

COMMAND = D_("Take a break from betting, or limit your daily losses.")
BREAK_DAYS = {
    1: NP_("length of a break", "A day"),
    7: NP_("length of a break", "A week"),
    30: NP_("length of a break", "A month"),
}
LIMIT_FIELD = "limit"
NO_LIMIT = ("", "none", "off", "no", "no limit", "unlimited")
# Translators: also a form's title, of at most 45 characters.
_LIMIT_TITLE = N_("Daily loss limit")


def panel(status: Status) -> layout.Screen:
    pause = _("A break stops you from betting, in every server. Nobody can end it early.")
    if status.break_until:
        until = text.moment(status.break_until)
        pause = _("You are on a break until {date}. You can make it longer.", date=until)
    lengths = (button(name, Id("break", "", days)) for days, name in BREAK_DAYS.items())
    return layout.screen(
        layout.box(
            "### " + _("Take a break") + f"\n{pause}",
            row(*lengths),
            f"### {_LIMIT_TITLE()}\n{_limit(status)}",
            row(button(_("Set a limit…"), Id("limit"))),
        )
    )


def confirm_break(until: datetime, losses: Sequence[str]) -> layout.Question:
    words = _(
        "Stop betting, in every server, until {date}? **Nobody can undo this**, "
        "not even an admin. Your undealt bets come back, and you can finish a hand in play.",
        date=text.moment(until),
    )
    return layout.question("\n".join([words, *losses]), _("Start my break"))


def already_longer(until: datetime) -> str:
    return _(
        "Your break already lasts until {date}, which is longer. Nothing makes a break shorter.",
        date=text.moment(until),
    )


def not_a_limit(bad: BadAmount | None = None) -> str:
    """Without a cause, the amount was read, and is too large."""
    words = _(
        "A loss limit is an amount up to {most}, such as `500`, or `{none}`.",
        most=language.number(MOST_CHIPS),
        none=language.word_for_none(),
    )
    return f"{refusals.bad_amount(bad)} {words}" if bad else words


def break_started(until: datetime) -> layout.Screen:
    return layout.screen(
        _("Your break lasts until {date}. Your balance will be here.", date=text.moment(until))
    )


def limit_form() -> ui.Modal:
    # Translators: at most 100 characters.
    examples = _("500, 10%, 2k or {none}", none=language.word_for_none())
    field = ui.TextInput[Any](custom_id=LIMIT_FIELD, placeholder=examples, max_length=100)
    # Translators: about the loss limit. At most 100 characters.
    hint = _("Winnings extend it. Lowering it works at once, and raising it from tomorrow.")
    # Translators: at most 45 characters.
    name = _("The most to lose in a day")
    label = ui.Label[Any](text=name, description=hint, component=field)
    return layout.form(_LIMIT_TITLE, Id("limited"), label)


def _limit(status: Status) -> str:
    if status.loss_limit is None:
        return _("You have no limit in this server.")
    words = _(
        "Your limit in this server is {limit}, and you have lost {lost} today. "
        "It counts your net for the day, so winnings extend it.",
        limit=currency.figure(status.loss_limit, bold=True),
        lost=currency.figure(status.lost),
    )
    when = text.moment(status.tomorrow)
    if status.next_loss_limit is None:
        return words + " " + _("The limit ends on {date}.", date=when)
    if status.next_loss_limit != status.loss_limit:
        limit = currency.figure(status.next_loss_limit)
        return words + " " + _("It becomes {limit} on {date}.", limit=limit, date=when)
    return words
