"""How a table is run. Limits are whole chips."""

from dataclasses import dataclass, field

from blackjack.round import MAX_SEATS
from blackjack.rules import Rules

_DENOMINATIONS = (5, 25, 100, 500)


@dataclass(frozen=True, slots=True, kw_only=True)
class TableSettings:
    rules: Rules = field(default_factory=Rules)
    min_bet: int = 5
    max_bet: int = 10_000
    seats: int = MAX_SEATS
    deal_seconds: int = 20
    turn_seconds: int = 30
    lone_turn_seconds: int = 300
    unready_seconds: int = 60
    idle_seconds: int = 600

    @property
    def chips(self) -> tuple[int, ...]:
        """The chip buttons: the usual four, scaled so that the smallest is the minimum bet."""
        scaled = (self.min_bet * chip // _DENOMINATIONS[0] for chip in _DENOMINATIONS)
        return tuple(chip for chip in scaled if chip <= self.max_bet)
