"""The panel's pages for one channel or thread: what it has set, and what it inherits."""

from collections.abc import Iterable, Mapping
from typing import Any

from bot.features.admin.overrides import Inherited, Whose
from bot.features.admin.screens import panel
from bot.features.admin.screens.labels import FIELDS, MENUS, name_of, names_of, value_of
from bot.tables.state import Place
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import _

INHERIT = "inherit"  # a menu's value


def fields(
    whose: Whose,
    page: str,
    own: Mapping[str, Any],
    inherited: Mapping[str, Inherited],
    clashes: Iterable[str],
) -> layout.Screen:
    clearable = {
        name: _(
            "{setting}: back to {value}",
            setting=name_of(name),
            value=value_of(name, inherited[name].value),
        )
        for name in FIELDS[page]
        if name in own
    }
    edit = layout.button(_("Edit…"), Id("edit", whose.scope(page)))
    clear_one = layout.menu(
        Id("inherit", whose.scope(page)), clearable, prompt=_("Clear a setting")
    )
    return panel.page_of(
        page,
        _by_source(FIELDS[page], own, inherited),
        *panel.set_apart(*clashes),
        clear_one if clearable else "",
        layout.row(edit, *_clear_all(whose, page, own)),
        f"-# {panel.NEXT_ROUND()}",
        whose=whose,
    )


def look(whose: Whose, own: Mapping[str, Any], inherited: Mapping[str, Inherited]) -> layout.Screen:
    parts: list[layout.Part] = []
    for name in filter(inherited.__contains__, MENUS):
        options = {INHERIT: _("Inherit: {value}", value=value_of(name, inherited[name].value))}
        menu = layout.menu(
            Id("choose", whose.scope(name)), options | panel.choices(name), own.get(name, INHERIT)
        )
        parts += [_by_source([name], own, inherited), menu]
    clear = _clear_all(whose, "look", own)
    return panel.page_of(
        "look", *parts, layout.row(*clear) if clear else "", f"-# {panel.LOOK_NOTE()}", whose=whose
    )


def confirm_clearing(place: Place, own: Mapping[str, Any]) -> layout.Question:
    # Translators: {settings} is a list of one or more settings' names. "It" is the channel.
    words = _(
        "Clear {settings} in {channel}? It will inherit them again.",
        settings=names_of(own),
        channel=text.channel(place.channel_id),
    )
    return layout.question(words, _("Clear all"))


def _by_source(
    names: Iterable[str], own: Mapping[str, Any], inherited: Mapping[str, Inherited]
) -> str:
    """Settings and their values, under where each comes from. A place's own come first."""
    groups: dict[str, list[str]] = {}
    for name in sorted(names, key=lambda name: (name not in own, not inherited[name].source)):
        value, source = inherited[name]
        if name in own:
            # Translators: a heading over the settings that a channel or a thread has set itself.
            value, heading = own[name], _("Its own")
        elif source:
            heading = _("Inherited from {channel}", channel=text.channel(source))
        else:
            heading = _("Inherited from the server")
        groups.setdefault(f"-# {heading}", []).append(f"{name_of(name)}: `{value_of(name, value)}`")
    return "\n\n".join("\n".join([heading, *lines]) for heading, lines in groups.items())


def _clear_all(whose: Whose, page: str, own: Mapping[str, Any]) -> list[layout.Component]:
    return [layout.button(_("Clear all…"), Id("inheritall", whose.scope(page)))] if own else []
