"""The panel's modals, and what each held when it opened."""

from collections.abc import Mapping
from typing import Any

from discord import ui

from bot.features.admin import settings_form
from bot.features.admin.overrides import Inherited, Whose
from bot.features.admin.screens import problems
from bot.features.admin.screens.labels import FIELDS, PAGES, value_of
from bot.features.admin.settings_form import written
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import N_, _, number

# A form's title, in a channel and in a thread.
_TITLES = {
    # Translators: forms' titles, of up to 45 characters.
    "table": (N_("Bets and seats in this channel"), N_("Bets and seats in this thread")),
    "clocks": (N_("Clocks in this channel"), N_("Clocks in this thread")),
}


def for_guild(page: str, values: Mapping[str, Any]) -> ui.Modal:
    filled = {name: written(values[name]) for name in FIELDS[page]}
    inputs = (_field(page, name, default=_to_edit(words)) for name, words in filled.items())
    return layout.form(PAGES[page], Id("edited", _marked(page, filled)), *inputs)


def for_channel(
    whose: Whose, page: str, own: Mapping[str, Any], inherited: Mapping[str, Inherited]
) -> ui.Modal:
    """A form of a channel's own values. An empty field inherits, and shows what."""
    filled = {name: written(own.get(name)) for name in FIELDS[page]}
    inputs = (
        _field(
            page,
            name,
            default=_to_edit(words) or None,
            required=False,
            placeholder=_(
                "Leave empty to inherit {value}", value=value_of(name, inherited[name].value)
            ),
        )
        for name, words in filled.items()
    )
    in_channel, in_thread = _TITLES[page]
    title = in_thread if whose.place and whose.place.parent_id else in_channel
    return layout.form(title, Id("edited", whose.scope(_marked(page, filled))), *inputs)


def opened_with(scope: str) -> tuple[str, dict[str, str]]:
    """A submitted form's page, and the mark of each field as it opened."""
    page, *marks = scope.split("_")
    return page, dict(zip(FIELDS.get(page, ()), marks, strict=False))


def _marked(page: str, filled: Mapping[str, str]) -> str:
    """A form's scope, with a mark of each field as it opened, to tell what was edited."""
    return "_".join([page, *map(settings_form.mark, filled.values())])


def _to_edit(words: str) -> str:
    """A written value for a field. Where commas do not group digits, spaces do.

    Every language reads both alike, which is not so of a German ``1.000``.
    """
    return words if number(1_000) == "1,000" else words.replace(",", " ")


def _field(page: str, name: str, **options: Any) -> ui.Label[Any]:
    return ui.Label[Any](
        text=FIELDS[page][name](),
        description=problems.hint(name),
        component=ui.TextInput(custom_id=name, max_length=60, **options),
    )
