"""Suggests a scale for balances that do not suit a guild's tables."""

import math
from fractions import Fraction

from bot.features.import_export.readers.scales import POWERS
from bot.store.guilds.settings import GuildSettings
from bot.tables.settings import TableSettings

# A balance is playable from so many minimum bets, up to so many maximum bets or daily bonuses.
# Past those, no bet or bonus would make a difference to it.
_FEWEST_BETS, _MOST_BETS, _MOST_BONUSES = 10, 10, 100


def playable(table: TableSettings, settings: GuildSettings) -> tuple[int, int]:
    """A range of chips, which is wide enough for some power of ten to fit."""
    low, high = _FEWEST_BETS * table.min_bet, _MOST_BETS * table.max_bet
    if settings.daily_chips:
        high = min(high, _MOST_BONUSES * settings.daily_chips)
    high = max(1, min(max(high, 10 * low), settings.wallet_cap))
    return max(1, min(low, high // 10)), high


def suggest(middle: float, scale: Fraction, low: int, high: int) -> Fraction | None:
    """The power of ten that centres the middle balance in a range that ``scale`` misses."""
    if not middle or low <= Fraction(middle) * scale <= high:
        return None
    power = round(math.log10(low * high) / 2 - math.log10(middle))
    return Fraction(10) ** power if power in POWERS else None
