"""Another bot's SQLite file, opened read-only, as tables."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from bot.features.import_export.readers import json_files
from bot.features.import_export.readers.faults import BadImport, Fault, Note, Part
from bot.features.import_export.readers.tables import Row, Table

HEADER = b"SQLite format 3\0"
_JOURNAL, _WAL, _ROLLBACK = slice(18, 20), b"\2\2", b"\1\1"  # in the header
# No views or virtual tables, which would run the file's own queries.
_TABLES = """SELECT name FROM sqlite_master
    WHERE type = 'table' AND rootpage > 0 AND name NOT LIKE 'sqlite!_%' ESCAPE '!'"""
# NadekoBot has a row for everyone it has seen. A wallet of 0 would cost them their starting chips.
_NADEKO = """SELECT UserId, nullif(nullif(max(name), 'Unknown'), '??Unknown') AS Username,
        nullif(sum(amount), 0) AS "CurrencyAmount{}"
    FROM (SELECT UserId, {} AS name, CurrencyAmount AS amount FROM DiscordUser {})
    GROUP BY UserId"""
_NADEKO_BANK = "UNION ALL SELECT UserId, NULL, Balance FROM BankUsers"


@contextmanager
def tables(file: bytes | Path, guild_id: int) -> Iterator[Iterator[Table]]:
    without_log = isinstance(file, bytes) and file[_JOURNAL] == _WAL
    try:
        with closing(_connect(file)) as theirs:
            theirs.text_factory = lambda stored: stored.decode(errors="replace")
            notes = {Note.WITHOUT_LOG: 1} if without_log else {}
            found = _tables(theirs, guild_id)
            yield (table._replace(format="SQLite", notes=notes) for table in found)
    except (sqlite3.Error, UnicodeError) as error:
        raise BadImport(Fault.UNREADABLE, error=str(error)[:200]) from None
    except BadImport as refusal:
        if without_log and refusal.fault is Fault.NO_BALANCES:
            raise BadImport(Fault.ALL_IN_LOG) from None
        raise


def _connect(file: bytes | Path) -> sqlite3.Connection:
    if isinstance(file, Path):
        with file.open("rb") as opened:
            in_wal_mode = opened.read(_JOURNAL.stop)[_JOURNAL] == _WAL
        # Even to read it, SQLite would make a log beside a file in that mode.
        at_rest = in_wal_mode and not Path(f"{file.resolve()}-wal").exists()
        return sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro&immutable={at_rest:d}", uri=True)
    theirs, copy = sqlite3.connect(":memory:"), bytearray(file)
    copy[_JOURNAL] = _ROLLBACK  # a database in memory cannot be in WAL mode
    theirs.deserialize(copy)
    return theirs


def _tables(theirs: sqlite3.Connection, guild_id: int) -> Iterator[Table]:
    def headings(query: str) -> list[str]:
        return [column[0] for column in theirs.execute(f"{query} LIMIT 0").description]

    def rows(query: str) -> Iterator[Row]:
        for number, row in enumerate(theirs.execute(query), 1):
            yield number, ["" if cell is None else cell for cell in row]

    names = [name for (name,) in theirs.execute(_TABLES)]
    queries = {name: 'SELECT * FROM "{}"'.format(name.replace('"', '""')) for name in names}
    if "DiscordUser" in names and "CurrencyAmount" in (has := headings(queries["DiscordUser"])):
        name = "Username" if "Username" in has else "NULL"
        label, bank = (" (with BankUsers)", _NADEKO_BANK) if "BankUsers" in names else ("", "")
        queries = {"DiscordUser": _NADEKO.format(label, name, bank)}
    for name, query in queries.items():
        if json_files.are_pairs(columns := headings(query)):  # as quick.db and Keyv store JSON
            yield from json_files.accounts(json_files.paired(theirs.execute(query)), name, guild_id)
        else:
            yield Table("SQLite", name, Part.ROW, partial(rows, query), columns)
