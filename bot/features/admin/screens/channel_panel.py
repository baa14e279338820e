"""The panel's pages for one channel or thread: what it has set, and what it inherits."""

from collections.abc import Iterable, Mapping
from typing import Any

from bot.features.admin import overrides
from bot.features.admin.overrides import Inherited, Whose
from bot.features.admin.screens import panel
from bot.features.admin.screens.labels import FIELDS, MENUS, name_of, names_of, value_of
from bot.tables.state import Place
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id

INHERIT = "inherit"  # a menu's value


def fields(
    whose: Whose,
    page: str,
    own: Mapping[str, Any],
    inherited: Mapping[str, Inherited],
    clashes: Iterable[str],
) -> layout.Screen:
    clearable = {
        name: f"{name_of(name)}: back to {value_of(name, inherited[name].value)}"
        for name in FIELDS[page]
        if name in own
    }
    edit = layout.button("Edit…", Id("edit", whose.scope(page), panel.MARKED))
    clear_one = layout.menu(Id("inherit", whose.scope(page)), clearable, prompt="Clear a setting")
    return panel.page_of(
        page,
        _by_source(FIELDS[page], own, inherited),
        *panel.set_apart(*clashes),
        clear_one if clearable else "",
        layout.row(edit, *_clear_all(whose, page, own)),
        panel.NEXT_ROUND,
        whose=whose,
    )


def look(whose: Whose, own: Mapping[str, Any], inherited: Mapping[str, Inherited]) -> layout.Screen:
    parts: list[layout.Part] = []
    for name in filter(inherited.__contains__, MENUS):
        options = {INHERIT: f"Inherit: {value_of(name, inherited[name].value)}"}
        menu = layout.menu(
            Id("choose", whose.scope(name)), options | panel.choices(name), own.get(name, INHERIT)
        )
        parts += [_by_source([name], own, inherited), menu]
    clear = _clear_all(whose, "look", own)
    return panel.page_of(
        "look", *parts, layout.row(*clear) if clear else "", panel.LOOK_NOTE, whose=whose
    )


def confirm_clearing(
    whose: Whose, place: Place, page: str, own: Mapping[str, Any]
) -> layout.Screen:
    words = f"Clear {names_of(own)} in <#{place.channel_id}>? It will inherit them again."
    target = Id("inherit", whose.scope(page), overrides.to_number(own))
    return layout.confirm(words, "Clear all", target)


def _by_source(
    names: Iterable[str], own: Mapping[str, Any], inherited: Mapping[str, Inherited]
) -> str:
    """Settings and their values, under where each comes from. A place's own come first."""
    groups: dict[str, list[str]] = {}
    for name in sorted(names, key=lambda name: (name not in own, not inherited[name].source)):
        value, source = inherited[name]
        heading = f"-# Inherited from <#{source}>" if source else "-# Inherited from the server"
        if name in own:
            value, heading = own[name], "-# Its own"
        groups.setdefault(heading, []).append(f"{name_of(name)}: `{value_of(name, value)}`")
    return "\n\n".join("\n".join([heading, *lines]) for heading, lines in groups.items())


def _clear_all(whose: Whose, page: str, own: Mapping[str, Any]) -> list[layout.Component]:
    return [layout.button("Clear all…", Id("inheritall", whose.scope(page)))] if own else []
