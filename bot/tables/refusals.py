"""Why the table says no. bot.ui turns a refusal into a sentence."""

from enum import Enum, auto


class Why(Enum):
    CLOSED = auto()
    STALE = auto()
    TABLE_FULL = auto()
    NOT_SEATED = auto()
    NOT_DEALT_IN = auto()
    NO_BET = auto()
    ALREADY_READY = auto()
    NOT_YOUR_TURN = auto()
    NOT_AN_AMOUNT = auto()
    OUTSIDE_LIMITS = auto()
    OUTSIDE_SHOE_LIMIT = auto()
    BROKE = auto()
    CANNOT_COVER_BET = auto()
    CANNOT_COVER_MOVE = auto()


class Refusal(Exception):
    """Nothing was changed. Among the facts, a number is cents and a text is a member's name."""

    def __init__(self, why: Why, **facts: int | str) -> None:
        super().__init__(why.name)
        self.why = why
        self.facts = facts
