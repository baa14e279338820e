"""Reads the balances that other bots and spreadsheets export.

Each format becomes tables of rows. ``columns`` finds what is where in a table, ``choosing`` takes
the admin's word over that, and ``rows`` reads the balances.
"""

import io
from collections.abc import Iterator
from contextlib import ExitStack
from fractions import Fraction
from pathlib import Path

from bot.core.decoding import encoding_of
from bot.features.import_export.readers import choosing, databases, json_files, rows, sheets
from bot.features.import_export.readers.entries import Parsed
from bot.features.import_export.readers.faults import BadImport, Fault
from bot.features.import_export.readers.limits import FILE, Limits
from bot.features.import_export.readers.scales import UNSCALED
from bot.features.import_export.readers.tables import Choice, Table

_OPENING = 100_000  # characters, which tell JSON from a sheet


def read_balances(
    file: bytes | Path,
    guild_id: int,
    limits: Limits = FILE,
    scale: Fraction = UNSCALED,
    choice: Choice | None = None,
) -> Parsed:
    """Read a file's content, or a database by its path. The product does it through ``worker``."""
    parsed = Parsed(limits, scale)
    try:
        with ExitStack() as opened:
            found = choosing.survey(_tables(file, guild_id, limits, opened), guild_id)
            rows.read(parsed, choosing.choose(found, choice or {}, parsed.menus), found, guild_id)
            return parsed.finished()
    except BadImport as refusal:
        refusal.menus = parsed.menus  # another choice may get past it
        raise


def _tables(
    file: bytes | Path, guild_id: int, limits: Limits, opened: ExitStack
) -> Iterator[Table]:
    if isinstance(file, bytes) and len(file) > limits.bytes:
        raise limits.too_large()
    if isinstance(file, Path) or file.startswith(databases.HEADER):
        return opened.enter_context(databases.tables(file, guild_id))
    if file.startswith(sheets.WORKBOOK_HEADERS):
        return opened.enter_context(sheets.workbook_tables(file, limits))
    encoding = encoding_of(file)

    def open_text() -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(file), encoding, "replace")

    opening = open_text().read(_OPENING)
    if not opening.strip() and len(opening) < _OPENING:
        raise BadImport(Fault.EMPTY)
    if "\0" in opening[:16]:  # as pictures and archives have
        raise BadImport(Fault.UNKNOWN_FORMAT)
    if json_files.is_json(opening):
        return json_files.tables(json_files.parse(open_text().read(), limits), guild_id)
    if file.count(b"\n") > limits.rows:
        raise limits.too_large()
    return sheets.csv_tables(open_text, limits)
