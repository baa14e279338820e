"""CSV and its relatives, read a row at a time."""

import csv
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import islice
from typing import NamedTuple, TextIO

from bot.features.import_export.formulas import unguarded
from bot.features.import_export.readers import ids
from bot.features.import_export.readers.columns import IDS, Columns, choose, plain, refuse_repeats
from bot.features.import_export.readers.entries import Parsed, Reading, Source
from bot.features.import_export.readers.faults import BadImport, Fault, on_line
from bot.features.import_export.readers.limits import (
    LONGEST_ROW,
    MOST_COLUMNS,
    Limits,
)
from bot.features.import_export.readers.records import Row, read_records

_TITLE_ROWS = 50
_SWALLOWED = re.compile(r"\n.*[0-9]{15}")  # an id on a later line of one cell


class _Header(NamedTuple):
    delimiter: str
    line: int
    headings: list[str]
    columns: Columns


def read_sheet(open_text: Callable[[], TextIO], limits: Limits, scale: Fraction) -> Parsed:
    header, parsed = _find_header(open_text), Parsed(Source.CSV, limits, scale)
    headings, columns = header.headings, header.columns
    assert columns.id is not None
    parsed.reading = Reading(
        headings[columns.id],
        tuple(headings[column] for column in columns.counted),
        None if columns.name is None else headings[columns.name],
    )
    rows = partial(_balances, open_text, header)
    read_records(parsed, headings, columns, rows, header.delimiter)
    return parsed


def _balances(open_text: Callable[[], TextIO], header: _Header, parsed: Parsed) -> Iterator[Row]:
    """The rows that have an id. The others are noted in ``parsed``."""
    columns, width, previous = header.columns, len(header.headings), 0
    assert columns.id is not None
    for line, row in _rows(open_text(), header.delimiter):
        if line - previous > 1 and any(map(_SWALLOWED.search, row)):
            raise BadImport(Fault.QUOTE_HIDES_ROWS, on_line(previous + 1))
        if (previous := line) > 2 * parsed.limits.balances:
            raise parsed.limits.too_large()
        if line <= header.line or not any(row):
            continue
        row += [""] * (width - len(row))
        if not ids.is_id(written_id := row[columns.id]):
            filled = [cell for cell in row if cell]
            if plain(written_id) in IDS:  # the header again
                continue
            if not written_id or _is_aside(filled):
                parsed.without_id.add(on_line(line), " ".join(filled))
                continue
        if any(row[width:]):
            raise BadImport(Fault.MORE_CELLS, on_line(line), delimiter=repr(header.delimiter))
        if columns.name is not None:
            row[columns.name] = unguarded(row[columns.name])
        yield on_line(line), row


def _is_aside(filled: list[str]) -> bool:
    """A note or a total, which holds nobody's id."""
    if len(filled) == 1:
        return not ids.holds_id(filled[0])
    return plain(filled[0]) in ("total", "totals", "sum", "grandtotal")


def _rows(file: TextIO, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with its last line's number. A row is never read past the limit of its length."""
    start, room = 1, LONGEST_ROW

    def lines() -> Iterator[str]:
        nonlocal room
        while line := file.readline(room + 1):
            if (room := room - len(line)) < 0:
                quoted = reader.line_num >= start  # only a quote carries a row past its line
                raise BadImport(
                    Fault.QUOTED_ROW_TOO_LONG if quoted else Fault.ROW_TOO_LONG, on_line(start)
                )
            yield line.rstrip("\x1a")

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            if any(map(str.strip, row[MOST_COLUMNS:])):
                raise BadImport(Fault.TOO_MANY_COLUMNS, on_line(start))
            yield reader.line_num, [cell.strip() for cell in row[:MOST_COLUMNS]]
            start, room = reader.line_num + 1, LONGEST_ROW
    except csv.Error as error:
        raise BadImport(Fault.NOT_CSV, on_line(reader.line_num), error=str(error)) from None


def _find_header(open_text: Callable[[], TextIO]) -> _Header:
    failure = None
    for delimiter in ",;\t|":
        try:
            for line, row in islice(_rows(open_text(), delimiter), _TITLE_ROWS):
                if (columns := choose(row)).id is not None and columns.counted:
                    refuse_repeats(row, columns, on_line(line))
                    return _Header(delimiter, line, row, columns)
        except BadImport as error:  # which may only mean that this is not the delimiter
            failure = failure or error
    raise failure or BadImport(Fault.NO_HEADER)
