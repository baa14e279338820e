"""The panel's modals, and what each held when it opened."""

from typing import Any

from discord import ui

from bot.features.admin import settings_form
from bot.features.admin.overrides import Editing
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


def form(editing: Editing, page: str) -> ui.Modal:
    """A page's form. Its id has a mark of each field as it opened, to tell what was edited."""
    place, values = editing.place, editing.own if editing.place else editing.inherited
    filled = {name: written(values.get(name)) for name in FIELDS[page]}
    scope = "_".join([page, *map(settings_form.mark, filled.values())])
    title = _TITLES[page][bool(place.parent_id)] if place else PAGES[page]
    inputs = (_field(editing, page, name, words) for name, words in filled.items())
    return layout.form(title, Id("edited", scope, editing.level), *inputs)


def opened_with(scope: str) -> tuple[str, dict[str, str]]:
    """A submitted form's page, and the mark of each field as it opened."""
    page, *marks = scope.split("_")
    return page, dict(zip(FIELDS.get(page, ()), marks, strict=False))


def _field(editing: Editing, page: str, name: str, words: str) -> ui.Label[Any]:
    # Where commas do not group digits, spaces do: every language reads those, unlike "1.000".
    words = words if number(1_000) == "1,000" else words.replace(",", " ")
    field = ui.TextInput[Any](custom_id=name, max_length=60, default=words or None)
    if editing.place:
        inherited = value_of(name, editing.inherited[name])
        field.required = False
        field.placeholder = _("Leave empty to inherit {value}", value=inherited)
    return ui.Label(text=FIELDS[page][name](), description=problems.hint(name), component=field)
