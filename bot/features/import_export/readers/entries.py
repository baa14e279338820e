"""What every kind of file is read into."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from reprlib import repr as brief
from typing import NamedTuple

from blackjack.money import CHIP

MOST_ROWS = 1_000_000
MOST_BYTES = 100 * 2**20
_DIGITS_KEPT = 15  # by a spreadsheet
_SHORTEST_ID = 10**15
_BEYOND_ANY_CAP = Decimal(10**13)
_ID = re.compile(r"""['=]?"?(?:<@!?)?([0-9]{1,19})([.,]0+)?>?"?""")
_ROUNDED = re.compile(r"[0-9]+([.,][0-9]+)?e\+?[0-9]+", re.IGNORECASE)
_KEEP_IDS = "Export it again, and keep the ids as text."


class BadImport(Exception):
    """A file that cannot be imported.

    The message says where the file is wrong, and how. It may quote the file.
    """


def too_large() -> BadImport:
    return BadImport(f"A file can have up to {MOST_ROWS:,} balances and {MOST_BYTES // 2**20} MiB.")


class Entry(NamedTuple):
    """One member's balance in a file, and where in the file it stands."""

    cents: int  # as the file has it: perhaps negative, or past the cap
    name: str
    place: str


@dataclass(slots=True)
class Parsed:
    """All the balances read from one file, with warnings for the preview."""

    source: str
    entries: dict[int, Entry] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def add(self, place: str, written_id: object, chips: Decimal, name: object = "") -> None:
        user_id = parse_id(written_id, place)
        if user_id in self.entries:
            first = self.entries[user_id].place.lower()
            raise BadImport(
                f"{place}: the id {user_id} is repeated from {first}. Keep one of them."
            )
        if len(self.entries) >= MOST_ROWS:
            raise too_large()
        cents = round(max(-_BEYOND_ANY_CAP, min(chips, _BEYOND_ANY_CAP)) * CHIP)
        # Through UTF-8, because JSON can spell half a character and a database cannot store one.
        clean = str(name or "")[:32].encode(errors="replace").decode().replace("\0", "")
        self.entries[user_id] = Entry(cents, clean, place)

    def finished(self) -> "Parsed":
        if not self.entries:
            raise BadImport("The file holds no balances.")
        # One real id in a hundred ends in zeros, but never all.
        long = [str(user_id) for user_id in self.entries if user_id >= 10**17]
        if len(long) > 1 and all(not digits[_DIGITS_KEPT:].strip("0") for digits in long):
            place = self.entries[int(long[0])].place
            raise BadImport(
                f"{place}: a spreadsheet has rounded the ids to {_DIGITS_KEPT} digits. {_KEEP_IDS}"
            )
        if short := sum(user_id < _SHORTEST_ID for user_id in self.entries):
            self.warnings.append(
                f"Ids too short to be Discord's: {short:,}. Is that the right column?"
            )
        return self


def parse_id(written: object, place: str) -> int:
    text = str(written).strip()
    if (match := _ID.fullmatch(text)) and 0 < int(match[1]) < 2**63:
        if not _went_through_float(int(match[1]), match[2]):
            return int(match[1])
        raise BadImport(f"{place}: the id {text[:30]} may have been rounded. {_KEEP_IDS}")
    if _ROUNDED.fullmatch(text):
        raise BadImport(f"{place}: a spreadsheet has rounded the id to {text[:30]}. {_KEEP_IDS}")
    raise BadImport(f"{place}: {brief(text)} is not a Discord id or a mention.")


def _went_through_float(user_id: int, fraction: str | None) -> bool:
    """A long id with .0 is exact only if it has digits that a float could not have kept."""
    if not fraction or user_id <= 2**53:
        return False
    nearest = float(user_id)
    return user_id in (int(nearest), Decimal(repr(nearest)), Decimal(f"{nearest:.15g}"))
