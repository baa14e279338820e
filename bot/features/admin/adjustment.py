"""Reads the amount in /casino chips."""

from enum import Enum, auto
from functools import partial

from blackjack.money import CHIP
from bot.core.amounts import BadAmount, Cause, in_plain_english, read_amount, read_figure
from bot.core.refusals import Refusal
from bot.features.admin.store import Amount, How
from bot.store.guilds.settings import MOST_CHIPS


class Fault(Enum):
    """Why an amount that could be read cannot be used."""

    NOTHING = auto()
    TOO_MANY = auto()
    SHARE_GIVEN = auto()  # "give half" could mean half of theirs, or of the admin's


def read(how: How, typed: str) -> Amount:
    """A figure, or a share of the member's balance. Raises BadAmount or Refusal."""
    try:
        chips = read_figure(typed)
    except BadAmount as error:
        if error.cause is not Cause.NEEDS_A_FIGURE:
            raise
        if how is How.GIVE:
            raise Refusal(Fault.SHARE_GIVEN) from None
        # This raises for max and min, which have no one meaning here.
        if not read_amount(typed, have=MOST_CHIPS) and how is How.TAKE:
            raise Refusal(Fault.NOTHING) from None
        return partial(_share, in_plain_english(typed))
    if chips > MOST_CHIPS:
        raise Refusal(Fault.TOO_MANY, most=MOST_CHIPS * CHIP)
    if not chips and how is not How.SET:
        raise Refusal(Fault.NOTHING)
    return chips * CHIP


def _share(typed: str, cents: int) -> int:
    """Whole chips, except that all of a balance includes its odd half chip."""
    share = read_amount(typed, have=cents)
    return share if share == cents else share - share % CHIP
