"""What a reader has to say about a file, as data. The screens put it into words."""

from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple


class Part(StrEnum):
    """What a file is divided into. Each is one character, which ``Entries`` packs."""

    LINE = "l"
    ENTRY = "e"  # of a JSON list
    ACCOUNT = "a"  # under a key of a JSON object
    JSON = "j"  # all its accounts
    USER = "u"  # of NadekoBot
    BANK_USER = "b"


class Place(NamedTuple):
    """Where in a file something stands."""

    part: Part
    which: str = ""  # its number, or its key


def on_line(number: int) -> Place:
    return Place(Part.LINE, str(number))


class Fault(Enum):
    """Why a file, or its scale, cannot be imported."""

    NOT_FETCHED = auto()
    TOO_LARGE = auto()
    TOO_MANY_VALUES = auto()
    TOO_SLOW = auto()
    TOO_MUCH_MEMORY = auto()
    DATABASE = auto()
    WORKBOOK = auto()
    NOT_TEXT = auto()
    EMPTY = auto()
    NO_BALANCES = auto()
    NOT_NADEKO = auto()
    # Ids
    NO_ID = auto()
    NOT_AN_ID = auto()
    ID_REPEATED = auto()
    ID_ROUNDED = auto()
    ID_PERHAPS_ROUNDED = auto()
    IDS_ROUNDED = auto()
    # Balances
    BALANCE_MISSING = auto()
    NOT_A_BALANCE = auto()
    BALANCE_AMBIGUOUS = auto()
    OTHER_DECIMAL_MARK = auto()
    # Sheets
    NO_HEADER = auto()
    HEADING_REPEATED = auto()
    QUOTE_HIDES_ROWS = auto()
    MORE_CELLS = auto()
    ROW_TOO_LONG = auto()
    QUOTED_ROW_TOO_LONG = auto()
    TOO_MANY_COLUMNS = auto()
    NOT_CSV = auto()
    # JSON
    NOT_JSON = auto()
    JSON_TOO_DEEP = auto()
    LIST_OF_LISTS = auto()
    KEY_REPEATED = auto()
    TOO_MANY_KEYS = auto()
    NOT_AN_OBJECT = auto()
    NO_ACCOUNTS = auto()
    SEVERAL_GROUPS = auto()
    RED_LACKS_SERVER = auto()
    RED_HAS_NO_SERVERS = auto()
    RED_NOT_AN_OBJECT = auto()
    # Scales
    SCALE_TOO_LONG = auto()
    SCALE_NEGATIVE = auto()
    SCALE_ZERO = auto()
    SCALE_OUT_OF_RANGE = auto()
    SCALE_RATIO = auto()
    SCALE_OVER_ZERO = auto()
    SCALE_NOT_A_NUMBER = auto()
    SCALE_AMBIGUOUS = auto()


class BadImport(Exception):
    """A file that cannot be imported: how it is wrong, where, and facts, which may quote it."""

    def __init__(self, fault: Fault, place: Place | None = None, **facts: Any) -> None:
        super().__init__(fault, place)  # unpickling calls the class with these
        self.fault = fault
        self.place = place
        self.facts = facts


class Doubt(Enum):
    """What an admin should know of a file that can be imported."""

    IDS_AS_FLOATS = auto()
    SHORT_IDS = auto()
    ONE_PAGE = auto()
    HALF_EMPTY = auto()
    NO_TOTAL = auto()
    NO_CURRENCY = auto()


class Caveat(NamedTuple):
    """A doubt, with how many rows or pages it concerns and any headings."""

    doubt: Doubt
    number: int = 0
    headings: tuple[str, ...] = ()
