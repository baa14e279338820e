"""/casino settings: a page for each group of settings, edited with menus or a modal."""

import re
from collections.abc import Mapping
from typing import Any

import discord
from discord import ui

from bot.features.admin import settings_form
from bot.features.admin.screens import problems
from bot.features.admin.settings_form import written
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id

PAGES = {
    "table": "Bets and seats",
    "clocks": "Clocks",
    "look": "Look and hints",
    "chips": "Starting and daily chips",
    "limits": "Rescue, cap and ranking",
    "gifts": "Gifts",
    "channels": "Channels",
    "own_rules": "Channels with their own rules",
    "barred": "Barred members",
}
# A modal holds five fields.
FIELDS = {
    "table": {
        "min_bet": "Minimum bet",
        "max_bet": "Maximum bet",
        "denominations": "Chip buttons",
        "seats": "Seats",
    },
    "clocks": {
        "deal_seconds": "Seconds to wait for everyone's Deal",
        "turn_seconds": "Seconds for a decision",
        "lone_turn_seconds": "Seconds for a lone player's decision",
        "unready_seconds": "Seconds unready before losing a seat",
        "idle_seconds": "Seconds idle before a table closes",
    },
    "chips": {
        "starting_chips": "Starting chips",
        "daily_chips": "Daily chips (0 for none)",
        "streak_bonus": "Bonus for each day of a streak",
        "streak_days": "Days of a streak that earn a bonus",
        "time_zone": "Time zone",
    },
    "limits": {
        "rescue_chips": "Rescue stake (0 for none)",
        "rescue_hours": "Hours between rescues",
        "wallet_cap": "Balance at which gifts and grants stop",
        "accuracy_decisions": "Decisions needed to rank by accuracy",
    },
    "gifts": {
        "gift_cap": "Most to give in a day (0 for no gifts)",
        "gift_receiving_cap": "Most to receive in a day",
        "gift_account_days": "Account age needed to give, in days",
        "gift_member_days": "Days in the server needed to give",
    },
}
# Each menu's choices: the value that it stores, and its label.
MENUS: dict[str, dict[Any, str]] = {
    "look": {"picture": "A picture of the table", "emoji": "Cards as emojis", "text": "Plain text"},
    "four_colours": {False: "A red and black deck", True: "A four-colour deck"},
    "hints": {True: "Hints are on", False: "Hints are off"},
}
_NEXT_ROUND = "-# A round in play finishes as it began."
MARKED = 1  # the number in the id of an Edit button whose form carries marks


def page_of(page: str, *parts: layout.Part, number: int = 1, last: int = 1) -> layout.Screen:
    """One of the panel's pages, under the menu of them all."""
    return layout.screen(
        layout.menu(Id("panel"), PAGES, page),
        layout.box(_title(page), *parts),
        *layout.pager("panel", page, number, last),
    )


def look(values: Mapping[str, Any]) -> layout.Screen:
    menus = (
        layout.menu(
            Id("choose", name), {str(v): label for v, label in choices.items()}, str(values[name])
        )
        for name, choices in MENUS.items()
    )
    note = "-# A picture needs Attach Files. Emojis are text until they are uploaded."
    return page_of("look", *menus, note)


def fields(page: str, values: Mapping[str, Any]) -> layout.Screen:
    lines = (f"{label}: `{written(values[name])}`" for name, label in FIELDS[page].items())
    return page_of(
        page,
        "\n".join(lines),
        *problems.warnings(values, FIELDS[page]),
        layout.row(layout.button("Edit…", Id("edit", page, MARKED))),
        _NEXT_ROUND if page in ("table", "clocks") else "",
    )


def form(target: Id, values: Mapping[str, Any], message: discord.Message | None) -> ui.Modal:
    """A page's form. Its id carries a mark of each field as it opened, to tell what was edited.

    The Edit buttons of 0.1.0 open a form with no marks, filled with what their message shows.
    """
    page = target.scope
    filled = {name: written(values[name]) for name in FIELDS[page]}
    if target.number == MARKED:
        scope = "_".join([page, *map(settings_form.mark, filled.values())])
    else:
        scope, filled = page, filled | _shown(page, message)
    inputs = (
        ui.Label[Any](
            text=label,
            description=problems.HINTS.get(name),
            component=ui.TextInput(custom_id=name, default=filled[name], max_length=60),
        )
        for name, label in FIELDS[page].items()
    )
    return layout.form(PAGES[page], Id("edited", scope), *inputs)


def opened_with(target: Id, message: discord.Message | None) -> tuple[str, dict[str, str]]:
    """A submitted form's page, and the mark of each field as it opened, if that is known."""
    page, *marks = target.scope.split("_")
    if marks or page not in FIELDS:
        return page, dict(zip(FIELDS.get(page, ()), marks, strict=False))
    return page, {name: settings_form.mark(words) for name, words in _shown(page, message).items()}


def _shown(page: str, message: discord.Message | None) -> dict[str, str]:
    """The values on a message, if it shows this page."""
    match [part.content for part in inside(message) if isinstance(part, discord.TextDisplay)]:
        case [title, lines, *_] if title == _title(page):
            return dict(zip(FIELDS[page], re.findall("`(.*)`", lines), strict=False))
    return {}


def inside(message: discord.Message | None) -> list[discord.Component]:
    """The parts in the box of a panel's message."""
    parts = message.components if message else ()
    return [part for box in parts if isinstance(box, discord.Container) for part in box.children]


def _title(page: str) -> str:
    return f"### {PAGES[page]}"
