"""What every kind of file is read into."""

import unicodedata
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from statistics import median_low
from typing import NamedTuple

from bot.features.import_export.readers import ids
from bot.features.import_export.readers.faults import (
    BadImport,
    Caveat,
    Doubt,
    Fault,
    Part,
    Place,
)
from bot.features.import_export.readers.limits import FILE, MOST_LISTED, Limits
from bot.features.import_export.readers.scales import LARGEST, UNSCALED, scaled_cents

_LONGEST_NAME = 32
_PARTS = {part.value: part for part in Part}  # quicker than calling the enum, for each row
_TOO_MANY_FOR_CHANCE = 3  # ids that all look like floats


class Source(Enum):
    """The kinds of file."""

    CSV = auto()
    JSON = auto()
    RED = auto()
    NADEKO = auto()


class Entry(NamedTuple):
    """One member's balance in a file, and where in the file it stands."""

    cents: int  # the file's, once scaled: perhaps negative, or past the cap
    name: str
    place: Place


class Entries:
    """Entries by member, in the file's order.

    They are packed into a few buffers. A million objects would take six times the memory, and
    unpickling or collecting them would stall the event loop.
    """

    def __init__(self) -> None:
        self.user_ids = array("q")
        self._cents = array("q")
        self._words = bytearray()  # each name and place
        self._ends = array("I", [0])

    def __len__(self) -> int:
        return len(self.user_ids)

    def append(self, user_id: int, cents: int, name: str, place: Place) -> None:
        self.user_ids.append(user_id)
        self._cents.append(cents)
        # JSON can spell half a character, or a NUL, and a database cannot store either.
        self._words += "\0".join((name.replace("\0", ""), place.part + place.which)).encode(
            errors="replace"
        )
        self._ends.append(len(self._words))

    def at(self, index: int) -> Entry:
        words = self._words[self._ends[index] : self._ends[index + 1]].decode()
        name, place = words.split("\0", 1)
        return Entry(self._cents[index], name, Place(_PARTS[place[0]], place[1:]))

    def items(self) -> Iterator[tuple[int, Entry]]:
        return ((user_id, self.at(index)) for index, user_id in enumerate(self.user_ids))


@dataclass(slots=True)
class Findings:
    """How many rows have something in common, with the place and the text of the first ones."""

    count: int = 0
    examples: list[tuple[Place, str]] = field(default_factory=list)

    def add(self, place: Place, written: str) -> None:
        self.count += 1
        if len(self.examples) < MOST_LISTED:
            self.examples.append((place, written[:40]))


class Reading(NamedTuple):
    """Which headings of a file were read as what."""

    id: str | None  # None if the ids are an object's keys
    balance: tuple[str, ...]  # added together
    name: str | None


class Spread(NamedTuple):
    """The size of a file's balances, counting those that are above zero and finite."""

    middle_cents: int  # the median, once scaled
    middle: float  # chips, as the file has them. These two only choose a scale to suggest
    largest: float


@dataclass(slots=True)
class Parsed:
    """All the balances read from one file, and what the preview must say about it."""

    source: Source
    limits: Limits = FILE
    scale: Fraction = UNSCALED
    entries: Entries = field(default_factory=Entries)
    reading: Reading | None = None
    # The headings over other numbers. A column that has none is given by its number.
    uncounted: list[str | int] = field(default_factory=list)
    without_id: Findings = field(default_factory=Findings)
    without_balance: Findings = field(default_factory=Findings)
    rounded: Findings = field(default_factory=Findings)
    warnings: list[Caveat] = field(default_factory=list)
    spread: Spread | None = None
    vanished: int = 0  # balances above zero that round to nothing
    _seen: set[int] = field(default_factory=set)
    _sizes: "array[float]" = field(default_factory=lambda: array("d"))  # by entry, for the spread

    def add(self, place: Place, written_id: object, chips: Decimal, name: object = "") -> None:
        user_id = ids.parse_id(written_id, place)
        if user_id in self._seen:
            first = self.entries.at(self.entries.user_ids.index(user_id)).place
            raise BadImport(Fault.ID_REPEATED, place, id=user_id, first=first)
        if len(self._seen) >= self.limits.balances:
            raise self.limits.too_large()
        self._seen.add(user_id)
        if ids.looks_rounded(user_id):
            self.rounded.add(place, str(user_id))
        cents = scaled_cents(chips, self.scale)
        self.vanished += chips > 0 and not cents
        self._sizes.append(float(chips) if 0 < chips < LARGEST else 0)
        self.entries.append(user_id, cents, _name(name, user_id), place)

    def finished(self) -> "Parsed":
        """Check the file as a whole. Nothing can be added after this."""
        self._seen.clear()
        if largest := max(self._sizes, default=0):
            middle = median_low(filter(None, self._sizes))
            self.spread = Spread(self.entries.at(self._sizes.index(middle)).cents, middle, largest)
        del self._sizes[:]
        user_ids = self.entries.user_ids
        if not user_ids:
            if self.without_id.count:
                raise BadImport(Fault.NO_ID, self.without_id.examples[0][0])
            raise BadImport(Fault.NO_BALANCES)
        long = array("q", (user_id for user_id in user_ids if user_id >= 10**17))
        if len(long) > 1 and all(map(ids.looks_rounded, long)):
            place = self.entries.at(user_ids.index(long[0])).place
            raise BadImport(Fault.IDS_ROUNDED, place)
        if len(long) >= _TOO_MANY_FOR_CHANCE and all(map(ids.prints_as_float, long)):
            self.warnings.append(Caveat(Doubt.IDS_AS_FLOATS))
        if short := sum(user_id < ids.SHORTEST_ID for user_id in user_ids):
            self.warnings.append(Caveat(Doubt.SHORT_IDS, short))
        return self


def _name(written: object, user_id: int) -> str:
    """A name to show, or nothing if the file has only an id or a mention in its place."""
    if not written or not isinstance(written, str | int):
        return ""
    words = unicodedata.normalize("NFC", str(written)[: 4 * _LONGEST_NAME]).split()
    name = " ".join(words)[:_LONGEST_NAME]
    return "" if name == str(user_id) or ids.holds_id(name) else name
