"""NadekoBot's SQLite file, opened read-only."""

import sqlite3
from collections import Counter
from contextlib import closing
from decimal import Decimal
from pathlib import Path

from bot.imports.entries import MOST_ROWS, BadImport, Parsed, too_large


def read_nadeko(path: Path) -> Parsed:
    parsed = Parsed("NadekoBot")
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as theirs:
            if theirs.execute("SELECT count(*) FROM DiscordUser").fetchone()[0] > MOST_ROWS:
                raise too_large()
            banked: Counter[int] = Counter()
            if theirs.execute("SELECT 1 FROM sqlite_master WHERE name = 'BankUsers'").fetchone():
                for user_id, balance in theirs.execute("SELECT UserId, Balance FROM BankUsers"):
                    banked[int(user_id)] += balance or 0
            for user_id, cash in theirs.execute("SELECT UserId, CurrencyAmount FROM DiscordUser"):
                chips = Decimal((cash or 0) + banked.pop(int(user_id), 0))
                parsed.add(f"User {user_id}", user_id, chips)
            for user_id, balance in banked.items():
                parsed.add(f"Bank user {user_id}", user_id, Decimal(balance))
    except (sqlite3.Error, TypeError, ValueError) as error:
        raise BadImport(f"This is not a NadekoBot database that can be read: {error}.") from None
    return parsed.finished()
