"""Why a request about a tournament can be refused. The screens word it."""

from enum import Enum, auto


class Reason(Enum):
    NO_TOURNAMENT = auto()
    TOURNAMENT_RUNNING = auto()
    TOURNAMENT_OVER = auto()
    NOT_STARTED = auto()
    SPANS_RESET = auto()
    NO_SERIES = auto()
    NOT_ENTERED = auto()
    ENTERED_BEFORE = auto()
    NO_ROUNDS_LEFT = auto()
    TOO_NEW_TO_PAY = auto()
    CANNOT_COVER_FEE = auto()
    NOTHING_TO_SHARE = auto()
    NO_PRIZES = auto()
    PRIZE_PROMISED = auto()
    NO_HINTS = auto()
