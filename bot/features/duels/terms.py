"""How a duel is played, when it is decided, and what its result is worth."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from blackjack.money import CHIP
from bot.tables import keys
from bot.tables.settings import TableSettings

STACK, MIN_BET, MAX_BET = 1_000, 10, 500  # whole duel chips
USUAL_ROUNDS, MOST_ROUNDS, EXTRA_ROUNDS = 5, 20, 3
LAPSE_SECONDS = 300
FIRST_RATING = 1_000
TABLE_NAME = "d"
_CHIP_BUTTONS = (10, 50, 100, 250)
_BET_SECONDS, _DEAL_SECONDS = 60, 30  # for both to bet, and for one once the other has
_MOST_FROM_ONE = 100  # rating points


def table_key(channel_id: int, duel_id: int) -> keys.Key:
    return keys.of_channel(channel_id, f"{TABLE_NAME}{duel_id}")


def table_settings(channels: TableSettings) -> TableSettings:
    """The channel's rules and its clock for a move, with a shuffle before every round."""
    return replace(
        channels,
        rules=replace(channels.rules, penetration=0),
        min_bet=MIN_BET,
        max_bet=MAX_BET,
        denominations=_CHIP_BUTTONS,
        seats=2,
        deal_seconds=_DEAL_SECONDS,
        idle_seconds=_BET_SECONDS,
    )


def is_decided(rounds: int, played: int, stacks: Sequence[int]) -> bool:
    """Between rounds, given both stacks in cents."""
    level = stacks[0] == stacks[1]
    return min(stacks) < MIN_BET * CHIP or played >= rounds + (EXTRA_ROUNDS if level else 0)


def rating(against_each: Iterable[tuple[int, int]]) -> int:
    """From wins and losses against each opponent. No one opponent is worth 100, however often."""
    shares = ((wins - losses) / (wins + losses + 1) for wins, losses in against_each)
    return FIRST_RATING + round(_MOST_FROM_ONE * sum(shares))
