"""/casino settings: a page for each group of settings, edited with menus or a modal."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ui

from bot.features.admin.settings_form import BadForm, Problem
from bot.store.guilds.settings import MOST_CHANNELS, MOST_DENOMINATIONS, GuildSettings, limits_of
from bot.ui import text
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
_HINTS = {
    "denominations": (
        f"Up to {text.in_words(MOST_DENOMINATIONS)} amounts with spaces between, "
        "or auto to follow the minimum bet."
    ),
    "time_zone": "A name such as Europe/Berlin or America/New_York.",
}
_LOGGED = {
    "look": "the look",
    "four_colours": "the deck",
    "hints": "hints",
    "channels": "the channels where tables may open",
    "rules": "the server's rules",
    "channel_rules": "a channel's own rules",
}
_NEXT_ROUND = "-# A round in play finishes as it began."


def panel(page: str, values: Mapping[str, Any], settings: GuildSettings) -> layout.Screen:
    parts: list[layout.Part]
    if page == "look":
        parts = [
            layout.menu(
                Id("choose", name),
                {str(v): label for v, label in choices.items()},
                str(values[name]),
            )
            for name, choices in MENUS.items()
        ]
        parts.append("-# A picture needs Attach Files. Emojis are text until they are uploaded.")
    elif page == "channels":
        picker = ui.ChannelSelect[Any](
            custom_id=str(Id("channels")),
            placeholder="Every channel",
            min_values=0,
            max_values=MOST_CHANNELS,
            default_values=[discord.Object(channel_id) for channel_id in settings.channels],
        )
        words = "Tables open only in these channels and their threads. Choose none to allow all."
        parts = [words, layout.row(picker)]
    else:
        lines = (f"{label}: `{_written(values[name])}`" for name, label in FIELDS[page].items())
        parts = ["\n".join(lines), layout.row(layout.button("Edit…", Id("edit", page)))]
        if page in ("table", "clocks"):
            parts.append(_NEXT_ROUND)
    return layout.screen(
        layout.menu(Id("panel"), PAGES, page), layout.box(f"### {PAGES[page]}", *parts)
    )


def form(page: str, values: Mapping[str, Any]) -> ui.Modal:
    fields = (
        ui.Label[Any](
            text=label,
            description=_HINTS.get(name),
            component=ui.TextInput(custom_id=name, default=_written(values[name]), max_length=60),
        )
        for name, label in FIELDS[page].items()
    )
    return layout.form(PAGES[page], Id("edited", page), *fields)


def refused(page: str, bad: BadForm) -> str:
    if bad.problem is Problem.LIMITS_CROSSED:
        return "The minimum bet cannot be above the maximum. Nothing was changed."
    if bad.problem is Problem.CHIPS_OUTSIDE_LIMITS:
        return "Each chip button must be within the bet limits. Nothing was changed."
    name, label = bad.field, FIELDS[page][bad.field]
    if name in _HINTS:
        return f"**{label}** was not understood. {_HINTS[name]} Nothing was changed."
    low, high = limits_of(name)
    return f"**{label}** takes a whole number from {low:,} to {high:,}. Nothing was changed."


def change(name: str, value: Any) -> str:
    """One changed setting, for the admin log, in the panel's own words."""
    if name in MENUS:
        return f"{_LOGGED[name]} to `{MENUS[name].get(value, value)}`"
    for labels in FIELDS.values():
        if name in labels:
            return f"**{labels[name].partition(' (')[0]}** to `{_written(value)}`"
    return _LOGGED.get(name, f"`{name}`")


def _written(value: Any) -> str:
    if isinstance(value, tuple | list):
        return " ".join(map(str, value)) or "auto"
    return f"{value:,}" if isinstance(value, int) else str(value)
