"""NadekoBot's SQLite file, opened read-only."""

import math
import sqlite3
from collections import defaultdict
from contextlib import closing
from decimal import Decimal
from pathlib import Path
from reprlib import repr as brief

from bot.features.import_export.readers.entries import (
    MOST_ROWS,
    BadImport,
    Parsed,
    parse_id,
    too_large,
)


def read_nadeko(path: Path) -> Parsed:
    parsed = Parsed("NadekoBot")
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as theirs:
            if theirs.execute("SELECT count(*) FROM DiscordUser").fetchone()[0] > MOST_ROWS:
                raise too_large()
            banked: defaultdict[int, Decimal] = defaultdict(Decimal)
            if theirs.execute("SELECT 1 FROM sqlite_master WHERE name = 'BankUsers'").fetchone():
                for user_id, balance in theirs.execute("SELECT UserId, Balance FROM BankUsers"):
                    place = f"Bank user {brief(user_id)}"
                    banked[parse_id(user_id, place)] += _chips(balance, place)
            for user_id, cash in theirs.execute("SELECT UserId, CurrencyAmount FROM DiscordUser"):
                place = f"User {brief(user_id)}"
                chips = _chips(cash, place) + banked.pop(parse_id(user_id, place), 0)
                parsed.add(place, user_id, chips)
            for user_id, balance in banked.items():
                parsed.add(f"Bank user {user_id}", user_id, balance)
    except (sqlite3.Error, UnicodeError) as error:
        raise BadImport(f"This is not a NadekoBot database that can be read: {error}.") from None
    return parsed.finished()


def _chips(stored: object, place: str) -> Decimal:
    """SQLite lets any column hold any type."""
    if stored is None:
        return Decimal(0)
    if isinstance(stored, int | float) and math.isfinite(stored):
        return Decimal(stored)
    raise BadImport(f"{place}: {brief(stored)} is not a balance.")
