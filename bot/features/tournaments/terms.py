"""What an admin chooses for a tournament, and the stack that follows from it."""

from typing import NamedTuple

from bot.store.guilds.settings import MOST_CHIPS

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
    starts: int = 0  # 0 for at once
    role_id: int = 0  # the role that its announcement mentions, if any

    @property
    def stack(self) -> int:
        return max(_LEAST_STACK, self.rounds * _STACK_A_ROUND)

    @property
    def max_bet(self) -> int:
        return self.stack // 2

    def out_of_range(self) -> tuple[str, int] | None:
        """The name of the first option that is, if any, and the most that it can be."""
        for name, least, most in (
            ("rounds", 1, 1_000),
            ("hours", 1, 7 * 24 - 1 if self.weekly else 28 * 24),
            ("fee", 0, 10**9),
            ("prize", 0, MOST_CHIPS),
        ):
            if not least <= getattr(self, name) <= most:
                return name, most
        return None
