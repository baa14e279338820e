"""What every kind of file is read into."""

import unicodedata
from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from statistics import median_low
from typing import NamedTuple

from bot.features.import_export.readers import ids
from bot.features.import_export.readers.faults import BadImport, Fault, Note, Part, Place
from bot.features.import_export.readers.limits import FILE, MOST_LISTED, Limits
from bot.features.import_export.readers.scales import LARGEST, UNSCALED, scaled_cents
from bot.features.import_export.readers.tables import Menus

_LONGEST_NAME = 32
_TOO_MANY_FOR_CHANCE = 3  # ids that all look like floats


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
        self._part = Part.LINE

    def __len__(self) -> int:
        return len(self.user_ids)

    def append(self, user_id: int, cents: int, name: str, place: Place) -> None:
        self.user_ids.append(user_id)
        self._cents.append(cents)
        # JSON can spell half a character, or a NUL, and a database cannot store either.
        self._words += (name.replace("\0", "") + "\0" + place.which).encode(errors="replace")
        self._part = place.part
        self._ends.append(len(self._words))

    def at(self, index: int) -> Entry:
        words = self._words[self._ends[index] : self._ends[index + 1]].decode()
        name, which = words.split("\0", 1)
        return Entry(self._cents[index], name, Place(self._part, which))

    def items(self) -> Iterator[tuple[int, Entry]]:
        return ((user_id, self.at(index)) for index, user_id in enumerate(self.user_ids))


@dataclass(slots=True)
class Parsed:
    """All the balances read from one file, and what the preview must say about it."""

    limits: Limits = FILE
    scale: Fraction = UNSCALED
    entries: Entries = field(default_factory=Entries)
    format: str = ""
    menus: Menus = field(default_factory=dict)  # they say what was read as what
    name_heading: str | None = None
    notes: Counter[Note] = field(default_factory=Counter)
    examples: dict[Note, list[tuple[Place, str]]] = field(default_factory=dict)
    # The median and the largest of the balances above zero, in chips as the file has them.
    middle: float = 0
    largest: float = 0
    _seen: set[int] = field(default_factory=set)
    _sizes: "array[float]" = field(default_factory=lambda: array("d"))

    def note(self, kind: Note, place: Place, written: str) -> None:
        """Count a row that the preview must point out, and keep the first ones to list."""
        self.notes[kind] += 1
        if self.notes[kind] <= MOST_LISTED:
            self.examples.setdefault(kind, []).append((place, written[:40]))

    def add(self, place: Place, written_id: str, chips: Decimal, name: str) -> None:
        user_id = ids.parse_id(written_id, place)
        if user_id in self._seen:
            first = self.entries.at(self.entries.user_ids.index(user_id)).place
            raise BadImport(Fault.ID_REPEATED, place, id=user_id, first=first)
        if len(self._seen) >= self.limits.balances:
            raise self.limits.too_large()
        self._seen.add(user_id)
        if ids.looks_rounded(user_id):
            self.note(Note.ROUNDED, place, str(user_id))
        cents = scaled_cents(chips, self.scale)
        if 0 < chips < LARGEST:
            self._sizes.append(float(chips))
            if not cents:
                self.notes[Note.VANISHED] += 1
        self.entries.append(user_id, cents, _name(name, user_id), place)

    def finished(self) -> "Parsed":
        """Check the file as a whole. Nothing can be added after this."""
        self._seen.clear()
        if self._sizes:
            self.middle, self.largest = median_low(self._sizes), max(self._sizes)
        del self._sizes[:]
        if not (user_ids := self.entries.user_ids):
            raise BadImport(Fault.NO_BALANCES)
        long = array("q", (user_id for user_id in user_ids if user_id >= 10**17))
        if (len(long) > 1 and all(map(ids.looks_rounded, long))) or (
            len(long) >= _TOO_MANY_FOR_CHANCE and all(map(ids.prints_as_float, long))
        ):
            place = self.entries.at(user_ids.index(long[0])).place
            raise BadImport(Fault.ID_ROUNDED, place, id=long[0])
        if short := sum(user_id < ids.SHORTEST_ID for user_id in user_ids):
            self.notes[Note.SHORT_IDS] = short
        return self


def _name(written: str, user_id: int) -> str:
    """A name to show, or nothing if the file has only an id or a mention in its place."""
    words = unicodedata.normalize("NFC", written[: 4 * _LONGEST_NAME]).split()
    name = " ".join(words)[:_LONGEST_NAME]
    return "" if name == str(user_id) or ids.holds_id(name) else name
