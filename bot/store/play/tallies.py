"""Each member's results, added up as they happen so that no view has to read the rounds."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection, func, select, update

from bot.store.db import batches, rows
from bot.store.db.schema import seasons, tallies
from bot.store.guilds.settings import Guild

_LARGEST = 2**62
PERFECT = 10_000  # an accuracy of 100%
HOUSE_SCALE = 1_000  # the edge on a small bet is less than a cent, so it is kept in thousandths


class Period(StrEnum):
    """The stretch of time that a tally covers."""

    WEEK = "week"
    SEASON = "season"
    ALL = "all"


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
        )


def bounded(total: int) -> int:
    """A figure held within 64 bits, so that a statistic cannot fail a settlement."""
    return max(-_LARGEST, min(total, _LARGEST))


def season(connection: Connection, guild_id: int) -> int:
    ended = select(func.count()).where(seasons.c.guild_id == guild_id)
    return connection.execute(ended).scalar_one() + 1


def epoch(connection: Connection, guild: Guild, period: Period) -> int:
    """Which week or season it is. A row from an earlier one counts as empty."""
    if period is Period.SEASON:
        return season(connection, guild.id)
    return guild.week if period is Period.WEEK else 0


def find(connection: Connection, guild: Guild, user_id: int, period: Period) -> Tally:
    key = {"guild_id": guild.id, "user_id": user_id, "period": period}
    row = rows.get(connection, tallies, key | {"epoch": epoch(connection, guild, period)})
    return Tally(*(row[name] for name in Tally._fields)) if row else Tally()


_MEMBER = ("guild_id", "user_id")
_ROW = (*_MEMBER, "period", "epoch", "present", *Tally._fields)
_GRADES = ("decisions", "correct", "accuracy", "house", "mistakes")
_READ = batches.selecting(
    batches.columns(tallies, *_MEMBER),
    lambda given: select(*batches.columns(tallies, *_ROW)).where(
        *batches.matching(tallies, given, *_MEMBER)
    ),
)
_WRITE = batches.upserting(tallies, *_ROW)
_WRITE_GRADES = batches.Batch(
    batches.columns(tallies, *_MEMBER, "period", *_GRADES),
    lambda given, _: (
        update(tallies)
        .where(*batches.matching(tallies, given, *_MEMBER, "period"))
        .values({name: given.c[name] for name in _GRADES})
    ),
)


class TallyBatch:
    """Some members' tallies: read at once, added to in memory, and written at once."""

    def __init__(self, connection: Connection, members: Collection[tuple[int, int]]) -> None:
        self._rows: dict[tuple[int, int, str], tuple[int, Tally]] = {
            row[:3]: (row[3], Tally._make(row[5:])) for row in _READ.fetch(connection, members)
        }
        self._played: dict[tuple[int, int, str], None] = {}
        self._graded: dict[tuple[int, int, str], None] = {}

    def add(self, guild_id: int, epochs: Mapping[Period, int], result: Result) -> None:
        for period, now in epochs.items():
            key = (guild_id, result.user_id, period)
            then, tally = self._rows.get(key, (None, Tally()))
            self._rows[key] = (now, (tally if then == now else Tally()).after(result))
            self._played[key] = None

    def grade(
        self, guild_id: int, user_id: int, epochs: Mapping[Period, int], grade: Grade
    ) -> None:
        """Add a round's grade, except to a week or a season that has ended since."""
        for period, played in epochs.items():
            key = (guild_id, user_id, period)
            then, tally = self._rows.get(key, (None, Tally()))
            if then == played:
                self._rows[key] = (played, tally.graded(grade))
                self._graded[key] = None

    def write_results(self, connection: Connection, absent: Collection[tuple[int, int]]) -> None:
        played = ((key, *self._rows[key]) for key in self._played)
        _WRITE(connection, [(*key, now, key[:2] not in absent, *t) for key, now, t in played])

    def write_grades(self, connection: Connection) -> None:
        graded = ((key, self._rows[key][1]) for key in self._graded)
        _WRITE_GRADES(connection, [(*key, *tally[-len(_GRADES) :]) for key, tally in graded])
