"""What a player may decide, and why a decision may be refused."""

from enum import Enum, StrEnum


class Action(StrEnum):
    """A decision that a player can make. The values are a stored format."""

    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


INSURANCE_ANSWERS = (Action.INSURE, Action.DECLINE)


class Objection(Enum):
    """Why an action is illegal. The values are for error messages, not for the table."""

    ROUND_OVER = "the round is over"
    NO_SUCH_SEAT = "there is no such seat"
    INSURANCE_FIRST = "insurance has to be answered first"
    NO_INSURANCE = "insurance is not on offer"
    ALREADY_ANSWERED = "that seat has already answered"
    OUT_OF_TURN = "it is another seat's turn"
    SEAT_FINISHED = "that seat has finished its hands"
    NOT_TWO_CARDS = "that needs a hand of two cards"
    NOT_A_PAIR = "the two cards are not of equal value"
    TOO_MANY_HANDS = "the rules allow no more hands"
    SPLIT_ACES = "the rules do not allow that on split aces"
    AFTER_SPLIT = "the rules do not allow that after a split"
    NO_SURRENDER = "the rules have no surrender"
