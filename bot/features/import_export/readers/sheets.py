"""CSV and its relatives."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bot.features.import_export.export import unguarded
from bot.features.import_export.readers.entries import MOST_ROWS, BadImport, Parsed, too_large
from bot.features.import_export.readers.figures import decimal_point, parse_balance

# Likeliest first: UnbelievaBoat's total is its cash and its bank.
_IDS = ("userid", "discordid", "memberid", "discorduserid", "id", "user", "member", "mention")
_BALANCES = ("balance", "total", "chips", "coins", "credits", "money", "amount", "cash", "points")
_NAMES = ("name", "username", "displayname", "nickname")
_TITLE_ROWS = 50
_SWALLOWED = re.compile(r"\n.*[0-9]{15}")  # an id on a later line of one cell


class _Columns(NamedTuple):
    delimiter: str
    header_line: int
    width: int
    id: int
    balance: int
    name: int | None


def read_sheet(text: str) -> Parsed:
    columns, cells, previous = _find_header(text), [], 0
    for line, row in _rows(text, columns.delimiter):
        if line - previous > 1 and any(map(_SWALLOWED.search, row)):
            raise BadImport(
                f"Line {previous + 1}: a quote is left open, and hides the rows below it."
            )
        previous = line
        if line <= columns.header_line or _is_aside(row, columns):
            continue
        if any(row[columns.width :]):
            raise BadImport(
                f"Line {line}: there are more cells than headings. "
                f"Put quotes around any that holds {columns.delimiter!r}."
            )
        row += [""] * (columns.width - len(row))
        name = "" if columns.name is None else unguarded(row[columns.name])
        cells.append((line, row[columns.id], row[columns.balance], name))
        if len(cells) > MOST_ROWS:
            raise too_large()
    parsed, point = Parsed("CSV"), decimal_point((cell[2] for cell in cells), columns.delimiter)
    for line, user_id, balance, name in cells:
        parsed.add(f"Line {line}", user_id, parse_balance(balance, point, f"Line {line}"), name)
    return parsed


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    file = io.StringIO(text.rstrip("\x1a"), newline=None)
    reader = csv.reader(file, delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            yield reader.line_num, [cell.strip() for cell in row]
    except csv.Error as error:
        raise BadImport(f"Line {reader.line_num}: {error}. Is a quote left open?") from None


def _find_header(text: str) -> _Columns:
    start = text[:100_000]
    for delimiter in ",;\t|":
        for line, row in islice(_rows(start, delimiter), _TITLE_ROWS):
            headings = list(map(_heading, row))
            user_id, balance = _first(_IDS, headings, line), _first(_BALANCES, headings, line)
            if user_id is not None and balance is not None:
                name = next((headings.index(n) for n in _NAMES if n in headings), None)
                return _Columns(delimiter, line, len(row), user_id, balance, name)
    raise BadImport(
        "No row names an id column and a balance column. Put user_id and balance above them."
    )


def _heading(cell: str) -> str:
    """Without case, spaces, accents or a unit in brackets."""
    return re.sub(r"\(.*\)|\[.*\]|[^a-z]", "", unicodedata.normalize("NFKD", cell).lower())


def _first(names: tuple[str, ...], headings: list[str], line: int) -> int | None:
    name = next((name for name in names if name in headings), None)
    if name and headings.count(name) > 1:
        raise BadImport(f"Line {line}: two columns are headed {name}. Keep one of them.")
    return headings.index(name) if name else None


def _is_aside(row: list[str], columns: _Columns) -> bool:
    """An empty row, a note, a repeated header or a total: nothing with an id in it."""
    user_id = row[columns.id] if columns.id < len(row) else ""
    if user_id.isdigit():
        return False
    filled = [cell for cell in row if cell]
    if len(filled) <= 1:
        return not any(re.search(r"[0-9]{15}", cell) for cell in filled)
    return _heading(user_id) in _IDS or _heading(filled[0]) in ("total", "sum", "grandtotal")
