"""Reads the amount in /casino chips."""

from enum import Enum, auto
from functools import partial

from blackjack.money import CHIP
from bot.core.amounts import BadAmount, Cause, in_plain_english, read_amount, read_figure
from bot.features.admin.store import Amount, How
from bot.store.guilds.settings import MOST_CHIPS


class Fault(Enum):
    """Why an amount that could be read cannot be used."""

    NOTHING = auto()
    TOO_MANY = auto()
    SHARE_GIVEN = auto()  # "give half" could mean half of theirs, or of the admin's


class BadAdjustment(Exception):
    """An amount that cannot be given, taken or set."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


def read(how: How, typed: str) -> Amount:
    """A figure, or a share of the member's balance. Raises BadAmount or BadAdjustment."""
    try:
        chips = read_figure(typed)
    except BadAmount as error:
        if error.cause is not Cause.NEEDS_A_FIGURE:
            raise
        if how is How.GIVE:
            raise BadAdjustment(Fault.SHARE_GIVEN) from None
        # This raises for max and min, which have no one meaning here.
        if not read_amount(typed, have=MOST_CHIPS) and how is How.TAKE:
            raise BadAdjustment(Fault.NOTHING) from None
        return partial(_share, in_plain_english(typed))
    if chips > MOST_CHIPS:
        raise BadAdjustment(Fault.TOO_MANY)
    if not chips and how is not How.SET:
        raise BadAdjustment(Fault.NOTHING)
    return chips * CHIP


def _share(typed: str, cents: int) -> int:
    """Whole chips, except that all of a balance includes its odd half chip."""
    share = read_amount(typed, have=cents)
    return share if share == cents else share - share % CHIP
