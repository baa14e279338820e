"""Why the answer is no. bot.ui turns a refusal into a sentence."""

from datetime import datetime
from enum import Enum, auto

from bot.core.amounts import BadAmount

Fact = int | str | datetime | BadAmount | tuple[int, ...]


class Why(Enum):
    """Each reason that a request can be refused for."""

    CLOSED = auto()
    STALE = auto()
    TABLE_BUSY = auto()
    TABLE_FULL = auto()
    QUEUE_FULL = auto()
    PRIVATE_TABLES_OFF = auto()
    WRONG_CHANNEL = auto()
    NO_CHANNEL_LEFT = auto()
    NO_PRIVATE_TABLE = auto()
    NOT_SEATED = auto()
    NOT_DEALT_IN = auto()
    NOT_OFFERED_INSURANCE = auto()
    ALREADY_READY = auto()
    NOT_YOUR_TURN = auto()
    NAMESAKES_TURN = auto()
    NOT_AN_AMOUNT = auto()
    OUTSIDE_LIMITS = auto()
    BROKE = auto()
    CANNOT_COVER_BET = auto()
    CANNOT_COVER_MOVE = auto()
    BROKE_THE_BANK = auto()
    ON_BREAK = auto()
    LOSS_LIMIT = auto()
    NO_DAILY = auto()
    DAILY_CLAIMED = auto()
    NO_RESCUE = auto()
    NOT_BROKE = auto()
    RESCUE_TAKEN = auto()
    WALLET_FULL = auto()
    NO_GIFTS = auto()
    GIFT_TO_SELF = auto()
    TOO_NEW_TO_GIVE = auto()
    NOT_A_GIFT = auto()
    EMPTY_GIFT = auto()
    GIFT_CAP = auto()
    RECEIVING_CAP = auto()
    CANNOT_COVER_GIFT = auto()
    THEIR_WALLET_FULL = auto()
    CANNOT_RECEIVE = auto()
    BARRED = auto()
    NO_TABLE = auto()
    IMPORT_GONE = auto()
    IMPORT_RUNNING = auto()
    FILE_WAITING = auto()
    NO_IMPORT = auto()
    CASHIER_IS_ON = auto()
    SEASON_OVER = auto()
    MEMBERS_UNKNOWN = auto()
    HAND_IN_PLAY = auto()
    BEING_DELETED = auto()
    EXPORT_RUNNING = auto()
    SLOW_WORK = auto()


class Refusal(Exception):
    """A request that was refused, and changed nothing.

    Its reason is a ``Why``, or from a feature's own list. Among its facts, a number is cents, a
    text is a member's name, and a tuple is channels.
    """

    def __init__(self, why: Enum, **facts: Fact) -> None:
        super().__init__(why.name)
        self.why = why
        self.facts = facts
