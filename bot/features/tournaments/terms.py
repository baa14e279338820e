"""What an admin chooses for a tournament, and the stack that follows from it."""

from typing import NamedTuple

from bot.store.guilds.settings import MOST_CHIPS

MOST_ROUNDS = 1_000
MOST_HOURS = 28 * 24
MOST_WEEKLY_HOURS = 7 * 24 - 1
MOST_FEE = 10**9
MOST_PRIZE = MOST_CHIPS
MIN_BET = 10
_LEAST_STACK = 1_000
_STACK_A_ROUND = 5 * MIN_BET  # so that unplayed rounds never cost more than a fifth of it


class Terms(NamedTuple):
    """The fee and the prize are whole chips."""

    rounds: int = 20
    hours: int = 24
    fee: int = 0
    prize: int = 0
    weekly: bool = False

    @property
    def stack(self) -> int:
        return max(_LEAST_STACK, self.rounds * _STACK_A_ROUND)

    @property
    def max_bet(self) -> int:
        return self.stack // 2

    def ranges(self) -> dict[str, tuple[int, int]]:
        return {
            "rounds": (1, MOST_ROUNDS),
            "hours": (1, MOST_WEEKLY_HOURS if self.weekly else MOST_HOURS),
            "fee": (0, MOST_FEE),
            "prize": (0, MOST_PRIZE),
        }

    def out_of_range(self) -> str | None:
        """The name of the first option that is, if any."""
        ranges = self.ranges().items()
        outside = (n for n, (low, high) in ranges if not low <= getattr(self, n) <= high)
        return next(outside, None)
