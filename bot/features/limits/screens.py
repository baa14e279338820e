"""What /break says."""

from datetime import datetime
from typing import Any

from discord import ui

from bot.core.amounts import BadAmount
from bot.features.limits.store import Status
from bot.store.guilds.settings import MOST_CHIPS
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import button, row
from bot.ui.text import currency, refusals

COMMAND = "Take a break from betting, or limit your daily losses."
BREAK_DAYS = {1: "A day", 7: "A week", 30: "A month"}
LIMIT_FIELD = "limit"
NO_LIMIT = ("", "none", "off", "no", "no limit", "unlimited")
NOT_A_LIMIT = f"A loss limit is a number of chips up to {MOST_CHIPS:,}, such as `500`, or `none`."


def panel(status: Status) -> layout.Screen:
    pause = "A break stops you from betting, in every server. Nobody can end it early."
    if status.break_until:
        pause = (
            f"You are on a break until {text.moment(status.break_until)}. You can make it longer."
        )
    lengths = (button(name, Id("break", "", days)) for days, name in BREAK_DAYS.items())
    return layout.screen(
        layout.box(
            f"### Take a break\n{pause}",
            row(*lengths),
            f"### Daily loss limit\n{_limit(status)}",
            row(button("Set a limit…", Id("limit"))),
        )
    )


def confirm_break(until: datetime, days: int) -> layout.Screen:
    words = (
        f"Stop betting, in every server, until {text.moment(until)}? **Nobody can undo this**, "
        "not even an admin. Your undealt bets come back, and you can finish a hand in play."
    )
    return layout.confirm(words, "Start my break", Id("rest", "", days))


def already_longer(until: datetime) -> str:
    return (
        f"Your break already lasts until {text.moment(until)}, which is longer. "
        "Nothing makes a break shorter."
    )


def not_a_limit(bad: BadAmount) -> str:
    return f"{refusals.bad_amount(bad)} {NOT_A_LIMIT}"


def break_started(until: datetime) -> layout.Screen:
    return layout.screen(f"Your break lasts until {text.moment(until)}. Your chips will be here.")


def limit_form() -> ui.Modal:
    field = ui.TextInput[Any](
        custom_id=LIMIT_FIELD, placeholder="500, 2k, 10% or none", max_length=100
    )
    hint = "Winnings extend it. Lowering it works at once, and raising it from tomorrow."
    label = ui.Label[Any](text="The most to lose in a day", description=hint, component=field)
    return layout.form("Daily loss limit", Id("limited"), label)


def _limit(status: Status) -> str:
    if status.loss_limit is None:
        return "You have no limit in this server."
    words = (
        f"Your limit in this server is {currency.figure(status.loss_limit, bold=True)}, "
        f"and you have lost {currency.figure(status.lost)} today. "
        "It counts your net for the day, so winnings extend it."
    )
    when = text.moment(status.tomorrow)
    if status.next_loss_limit is None:
        return f"{words} The limit ends on {when}."
    if status.next_loss_limit != status.loss_limit:
        return f"{words} It becomes {currency.figure(status.next_loss_limit)} on {when}."
    return words
