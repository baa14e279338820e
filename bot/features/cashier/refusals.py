"""Why the cashier refuses something."""

from enum import Enum, auto


class Reason(Enum):
    """screens/refusals.py has a sentence for each."""

    OFF = auto()
    NO_TOKEN = auto()
    BAD_TOKEN = auto()
    NOT_AUTHORISED = auto()
    UNREACHABLE = auto()
    ONE_AT_A_TIME = auto()
    WAITING = auto()
    NOT_AN_AMOUNT = auto()
    TOO_LITTLE = auto()
    TOO_LITTLE_CASH = auto()
    TOO_FEW_CHIPS = auto()
    OVER_THE_BALANCE_CAP = auto()
    OVER_THE_DAILY_CAP = auto()
    UNLIMITED_CASH = auto()
    SPENT_MEANWHILE = auto()
    SUSPENDED = auto()
    SETTLED = auto()
    UNSETTLED = auto()
    NOT_A_RATE = auto()
    PLAYERS_HAVE_THE_EDGE = auto()
    RESETS_BY_ITSELF = auto()
