"""The tables and columns that an admin can choose: as menus, and as lists for the command line."""

from discord import SelectOption, ui

from bot.features.import_export.readers.tables import KEY, Menus, Option, Pick
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.language import N_, _

VERB = "import"
_TITLES = {
    # Translators: these three stand above menus. A table is a sheet, or part of a database.
    Pick.TABLE: N_("Table to read"),
    Pick.ID: N_("Column with the members' ids"),
    Pick.BALANCE: N_("Columns that add up to the balance"),
}
_MOST_OPTIONS, _LONGEST = 25, 100  # Discord's limits


def heading(column: Option) -> str:
    """A column's heading or, if it has none, its number."""
    if column.name == KEY:
        return _("each key")
    return text.visible(column.name)[:_LONGEST] or _("column {number}", number=column.number)


def menus(offered: Menus, number: int) -> list[layout.Part]:
    parts: list[layout.Part] = []
    for what, options in _worth_asking(offered).items():
        shown = sorted(options, key=lambda option: not option.chosen)[:_MOST_OPTIONS]
        menu: ui.Select[ui.View] = ui.Select(
            custom_id=str(Id(VERB, what, number)),
            max_values=len(shown) if what is Pick.BALANCE else 1,
            options=[
                SelectOption(
                    label=_label(what, option),
                    value=str(option.number),
                    description=text.visible(option.example)[:_LONGEST] or None,
                    default=option.chosen,
                )
                for option in sorted(shown)
            ],
        )
        parts += ["-# " + _TITLES[what](), layout.row(menu)]
    return parts


def flags(offered: Menus) -> list[str]:
    lines = []
    for what, options in _worth_asking(offered).items():
        lines += ["", f"{_TITLES[what]()}. Give --{what} a name or a number:"]
        for each in options:
            line = f"{'*' if each.chosen else ' '} {each.number}. {_label(what, each)}"
            lines.append(f"{line}  ({text.visible(each.example)})" if each.example else line)
    return lines


def _worth_asking(offered: Menus) -> Menus:
    return {
        what: all_ for what, all_ in offered.items() if [o.chosen for o in all_] not in ([], [True])
    }


def _label(what: Pick, option: Option) -> str:
    if what is Pick.TABLE:
        return text.visible(option.name)[:_LONGEST] or str(option.number)
    return heading(option)
