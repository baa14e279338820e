"""The rate, which is the chips that one coin buys. Both sides of a transfer are whole."""

from fractions import Fraction

from bot.core.refusals import Refusal
from bot.features.cashier.refusals import Reason
from bot.features.import_export.readers.faults import BadImport
from bot.features.import_export.readers.scales import read_scale
from bot.store.guilds.settings import GuildSettings

MOST_COINS = 10**15  # in one transfer. UnbelievaBoat's numbers are exact to about nine times that
_LARGEST_TERM = 10**6


def read_rate(typed: str) -> Fraction:
    """It is typed as an import's scale is."""
    try:
        rate = read_scale(typed)
    except BadImport:
        raise Refusal(Reason.NOT_A_RATE) from None
    if max(rate.numerator, rate.denominator) > _LARGEST_TERM:
        raise Refusal(Reason.NOT_A_RATE)
    return rate


def rate_of(settings: GuildSettings) -> Fraction:
    if settings.cashier_rate is None:
        raise Refusal(Reason.OFF)
    return Fraction(settings.cashier_rate)


def exchanged(chips: int, rate: Fraction) -> tuple[int, int]:
    """As many of these chips as are worth whole coins, and those coins."""
    lots = min(chips // rate.numerator, MOST_COINS // rate.denominator)
    return lots * rate.numerator, lots * rate.denominator
