"""What the reader has to say about a file, as data. The screens put it into words."""

from enum import Enum, auto
from typing import Any, NamedTuple


class Part(Enum):
    """What a table's rows are called."""

    LINE = auto()
    ROW = auto()
    ENTRY = auto()  # of JSON


class Place(NamedTuple):
    """Where in a file something stands."""

    part: Part
    which: str  # its number, or its key


def on_line(number: int) -> Place:
    return Place(Part.LINE, str(number))


class Fault(Enum):
    """Why a file, or its scale, cannot be imported."""

    NOT_FETCHED = auto()
    TOO_LARGE = auto()
    TOO_MANY_VALUES = auto()
    TOO_SLOW = auto()
    TOO_MUCH_MEMORY = auto()
    EMPTY = auto()
    UNKNOWN_FORMAT = auto()
    UNREADABLE = auto()
    ALL_IN_LOG = auto()
    NO_BALANCES = auto()
    NOT_THIS_SERVER = auto()
    # Choices
    WHICH_TABLE = auto()
    WHICH_ID = auto()
    WHICH_BALANCE = auto()
    NO_SUCH_OPTION = auto()
    # Ids
    NOT_AN_ID = auto()
    ID_REPEATED = auto()
    ID_ROUNDED = auto()
    # Balances
    NOT_A_BALANCE = auto()
    BALANCE_AMBIGUOUS = auto()
    OTHER_DECIMAL_MARK = auto()
    # Syntax
    QUOTE_OPEN = auto()
    MORE_CELLS = auto()
    ROW_TOO_LONG = auto()
    NOT_JSON = auto()
    JSON_TOO_DEEP = auto()
    KEY_REPEATED = auto()
    # Scales
    SCALE_TOO_LONG = auto()
    SCALE_NEGATIVE = auto()
    SCALE_ZERO = auto()
    SCALE_OVER_ZERO = auto()
    SCALE_OUT_OF_RANGE = auto()
    SCALE_RATIO = auto()
    SCALE_NOT_A_NUMBER = auto()
    SCALE_AMBIGUOUS = auto()


class BadImport(Exception):
    """A file that cannot be imported: how it is wrong, where, and facts, which may quote it."""

    def __init__(self, fault: Fault, place: Place | None = None, **facts: Any) -> None:
        super().__init__(fault, place)  # unpickling calls the class with these
        self.fault = fault
        self.place = place
        self.facts = facts
        self.menus: dict[Any, Any] = {}  # what the admin could choose instead


class Note(Enum):
    """What an admin should know of a file that can be imported. Each goes with a number."""

    SHORT_IDS = auto()
    ONE_PAGE = auto()
    OTHER_SERVERS = auto()
    WITHOUT_LOG = auto()
    VANISHED = auto()
    WITHOUT_ID = auto()
    WITHOUT_BALANCE = auto()
    ROUNDED = auto()
