"""What every format is turned into, and what an admin can choose from it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from bot.features.import_export.readers.faults import Note, Part

KEY = "(key)"  # the heading of the keys that JSON's accounts stand under
Row = tuple[int | str, Sequence[Any]]  # its number or key, and its cells. An empty one is ""


class Table(NamedTuple):
    """A sheet, a database's table, or a group of accounts in JSON."""

    format: str
    name: str
    part: Part  # what its rows are called
    rows: Callable[[], Iterable[Row]]  # from the top at each call, less the empty ones
    headings: Sequence[str] = ()  # none if they are somewhere among the rows
    delimiter: str = ""
    rank: int = 0  # of several that fit, the highest is read without asking
    notes: Mapping[Note, int] = {}


class Pick(StrEnum):
    """What an admin can choose. Each value names a menu, and a flag on the command line."""

    TABLE = "table"
    ID = "id"
    BALANCE = "balance"


class Option(NamedTuple):
    """A table or a column to choose."""

    number: int
    name: str
    example: str  # a column's first cell
    chosen: bool


Choice = Mapping[Pick, Sequence[str]]  # names or numbers
Menus = dict[Pick, list[Option]]
