"""Each member's results, added up as they happen so that no view has to read the rounds."""

from dataclasses import asdict, dataclass, fields, replace
from enum import StrEnum

from sqlalchemy import Connection, func, select

from bot.store import allowances, rows
from bot.store.schema import seasons, tallies, wallets
from bot.store.server import Server

_LARGEST = 2**62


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

    def after(self, result: Result) -> "Tally":
        streak = self.streak
        if result.net:
            streak = max(streak, 0) + 1 if result.net > 0 else min(streak, 0) - 1
        return Tally(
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


def _key(server: Server, user_id: int, period: Period) -> dict[str, int | str]:
    return {"guild_id": server.id, "user_id": user_id, "period": period}


def _find(connection: Connection, key: dict[str, int | str], now: int) -> Tally:
    row = rows.get(connection, tallies, key | {"epoch": now})
    return Tally(*(row[field.name] for field in fields(Tally))) if row else Tally()
