"""NadekoBot's SQLite file, opened read-only."""

import math
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from reprlib import repr as brief

from bot.features.import_export.readers.entries import Parsed, Reading, Source
from bot.features.import_export.readers.faults import BadImport, Caveat, Doubt, Fault, Part, Place
from bot.features.import_export.readers.ids import parse_id
from bot.features.import_export.readers.limits import FILE
from bot.features.import_export.readers.scales import UNSCALED

_NO_NAMES = (None, "Unknown", "??Unknown")  # placeholders, which nobody should be shown as


def read_nadeko(path: Path, scale: Fraction = UNSCALED) -> Parsed:
    parsed, zeros = Parsed(Source.NADEKO, scale=scale), 0
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as theirs:
            has_bank = bool(_columns(theirs, "BankUsers"))
            has_names = "Username" in _columns(theirs, "DiscordUser")
            counted = ("CurrencyAmount", "BankUsers.Balance") if has_bank else ("CurrencyAmount",)
            parsed.reading = Reading("UserId", counted, "Username" if has_names else None)
            if "TotalXp" in _columns(theirs, "DiscordUser"):
                parsed.uncounted.append("TotalXp")
            for place, user_id, chips, name in _accounts(theirs, has_bank, has_names):
                # It has a row for everyone it has seen. A wallet of 0 would cost them their
                # starting chips.
                if chips:
                    parsed.add(place, user_id, chips, name)
                else:
                    zeros += 1
    except (sqlite3.Error, UnicodeError) as error:
        raise BadImport(Fault.NOT_NADEKO, error=str(error)) from None
    if zeros:
        parsed.warnings.append(Caveat(Doubt.NO_CURRENCY, zeros))
    return parsed.finished()


def _columns(theirs: sqlite3.Connection, table: str) -> set[str]:
    return {name for (name,) in theirs.execute("SELECT name FROM pragma_table_info(?)", [table])}


def _accounts(
    theirs: sqlite3.Connection, has_bank: bool, has_names: bool
) -> Iterator[tuple[Place, object, Decimal, str]]:
    """Each user's place, id, currency with their bank balance, and name."""
    banked: defaultdict[int, Decimal] = defaultdict(Decimal)
    if has_bank:
        for user_id, balance in theirs.execute("SELECT UserId, Balance FROM BankUsers"):
            place = Place(Part.BANK_USER, brief(user_id))
            if chips := _chips(balance, place):
                banked[parse_id(user_id, place)] += chips
            if len(banked) > FILE.balances:
                raise FILE.too_large()
    theirs.text_factory = lambda stored: stored.decode(errors="replace")
    query = f"SELECT UserId, CurrencyAmount, {'Username' if has_names else 'NULL'} FROM DiscordUser"
    for user_id, cash, name in theirs.execute(query):
        place = Place(Part.USER, brief(user_id))
        chips = _chips(cash, place) + banked.pop(parse_id(user_id, place), 0)
        yield place, user_id, chips, "" if name in _NO_NAMES else name
    for user_id, balance in banked.items():
        yield Place(Part.BANK_USER, str(user_id)), user_id, balance, ""


def _chips(stored: object, place: Place) -> Decimal:
    """SQLite lets any column hold any type."""
    if stored is None:
        return Decimal(0)
    if isinstance(stored, int | float) and math.isfinite(stored):
        return Decimal(stored)
    raise BadImport(Fault.NOT_A_BALANCE, place, cell=brief(stored))
