"""/casino settings: the frame of every page, and the pages of the server's own settings."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

import discord
from discord import ButtonStyle

from bot.features.admin import overrides
from bot.features.admin.overrides import Level, Whose
from bot.features.admin.screens import problems
from bot.features.admin.screens.labels import FIELDS, MENUS, PAGES, names_of
from bot.features.admin.settings_form import written
from bot.store.guilds.settings import GuildSettings
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id

CHANNEL_PAGES = ("table", "clocks", "look")  # those that a channel has too
MARKED = 1  # the number in the id of an Edit button whose form carries marks
NEXT_ROUND = "-# A round in play finishes as it began."
LOOK_NOTE = (
    "-# A picture needs Attach Files. Emojis are text until they are uploaded. "
    "The pace is for new tables, and players can choose the other."
)


def page_of(
    page: str, *parts: layout.Part, whose: Whose | None = None, number: int = 1, last: int = 1
) -> layout.Screen:
    """One of the panel's pages, under the menu of them all and the choice of whose it is."""
    pages, chosen, heading = PAGES, page, title(page)
    if whose and whose.place:
        pages = {whose.scope(each): PAGES[each] for each in CHANNEL_PAGES}
        chosen, heading = whose.scope(page), f"{heading} in <#{whose.place.channel_id}>"
    return layout.screen(
        layout.menu(Id("panel"), pages, chosen),
        *([_levels(whose, page)] if whose and page in CHANNEL_PAGES else []),
        layout.box(heading, *parts),
        *layout.pager("panel", page, number, last),
    )


def look(whose: Whose, settings: GuildSettings) -> layout.Screen:
    menus = (
        layout.menu(Id("choose", name), choices(name), str(getattr(settings, name)))
        for name in MENUS
    )
    return page_of("look", *menus, *_hidden_here(whose, settings, MENUS), LOOK_NOTE, whose=whose)


def fields(
    whose: Whose,
    page: str,
    settings: GuildSettings,
    values: Mapping[str, Any],
    clashes: Iterable[str],
) -> layout.Screen:
    lines = (f"{label}: `{written(values[name])}`" for name, label in FIELDS[page].items())
    return page_of(
        page,
        "\n".join(lines),
        *set_apart(
            *problems.warnings(values, FIELDS[page]),
            *clashes,
            *_hidden_here(whose, settings, FIELDS[page]),
        ),
        layout.row(layout.button("Edit…", Id("edit", page, MARKED))),
        NEXT_ROUND if page in CHANNEL_PAGES else "",
        whose=whose,
    )


def set_apart(*notices: str) -> list[layout.Part]:
    return [layout.DIVIDER, "\n\n".join(notices)] if notices else []


def choices(setting: str) -> dict[str, str]:
    """A menu's labels, under the values that it sends."""
    return {str(value): label for value, label in MENUS[setting].items()}


def inside(message: discord.Message | None) -> list[discord.Component]:
    """The parts in the box of a panel's message."""
    parts = message.components if message else ()
    return [part for box in parts if isinstance(box, discord.Container) for part in box.children]


def title(page: str) -> str:
    return f"### {PAGES[page]}"


def _levels(whose: Whose, page: str) -> layout.Component:
    labels = {Level.GUILD: "Server", Level.HERE: "This channel"}
    if whose.here.parent_id:
        labels = {Level.GUILD: "Server", Level.PARENT: "Channel", Level.HERE: "This thread"}
    return layout.row(
        *(
            layout.button(
                label,
                Id("panel", Whose(level, whose.here).scope(page)),
                ButtonStyle.primary if level is whose.level else ButtonStyle.secondary,
            )
            for level, label in labels.items()
        )
    )


def _hidden_here(whose: Whose, settings: GuildSettings, shown: Collection[str]) -> list[str]:
    """Which of the server's values do not reach the channel that the admin is in."""
    return [
        f"<#{channel_id}> has its own {names_of(names)}, which this page does not change."
        for channel_id in reversed(whose.here)
        if (names := [name for name in overrides.own(settings, channel_id) if name in shown])
    ]
