"""Settles which table and columns are read: the admin's choice, or else the only one that fits."""

from collections.abc import Collection, Iterable, Sequence
from reprlib import repr as brief

from bot.features.import_export.readers.columns import Layout, layout_of
from bot.features.import_export.readers.faults import BadImport, Fault
from bot.features.import_export.readers.tables import Choice, Menus, Option, Pick, Table

_IN_DOUBT = {
    Pick.TABLE: Fault.WHICH_TABLE,
    Pick.ID: Fault.WHICH_ID,
    Pick.BALANCE: Fault.WHICH_BALANCE,
}


def survey(tables: Iterable[Table], guild_id: int) -> list[Layout]:
    """The layout of each table that has ids."""
    found: dict[str, Layout] = {}
    failure = None
    for table in tables:
        try:
            layout = layout_of(table, guild_id)
        except BadImport as error:  # it may be an unrelated table, or the wrong delimiter
            failure = failure or error
            continue
        if layout:  # a CSV file comes once for each delimiter, under one name
            found[table.name] = max(found.get(table.name, layout), layout, key=_fit)
    if not any(layout.number_options for layout in found.values()):
        raise failure or BadImport(Fault.NO_BALANCES)
    return list(found.values())


def choose(found: Sequence[Layout], choice: Choice, menus: Menus) -> Layout:
    """The layout to read. ``menus`` gets the options, as far as the first that is in doubt."""

    def pick(
        what: Pick, names: Sequence[str], options: Sequence[int], usual: Collection[int]
    ) -> list[int]:
        asked = {typed: _find(typed, names) for typed in choice.get(what, ())}
        chosen = sorted({n for n in asked.values() if n is not None} if asked else usual)
        listed = sorted({*options, *chosen})
        menus[what] = [Option(n + 1, names[n], examples[n], n in chosen) for n in listed]
        if unknown := [typed for typed, n in asked.items() if n is None]:
            raise BadImport(Fault.NO_SUCH_OPTION, cell=brief(unknown[0]))
        if not chosen:
            raise BadImport(_IN_DOUBT[what])
        return chosen

    usable = [layout for layout in found if layout.number_options]
    usable = [layout for layout in usable if layout.real_ids] or usable
    best = max(map(_fit, usable))
    fitting = [n for n, layout in enumerate(usable) if _fit(layout) == best]
    names = [layout.table.name for layout in usable]
    examples: Sequence[str] = [", ".join(filter(None, each.headings))[:100] for each in usable]
    layout = usable[pick(Pick.TABLE, names, range(len(names)), fitting * (len(fitting) == 1))[0]]

    names, examples = list(layout.headings), layout.examples
    user_id = pick(Pick.ID, names, layout.id_options, [] if layout.id is None else [layout.id])[0]
    counted = pick(Pick.BALANCE, names, layout.number_options, layout.counted)
    if user_id in counted:
        raise BadImport(Fault.WHICH_BALANCE)
    if counted != sorted(layout.counted):
        layout = layout._replace(total=None, parts=tuple(counted))
    return layout._replace(id=user_id)


def _fit(layout: Layout) -> tuple[int, ...]:
    has_numbers, has_rows = bool(layout.number_options), any(layout.examples)
    return has_numbers, has_rows, bool(layout.counted), layout.table.rank, any(layout.headings)


def _find(typed: str, names: Sequence[str]) -> int | None:
    """The position of a table or a column, by its number or its name."""
    numbers = [str(n) for n in range(1, len(names) + 1)]
    for spellings in (numbers, [name.casefold() for name in names]):
        if spellings.count(wanted := typed.strip().casefold()) == 1:
            return spellings.index(wanted)
    return None
