"""CSV and its relatives, and workbooks, as tables."""

import asyncio
import csv
import io
import re
import zipfile
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import chain
from typing import Any, TextIO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum

from bot.features.import_export.readers.faults import BadImport, Fault, Part, Place, on_line
from bot.features.import_export.readers.ids import SHORTEST_ID
from bot.features.import_export.readers.limits import ATTACHMENT, LONGEST_ROW, MOST_COLUMNS, Limits
from bot.features.import_export.readers.tables import Row, Table

_ZIP, _XLS = WORKBOOK_HEADERS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_MOST_UNPACKED = 10  # times the limit on a file's size
_SWALLOWED = re.compile(r"\n.*[0-9]{15}")  # an id on a later line of one cell


def csv_tables(open_text: Callable[[], TextIO], limits: Limits) -> Iterator[Table]:
    """The file as each delimiter would divide it."""
    for delimiter in ",;\t|":
        rows = partial(_csv_rows, open_text, delimiter, limits)
        yield Table("CSV", "", Part.LINE, rows, delimiter=delimiter)


def _csv_rows(open_text: Callable[[], TextIO], delimiter: str, limits: Limits) -> Iterator[Row]:
    """Each row with its first line's number. A row is never read past the limit of its length."""
    file, start, room = open_text(), 1, LONGEST_ROW

    def lines() -> Iterator[str]:
        nonlocal room
        while line := file.readline(room + 1):
            if (room := room - len(line)) < 0:
                quoted = reader.line_num >= start  # only a quote carries a row past its line
                raise BadImport(Fault.QUOTE_OPEN if quoted else Fault.ROW_TOO_LONG, on_line(start))
            yield line.rstrip("\x1a")

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True)
    for row in reader:
        if reader.line_num > start and any(map(_SWALLOWED.search, row)):
            raise BadImport(Fault.QUOTE_OPEN, on_line(start))
        if start > limits.rows:
            raise limits.too_large()
        if any(map(str.strip, row[MOST_COLUMNS:])):
            raise BadImport(Fault.ROW_TOO_LONG, on_line(start))
        if any(cells := [cell.strip() for cell in row[:MOST_COLUMNS]]):
            yield start, cells
        start, room = reader.line_num + 1, LONGEST_ROW


@contextmanager
def workbook_tables(content: bytes, limits: Limits) -> Iterator[Iterator[Table]]:
    """Each sheet of cells."""

    @lru_cache(maxsize=1)  # the library holds a whole sheet in memory
    def load(name: str) -> CalamineSheet:
        return book.get_sheet_by_name(name, load_merged_cells=False)

    def rows(name: str) -> Iterator[Row]:
        if (sheet := load(name)).height > limits.rows:
            raise limits.too_large()
        cells: Iterator[Sequence[Any]] = sheet.iter_rows(preserve_errors=True)
        for number, row in enumerate(cells, 1):
            if any(row[MOST_COLUMNS:]):
                raise BadImport(Fault.ROW_TOO_LONG, Place(Part.ROW, str(number)))
            if any(row):
                yield number, list(map(_cell, row[:MOST_COLUMNS]))

    try:
        if content.startswith(_ZIP):
            parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
            if sum(part.file_size for part in parts) > _MOST_UNPACKED * limits.bytes:
                raise limits.too_large()
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        kind = "XLS" if content.startswith(_XLS) else "ODS" if b"oasis" in content[:99] else "XLSX"
        yield (
            Table(kind, s.name, Part.ROW, partial(rows, s.name))
            for s in book.sheets_metadata
            if s.typ == SheetTypeEnum.WorkSheet
        )
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, OSError) as error:
        raise BadImport(Fault.UNREADABLE, error=str(error)[:200]) from None


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, float) and value.is_integer() and abs(value) < SHORTEST_ID:
        return int(value)  # a longer one may be an id, and must still show that it was a float
    return value.value if isinstance(value, CellError) else value


async def sheet_of(balances: AsyncIterator[tuple[str, str]]) -> bytes:
    """Ids and totals from another bot's API, as a CSV file. Of an id's repeats, the last counts."""
    totals = {}
    async for user_id, total in balances:
        totals[user_id] = total
        if len(totals) > ATTACHMENT.balances:
            raise ATTACHMENT.too_large()
    rows = chain([("user_id", "total")], totals.items())
    await asyncio.to_thread(csv.writer(sheet := io.StringIO()).writerows, rows)
    return sheet.getvalue().encode(errors="replace")
