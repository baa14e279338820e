"""Reads the balances that other bots and spreadsheets export."""

import io
from fractions import Fraction
from functools import partial

from bot.core.decoding import NotText, encoding_of
from bot.features.import_export.readers.entries import Parsed
from bot.features.import_export.readers.faults import BadImport, Fault
from bot.features.import_export.readers.json_shapes import read_json
from bot.features.import_export.readers.json_text import json_start, parse_json
from bot.features.import_export.readers.limits import FILE, Limits
from bot.features.import_export.readers.scales import UNSCALED
from bot.features.import_export.readers.sheets import read_sheet

SQLITE_HEADER = b"SQLite format 3\0"
_OPENING = 100_000  # characters, which tell JSON from a sheet


def read_balances(
    content: bytes, guild_id: int, limits: Limits = FILE, scale: Fraction = UNSCALED
) -> Parsed:
    """Read a file here and now. The bot leaves this to a process of its own: see ``worker``."""
    if len(content) > limits.bytes:
        raise limits.too_large()
    if content.startswith(SQLITE_HEADER):
        raise BadImport(Fault.DATABASE)
    if content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise BadImport(Fault.WORKBOOK)
    try:
        encoding = encoding_of(content)
    except NotText:
        raise BadImport(Fault.NOT_TEXT) from None

    def open_text(newline: str | None) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(content), encoding, "replace", newline)

    opening = open_text("").read(_OPENING)
    if not opening.strip() and len(opening) < _OPENING:
        raise BadImport(Fault.EMPTY)
    if (start := json_start(opening)) is None:
        if content.count(b"\n") > 2 * limits.balances:
            raise limits.too_large()
        return read_sheet(partial(open_text, None), limits, scale).finished()
    data = parse_json(content.decode(encoding, "replace"), start, limits)
    return read_json(data, guild_id, limits, scale).finished()
