"""Reads balances from rows under headings, whether a sheet or JSON held them."""

import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import cache, reduce
from reprlib import repr as brief

from bot.features.import_export.readers.columns import Columns
from bot.features.import_export.readers.entries import Parsed
from bot.features.import_export.readers.faults import BadImport, Caveat, Doubt, Fault, Place
from bot.features.import_export.readers.figures import decimal_point, is_figure, parse_balance
from bot.features.import_export.readers.scales import EXACT, LARGEST

Row = tuple[Place, Sequence[object]]  # its place, and a cell for each heading
BLANK = ("", None)
_DIGIT = re.compile(r"\d")


def read_records(
    parsed: Parsed,
    headings: Sequence[str],
    columns: Columns,
    rows: Callable[[Parsed], Iterable[Row]],
    delimiter: str = ",",
) -> None:
    """Add each row's balance. ``rows`` notes, in what it is given, the rows that it leaves out."""
    assert columns.id is not None
    counted = columns.counted

    @cache
    def point() -> str | None:
        """The decimal mark. It takes a pass of its own, so it waits until a cell needs it."""
        unused = Parsed(parsed.source, parsed.limits)
        used = (row[c] for _, row in rows(unused) for c in _used(row, columns))
        return decimal_point((cell for cell in used if isinstance(cell, str)), delimiter)

    others = set(range(len(headings))) - {columns.id, columns.name, *counted}
    numeric: set[int] = set()
    without_total = half_empty = 0
    for place, row in rows(parsed):
        if not (filled := _used(row, columns)):
            if row[counted[0]] is None:
                raise BadImport(Fault.BALANCE_MISSING, place, heading=headings[counted[0]])
            raise BadImport(Fault.NOT_A_BALANCE, place, cell=brief(""))
        without_total += columns.total not in (None, *filled)
        half_empty += len(filled) < len(counted)
        chips = reduce(EXACT.add, (_chips(row[column], point, place) for column in filled))
        parsed.add(place, row[columns.id], chips, "" if columns.name is None else row[columns.name])
        if found := [column for column in others if _is_number(row[column])]:
            numeric.update(found)
            others.difference_update(found)
    parsed.uncounted += [headings[column] or column + 1 for column in sorted(numeric)]
    if half_empty:
        parsed.warnings.append(Caveat(Doubt.HALF_EMPTY, half_empty))
    if without_total:
        parts = tuple(brief(headings[column]) for column in columns.parts)
        parsed.warnings.append(Caveat(Doubt.NO_TOTAL, without_total, parts))


def _used(row: Sequence[object], columns: Columns) -> list[int]:
    """The columns that make up this row's balance."""
    if columns.total is not None and row[columns.total] not in BLANK:
        return [columns.total]
    return [column for column in columns.parts if row[column] not in BLANK]


def _chips(cell: object, point: Callable[[], str | None], place: Place) -> Decimal:
    if isinstance(cell, str):
        cell = parse_balance(cell, point() if "." in cell or "," in cell else ".", place)
    if isinstance(cell, bool) or not isinstance(cell, int | Decimal):
        raise BadImport(Fault.NOT_A_BALANCE, place, cell=brief(cell))
    return max(-LARGEST, min(Decimal(cell), LARGEST))  # so that infinities can be added


def _is_number(cell: object) -> bool:
    if isinstance(cell, str):
        return bool(_DIGIT.search(cell)) and is_figure(cell)
    return type(cell) in (int, Decimal)
