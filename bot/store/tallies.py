"""Each member's results, added up as they happen so that no view has to read the rounds."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from enum import StrEnum

from sqlalchemy import Connection, func, select

from bot.store import allowances, rows
from bot.store.schema import seasons, tallies, wallets
from bot.store.server import Server

_LARGEST = 2**62
PERFECT = 10_000  # an accuracy of 100%
HOUSE_SCALE = 1_000  # the edge on a small bet is less than a cent, so it is kept in thousandths


class Period(StrEnum):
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


@dataclass(frozen=True, slots=True)
class Grade:
    """How one seat played a round."""

    decisions: int  # made with no hint, and in time
    correct: int
    house: int  # what the edge was expected to take
    mistakes: int  # in cents, over all decisions


@dataclass(frozen=True, slots=True)
class Tally:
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
        return replace(
            self,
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
        return replace(
            self,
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
    """A statistic stops at the edge of 64 bits, where it would otherwise fail a settlement."""
    return max(-_LARGEST, min(total, _LARGEST))


def season(connection: Connection, guild_id: int) -> int:
    ended = select(func.count()).where(seasons.c.guild_id == guild_id)
    return connection.execute(ended).scalar_one() + 1


def epoch(connection: Connection, server: Server, period: Period) -> int:
    """Which week or season it is. A row from an earlier one counts as empty."""
    if period is Period.SEASON:
        return season(connection, server.id)
    return server.week if period is Period.WEEK else 0


def find(connection: Connection, server: Server, user_id: int, period: Period) -> Tally:
    return _find(connection, _key(server, user_id, period), epoch(connection, server, period))


def add(connection: Connection, server: Server, result: Result) -> None:
    used = allowances.today(connection, server, result.user_id)
    member = {"guild_id": server.id, "user_id": result.user_id}
    present = connection.scalar(select(wallets.c.present).where(*rows.matching(wallets, member)))
    # Deleting one's data must not wipe a bad start off a board that is still running.
    sat_out = {Period.WEEK: used.deleted_week, Period.SEASON: used.deleted_season}
    for period in Period:
        key, now = _key(server, result.user_id, period), epoch(connection, server, period)
        if sat_out.get(period) != now:
            tally = _find(connection, key, now).after(result)
            rows.put(connection, tallies, key, asdict(tally) | {"epoch": now, "present": present})
    used = replace(used, net=bounded(used.net + result.net))
    allowances.save(connection, server, result.user_id, used)


def add_grade(
    connection: Connection, guild_id: int, user_id: int, epochs: Mapping[Period, int], grade: Grade
) -> None:
    """A week or a season that has ended since is left alone."""
    for period, then in epochs.items():
        key: dict[str, int | str] = {"guild_id": guild_id, "user_id": user_id, "period": period}
        if (tally := _find(connection, key, then)).rounds:
            rows.put(connection, tallies, key, asdict(tally.graded(grade)))


def _key(server: Server, user_id: int, period: Period) -> dict[str, int | str]:
    return {"guild_id": server.id, "user_id": user_id, "period": period}


def _find(connection: Connection, key: dict[str, int | str], now: int) -> Tally:
    row = rows.get(connection, tallies, key | {"epoch": now})
    return Tally(*(row[field.name] for field in fields(Tally))) if row else Tally()
