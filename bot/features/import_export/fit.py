"""How a file's balances fit a guild's tables, and which scale would fit them better."""

import math
from dataclasses import dataclass
from fractions import Fraction

from bot.features.import_export.readers.entries import Spread
from bot.features.import_export.readers.scales import POWERS

# A balance is playable from so many minimum bets, up to so many maximum bets or daily bonuses.
# Past those, no bet or bonus would make a difference to it.
_FEWEST_BETS, _MOST_BETS, _MOST_BONUSES = 10, 10, 100
_OUT_OF_REACH = 1_000  # maximum bets, for the richest member


@dataclass(frozen=True, slots=True)
class Economy:
    """What a guild's balances are measured against, in whole chips."""

    min_bet: int
    max_bet: int
    daily: int
    cap: int

    @property
    def playable(self) -> tuple[int, int]:
        low, high = _FEWEST_BETS * self.min_bet, _MOST_BETS * self.max_bet
        if self.daily:
            high = min(high, _MOST_BONUSES * self.daily)
        high = max(1, min(max(high, 10 * low), self.cap))
        return max(1, min(low, high // 10)), high  # wide enough for some power of ten to fit


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A scale, and about how many chips it leaves the middle balance and the largest."""

    scale: Fraction
    middle: float
    largest: float


def suggest(spread: Spread, scale: Fraction, economy: Economy) -> Suggestion | None:
    """A power of ten that makes the middle balance playable, if that is better than ``scale``.

    Where there is a choice, it keeps the largest balance within the cap.
    """
    low, high = economy.playable

    def faults(option: Suggestion) -> tuple[bool, bool]:
        return not low <= option.middle <= high, option.largest > economy.cap

    def rank(option: Suggestion) -> tuple[tuple[bool, bool], float]:
        return faults(option), abs(math.log(option.middle / math.sqrt(low * high)))

    playable = [option for option in _options(spread) if not faults(option)[0]]
    best = min(playable, key=rank, default=None)
    return best if best and faults(best) < faults(_at(spread, scale)) else None


def for_the_richest(spread: Spread, scale: Fraction, economy: Economy) -> Suggestion | None:
    """The mildest scale that brings the largest balance within reach, if ``scale`` does not."""
    most = min(_OUT_OF_REACH * economy.max_bet, economy.cap)
    if _at(spread, scale).largest <= most:
        return None
    return next((each for each in reversed(_options(spread)) if each.largest <= most), None)


def _options(spread: Spread) -> list[Suggestion]:
    return [_at(spread, Fraction(10) ** power) for power in POWERS]


def _at(spread: Spread, scale: Fraction) -> Suggestion:
    middle, largest = (float(Fraction(chips) * scale) for chips in (spread.middle, spread.largest))
    return Suggestion(scale, middle, largest)
