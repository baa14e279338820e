"""Reads the balances from a table's rows, whichever format held them."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import cache, reduce
from itertools import islice
from typing import Any

from bot.features.import_export.formulas import unguarded
from bot.features.import_export.readers import figures, ids
from bot.features.import_export.readers.columns import Layout, is_header, plain
from bot.features.import_export.readers.entries import Parsed
from bot.features.import_export.readers.faults import BadImport, Fault, Note, Place
from bot.features.import_export.readers.scales import EXACT, LARGEST

_PEOPLE = ("users", "members", "profiles", "players")


def read(parsed: Parsed, layout: Layout, found: Sequence[Layout], guild_id: int) -> None:
    """Add each account to ``parsed``, and note there the rows that are left out."""
    assert layout.id is not None
    table, headings = layout.table, layout.headings
    name_heading, names = _names(found) if layout.name is None else (headings[layout.name], {})
    parsed.format, parsed.name_heading = table.format, name_heading
    server, ours = _server_column(layout, guild_id), ("", "0", str(guild_id))

    @cache
    def point() -> str | None:
        """The decimal mark. It takes a pass of its own, so it waits until a cell needs it."""
        used = (row[c] for _, row in _rows(layout) for c in _used(row, layout))
        return figures.decimal_point((c for c in used if isinstance(c, str)), table.delimiter)

    for place, row in _rows(layout):
        written, theirs = ids.split(str(row[layout.id]).strip(), guild_id)
        theirs = theirs if server is None else str(row[server]).strip()
        if any(row[len(headings) :]) and (ids.is_id(written) or ids.holds_id(str(row))):
            raise BadImport(Fault.MORE_CELLS, place, delimiter=repr(table.delimiter))
        if not ids.is_id(written) and not ids.holds_id(written):  # a note, or a total
            if not is_header(written):
                cells = " ".join(str(cell) for cell in row if cell != "")
                parsed.note(Note.WITHOUT_ID, place, cells)
        elif theirs not in ours and ids.is_id(theirs) and ids.parse_id(theirs, place) != guild_id:
            parsed.notes[Note.OTHER_SERVERS] += 1
        elif not (filled := _used(row, layout)):
            parsed.note(Note.WITHOUT_BALANCE, place, str(ids.parse_id(written, place)))
        else:
            chips = reduce(EXACT.add, (_chips(row[column], point, place) for column in filled))
            name = names.get(written, "") if layout.name is None else row[layout.name]
            parsed.add(place, written, chips, unguarded(str(name)))
    if parsed.notes[Note.OTHER_SERVERS] and not parsed.entries:
        raise BadImport(Fault.NOT_THIS_SERVER)
    parsed.notes.update(table.notes)


def _rows(layout: Layout) -> Iterator[tuple[Place, Sequence[Any]]]:
    """The rows under the header, with a cell for each heading."""
    width, part = len(layout.headings), layout.table.part
    for which, row in islice(layout.table.rows(), layout.skip, None):
        yield Place(part, str(which)), [*row, *[""] * (width - len(row))]


def _used(row: Sequence[Any], layout: Layout) -> list[int]:
    """The columns that make up this row's balance."""
    if layout.total is not None and row[layout.total] != "":
        return [layout.total]
    return [column for column in layout.parts if row[column] != ""]


def _chips(cell: object, point: Callable[[], str | None], place: Place) -> Decimal:
    if type(cell) in (int, float, Decimal):
        chips = Decimal(str(cell))
    else:
        text = str(cell)
        chips = figures.parse_balance(text, point() if "." in text or "," in text else ".", place)
    return max(-LARGEST, min(chips, LARGEST))  # so that infinities can be added


def _server_column(layout: Layout, guild_id: int) -> int | None:
    """By its heading, or else as the column of ids that holds this server's, however far down."""
    spare = [column for column in layout.id_options if column != layout.id]
    ours = (c for _, row in _rows(layout) for c in spare if str(row[c]) == str(guild_id))
    return next(ours, None) if layout.server is None and spare else layout.server


def _names(found: Sequence[Layout]) -> tuple[str | None, dict[str, Any]]:
    """The names that a file lists apart from its balances, and their heading."""
    for each in found:
        if each.id is not None and each.name is not None:
            heading = each.headings[each.name]
            # In any other table, a plain "name" could be an item's.
            if plain(each.table.name) in _PEOPLE or plain(heading) != "name":
                rows = _rows(each)
                return heading, {str(row[each.id]).strip(): row[each.name] for _, row in rows}
    return None, {}
