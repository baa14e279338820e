"""Each member's results, added up as they happen so that no view has to read the rounds.

A member has a row for each period and epoch. Their first round in a new one deletes the oldest.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from bot.store.db import batches, rows
from bot.store.db.schema import seasons, tallies
from bot.store.guilds.settings import Guild

_LARGEST = 2**62
PERFECT = 10_000  # an accuracy of 100%
HOUSE_SCALE = 1_000  # the edge on a small bet is less than a cent, so it is kept in thousandths
ONE_BET = 100  # every payout is a whole number of hundredths of the first bet, so sums are exact


class Period(StrEnum):
    """The stretch of time that a tally covers."""

    WEEK = "week"
    SEASON = "season"
    ALL = "all"


# Of the weeks in which a member played: one for last week's boards, and one for a late recap.
_EARLIER_KEPT = {Period.WEEK: 2}


@dataclass(frozen=True, slots=True)
class Result:
    """How one seat's round went. Amounts are cents."""

    user_id: int
    wagered: int
    net: int
    natural: bool = False
    doubles: int = 0
    splits: int = 0
    bet: int = 0  # the first bet, before any double, split or insurance


@dataclass(frozen=True, slots=True)
class Grade:
    """How one seat played a round."""

    decisions: int  # made in time, less those that followed a hint
    correct: int
    house: int  # what the edge was expected to take
    mistakes: int  # in cents, over all decisions


class Tally(NamedTuple):
    """One member's totals over one period. Amounts are cents."""

    rounds: int = 0
    wins: int = 0
    pushes: int = 0
    losses: int = 0
    naturals: int = 0
    doubles: int = 0
    splits: int = 0
    wagered: int = 0
    net: int = 0
    biggest_win: int = 0
    streak: int = 0  # negative while losing; a push leaves it as it is
    best_streak: int = 0
    worst_streak: int = 0
    bets_won: int = 0  # the sum of each round's net divided by its first bet, in ONE_BET
    bets_counted: int = 0  # the rounds in that sum, which leaves out those from before it was kept
    decisions: int = 0
    correct: int = 0
    accuracy: int = 0  # kept so that an index can rank it
    house: int = 0
    mistakes: int = 0

    def profit_parts(self) -> tuple[int, int, int]:
        """The cents owed to the house edge, to mistakes and to luck. They add up to the net."""
        house = -((self.house + HOUSE_SCALE // 2) // HOUSE_SCALE)
        return house, -self.mistakes, self.net - house + self.mistakes

    def graded(self, grade: Grade) -> "Tally":
        decisions, correct = self.decisions + grade.decisions, self.correct + grade.correct
        return self._replace(
            decisions=decisions,
            correct=correct,
            accuracy=PERFECT * correct // max(1, decisions),
            house=bounded(self.house + grade.house),
            mistakes=bounded(self.mistakes + grade.mistakes),
        )

    def after(self, result: Result) -> "Tally":
        streak = self.streak
        if result.net:
            streak = max(streak, 0) + 1 if result.net > 0 else min(streak, 0) - 1
        return self._replace(
            rounds=self.rounds + 1,
            wins=self.wins + (result.net > 0),
            pushes=self.pushes + (result.net == 0),
            losses=self.losses + (result.net < 0),
            naturals=self.naturals + result.natural,
            doubles=self.doubles + result.doubles,
            splits=self.splits + result.splits,
            wagered=bounded(self.wagered + result.wagered),
            net=bounded(self.net + result.net),
            biggest_win=max(self.biggest_win, result.net),
            streak=streak,
            best_streak=max(self.best_streak, streak),
            worst_streak=max(self.worst_streak, -streak),
            bets_won=self.bets_won + (result.net * ONE_BET // result.bet if result.bet else 0),
            bets_counted=self.bets_counted + bool(result.bet),
        )


def bounded(total: int) -> int:
    """A figure held within 64 bits, so that a statistic cannot fail a settlement."""
    return max(-_LARGEST, min(total, _LARGEST))


def season(connection: Connection, guild_id: int) -> int:
    ended = select(func.count()).where(seasons.c.guild_id == guild_id)
    return connection.execute(ended).scalar_one() + 1


def epoch(connection: Connection, guild: Guild, period: Period) -> int:
    """Which week or season it is."""
    if period is Period.SEASON:
        return season(connection, guild.id)
    return guild.week if period is Period.WEEK else 0


def find(connection: Connection, guild: Guild, user_id: int, period: Period) -> Tally:
    key = {"guild_id": guild.id, "user_id": user_id, "period": period}
    row = rows.get(connection, tallies, key | {"epoch": epoch(connection, guild, period)})
    return Tally(*(row[name] for name in Tally._fields)) if row else Tally()


_Key = tuple[int, int, str, int]
_MEMBER = ("guild_id", "user_id")
_KEY = (*_MEMBER, "period", "epoch")
_ROW = (*_KEY, "present", *Tally._fields)
_GRADES = ("decisions", "correct", "accuracy", "house", "mistakes")
_READ = batches.PackedSelect(
    batches.columns(tallies, *_MEMBER),
    lambda given: select(*batches.columns(tallies, *_ROW)).where(
        *batches.matching(tallies, given, *_MEMBER)
    ),
)
_WRITE = batches.upserting(tallies, *_ROW)
_DELETE = batches.deleting(tallies, *_KEY)
_WRITE_GRADES = batches.updating(tallies, *_GRADES)


class TallyBatch:
    """Some members' tallies: read at once, added to in memory, and written at once."""

    def __init__(self, connection: Connection, members: Collection[tuple[int, int]]) -> None:
        # Under the guild, the member and the period, each epoch's tally.
        self._rows: defaultdict[tuple[int, int, str], dict[int, Tally]] = defaultdict(dict)
        for row in _READ.fetch(connection, members):
            self._rows[row[0], row[1], row[2]][row[3]] = Tally._make(row[5:])
        self._played: dict[_Key, Tally] = {}
        self._graded: dict[_Key, Tally] = {}
        self._expired: set[_Key] = set()

    def add(self, guild_id: int, epochs: Mapping[Period, int], result: Result) -> Tally:
        """Count a result in each of these periods. Returns the member's tally for all time."""
        for period, now in epochs.items():
            whose = (guild_id, result.user_id, period)
            theirs = self._rows[whose]
            if now not in theirs:
                # A later one stays, because a change of time zone can take the week back.
                earlier = sorted((then for then in theirs if then < now), reverse=True)
                self._expired |= {(*whose, e) for e in earlier[_EARLIER_KEPT.get(period, 0) :]}
            theirs[now] = self._played[*whose, now] = theirs.get(now, Tally()).after(result)
        return self._rows[guild_id, result.user_id, Period.ALL][0]

    def grade(
        self, guild_id: int, user_id: int, epochs: Mapping[Period, int], grade: Grade
    ) -> None:
        """Add a round's grade to the week and the season in which it was played, if still kept."""
        for period, then in epochs.items():
            whose = (guild_id, user_id, period)
            if tally := self._rows[whose].get(then):
                self._rows[whose][then] = self._graded[*whose, then] = tally.graded(grade)

    def write_results(self, connection: Connection, absent: Collection[tuple[int, int]]) -> None:
        played = self._played.items()
        _WRITE(connection, [(*key, key[:2] not in absent, *tally) for key, tally in played])
        _DELETE(connection, self._expired)

    def write_grades(self, connection: Connection) -> None:
        graded = self._graded.items()
        _WRITE_GRADES(connection, [(*key, *tally[-len(_GRADES) :]) for key, tally in graded])
