"""The challenges, and which three a guild has on a day."""

import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bot.features.rewards.counting import Count, Counts, progress
from bot.store.guilds.settings import Guild
from bot.tables.settings import TableSettings


class Challenge(NamedTuple):
    """A goal for one day's play. `benchmarks.challenges` measures how long each takes."""

    of: Count
    goal: int
    possible: Callable[[TableSettings], bool] = lambda _: True

    def progress(self, counts: Counts) -> int:
        return progress(counts, self.of, self.goal)

    def is_done(self, counts: Counts) -> bool:
        return counts.get(self.of, 0) >= self.goal


# A day has one of each: one that needs no skill, one of results, and one of decisions.
KINDS = (
    (
        Challenge(Count.ROUNDS, 10),
        Challenge(Count.DEALT_ACE, 2),
        Challenge(Count.DEALT_PAIR, 1),
        Challenge(Count.DEALT_SUITED, 3),
        Challenge(Count.DEALT_TWENTY, 1),
        Challenge(Count.BLACKJACKS, 1),
    ),
    (
        Challenge(Count.WINS, 5),
        Challenge(Count.WIN_RUN, 3),
        Challenge(Count.DOUBLES_WON, 1),
        Challenge(Count.WON_WITH_21, 1),
        Challenge(Count.WON_AGAINST_TEN, 2),
        Challenge(Count.DEALER_BUSTS, 3),
        Challenge(Count.PUSHES, 1, lambda table: not table.rules.ties_lose),
        Challenge(Count.WITH_COMPANY, 1, lambda table: table.seats > 1),
    ),
    (
        Challenge(Count.RIGHT_RUN, 10),
        Challenge(Count.PERFECT_RUN, 5),
        Challenge(Count.STIFF_HITS, 3),
        Challenge(Count.STIFF_STANDS, 3),
        Challenge(Count.SOFT_HANDS, 2),
        Challenge(Count.DOUBLES, 1),
        Challenge(Count.SURRENDERS, 1, lambda table: table.rules.late_surrender),
    ),
)


def of_day(guild: Guild, host: TableSettings) -> list[Challenge]:
    """Each kind's next in turn that can be done in every channel."""
    settings = guild.settings
    channels = {0, *settings.channel_rules, *settings.channel_settings}
    tables = [host.under(settings, channel_id) for channel_id in channels]
    return [
        next(c for c in _in_turn(guild, kind) if all(map(c.possible, tables))) for kind in KINDS
    ]


def _in_turn(guild: Guild, kind: Sequence[Challenge]) -> Iterator[Challenge]:
    """From today's on, in the guild's own order."""
    order = random.Random(guild.id).sample(kind, len(kind))
    return (order[(guild.day + ahead) % len(order)] for ahead in range(len(order)))
