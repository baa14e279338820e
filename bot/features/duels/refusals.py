"""Why something about a duel is refused."""

from enum import Enum, auto


class Reason(Enum):
    """screens/refusals.py has a sentence for each."""

    OFF = auto()
    YOURSELF = auto()
    ROUNDS = auto()
    NOT_A_STAKE = auto()
    IN_A_DUEL = auto()
    THEY_ARE_IN_A_DUEL = auto()
    ONE_CHALLENGE = auto()
    ASKED_LATELY = auto()
    NOT_TAKING_CHALLENGES = auto()
    NO_STAKES = auto()
    TOO_NEW_TO_STAKE = auto()
    CANNOT_COVER_STAKE = auto()
    OVER_THE_CAPS = auto()
    CHALLENGER_CANNOT = auto()
    CHALLENGE_GONE = auto()
    NOT_FOR_YOU = auto()
    OWN_CHALLENGE = auto()
    NOT_IN_IT = auto()
    OVER = auto()
    NO_HINTS = auto()
