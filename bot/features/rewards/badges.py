"""The badges, and the felts that they unlock. A badge is held once its count has got there."""

from typing import NamedTuple

from bot.features.rewards.counting import Count, Counts, progress

FELTS = {"": 0, "blue": 2, "teal": 5, "red": 9, "purple": 13, "black": 18}  # the badges needed


class Badge(NamedTuple):
    """A goal for all of a member's play in one guild."""

    of: Count
    goal: int

    def progress(self, counts: Counts) -> int:
        return progress(counts, self.of, self.goal)

    def is_held(self, counts: Counts) -> bool:
        return counts.get(self.of, 0) >= self.goal


# From the easiest to the hardest.
BADGES = (
    Badge(Count.RIGHT_RUN, 10),
    Badge(Count.BLACKJACKS, 1),
    Badge(Count.WITH_COMPANY, 10),
    Badge(Count.RIGHT_RUN, 25),
    Badge(Count.SUITED_BLACKJACKS, 1),
    Badge(Count.PERFECT_PUZZLE_RUN, 1),
    Badge(Count.WIN_RUN, 5),
    Badge(Count.SWEEPS, 1),
    Badge(Count.PERFECT_SPLITS, 1),
    Badge(Count.INSURANCE, 10),
    Badge(Count.STIFF_HITS, 50),
    Badge(Count.DOUBLES, 25),
    Badge(Count.SOFT_HANDS, 50),
    Badge(Count.SPLITS, 10),
    Badge(Count.FIVE_CARD_21S, 1),
    Badge(Count.BLACKJACK_RUN, 2),
    Badge(Count.PUZZLE_RUN, 7),
    Badge(Count.PODIUMS, 1),
    Badge(Count.FULL_TABLES, 1),
    Badge(Count.RIGHT, 1_000),
    Badge(Count.TOURNAMENTS_WON, 1),
    Badge(Count.SEVENS, 1),
    Badge(Count.RIGHT_RUN, 100),
    Badge(Count.PERFECT_PUZZLE_RUN, 7),
)


def held(counts: Counts) -> list[Badge]:
    """The hardest first."""
    return [badge for badge in reversed(BADGES) if badge.is_held(counts)]


def nearest(counts: Counts, most: int) -> list[Badge]:
    """Of each count's next badge, those that have got furthest, and among equals the easiest."""
    ahead = {badge.of: badge for badge in reversed(BADGES) if not badge.is_held(counts)}
    easiest = sorted(ahead.values(), key=BADGES.index)
    return sorted(easiest, key=lambda badge: -badge.progress(counts) / badge.goal)[:most]
