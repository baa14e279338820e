"""Reads the balances that other bots and spreadsheets export."""

from bot.core.decoding import NotText, decode
from bot.features.import_export.readers.bots import json_within, read_json
from bot.features.import_export.readers.entries import (
    MOST_BYTES,
    MOST_ROWS,
    BadImport,
    Parsed,
    too_large,
)
from bot.features.import_export.readers.sheets import read_sheet

SQLITE_HEADER = b"SQLite format 3\0"


def read_balances(content: bytes, guild_id: int) -> Parsed:
    if len(content) > MOST_BYTES:
        raise too_large()
    if content.startswith(SQLITE_HEADER):
        raise BadImport("A database can be imported only on the command line, by `upcard import`.")
    if content.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise BadImport("That is a workbook or an archive. Save the sheet as CSV, and import that.")
    try:
        text = decode(content)
    except NotText as cause:
        raise BadImport(f"The file cannot be read: {cause}. Save it again as CSV.") from None
    if not text.strip():
        raise BadImport("The file is empty.")
    if (bare := json_within(text)) is not None:
        return read_json(bare, guild_id).finished()
    if text.count("\n") > 2 * MOST_ROWS:
        raise too_large()
    return read_sheet(text).finished()
