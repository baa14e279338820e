"""Reads a tournament's standings, the podiums of those that have ended, and what comes next."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, case, exists, func, select

from bot.features.tournaments.store import entries, starting, stored
from bot.features.tournaments.store.entries import NO_PLACE
from bot.features.tournaments.store.stored import Status, Tournament
from bot.store.db.schema import wallets
from bot.store.db.schema.tournaments import entries as entry_rows
from bot.store.db.schema.tournaments import tournaments
from bot.store.guilds.settings import Guild

PAGE_SIZE = 10
_TOP_PLACES = 5
MOST_ON_PODIUM = 10  # any number can tie

_own = entry_rows.c


@dataclass(frozen=True, slots=True)
class Placed:
    """One entrant's line. Amounts are cents. A deleted member has no id and no name."""

    rank: int  # 0 if they have no place
    user_id: int
    name: str
    score: int
    played: int
    won: int
    entry_id: int = 0
    finished: bool = False  # they can play no more rounds, and have no hand in play


@dataclass(frozen=True, slots=True)
class Standings:
    """One page of a tournament's entrants, with the viewer's own line."""

    tournament: Tournament
    number: int
    last: int
    listed: tuple[Placed, ...]
    own: Placed | None

    @property
    def result(self) -> Placed | None:
        """The viewer's line, once they have a place and have stopped playing for it."""
        own, status = self.own, self.tournament.status
        if own is None or not own.rank or status in (Status.CANCELLING, Status.CANCELLED):
            return None
        return own if own.finished or status == Status.ENDED else None


class Top(NamedTuple):
    """A tournament and its first few places."""

    tournament: Tournament
    listed: tuple[Placed, ...]

    @property
    def leader(self) -> int:
        """The entry that is alone in first place, or 0."""
        firsts = [each.entry_id for each in self.listed if each.rank == 1]
        return firsts[0] if len(firsts) == 1 else 0


@dataclass(frozen=True, slots=True)
class Past:
    """A tournament that has ended, and its top places."""

    number: int
    ended: int
    entrants: int
    podium: tuple[Placed, ...]
    unlisted: int = 0  # others who tied for those places
    lone_player: bool = False  # it has no podium because only one member played


class Upcoming(NamedTuple):
    """When the running tournament ends, or else when the next one starts."""

    running: bool
    at: int
    takes_entries: bool = False


def standings(
    connection: Connection, guild_id: int, number: int, viewer_id: int
) -> Standings | None:
    """One page of the guild's latest tournament, or None if it has had none."""
    if (tournament := stored.latest(connection, guild_id)) is None:
        return None
    last = max(1, -(-tournament.entrants // PAGE_SIZE))
    number = min(max(number, 1), last)
    everyone = _ranked(tournament)
    page = connection.execute(everyone.offset((number - 1) * PAGE_SIZE).limit(PAGE_SIZE))
    listed = tuple(Placed(*row) for row in page)
    own = connection.execute(select(everyone.subquery()).filter_by(user_id=viewer_id)).first()
    return Standings(tournament, number, last, listed, Placed(*own) if own else None)


def top(connection: Connection, guild_id: int, number: int) -> Top | None:
    if (tournament := stored.find(connection, guild_id, number)) is None:
        return None
    placed = _ranked(tournament).where(_own.score > NO_PLACE).limit(_TOP_PLACES)
    return Top(tournament, tuple(Placed(*row) for row in connection.execute(placed)))


def result(connection: Connection, tournament: Tournament) -> Past:
    on_podium = _own.place.is_not(None)
    found = connection.execute(_ranked(tournament).where(on_podium).limit(MOST_ON_PODIUM))
    podium = tuple(Placed(*row) for row in found)
    unlisted = _count(connection, entries.of(tournament), on_podium) - len(podium)
    lone = not podium and _count(connection, entries.of(tournament), _own.score > NO_PLACE) > 0
    return Past(tournament.number, tournament.ends, tournament.entrants, podium, unlisted, lone)


def badge_counts(connection: Connection, guild: Guild, user_id: int) -> dict[str, int]:
    theirs = select(_own.place).filter_by(guild_id=guild.id, user_id=user_id)
    places = connection.scalars(theirs.where(_own.place.is_not(None))).all()
    return {"podiums": len(places), "tournaments_won": places.count(1)}


def count_past(connection: Connection, guild_id: int) -> int:
    return _count(connection, *_with_winners(guild_id))


def past(
    connection: Connection,
    guild_id: int,
    skipped: int,
    most: int,
    between: tuple[int, int] | None = None,
) -> list[Past]:
    """The tournaments that had winners, newest first: all, or those that ended between times."""
    query = select(*stored.COLUMNS).where(*_with_winners(guild_id))
    if between:
        query = query.where(tournaments.c.ends >= between[0], tournaments.c.ends < between[1])
    query = query.order_by(tournaments.c.number.desc()).offset(skipped).limit(most)
    return [result(connection, Tournament(*row)) for row in connection.execute(query).all()]


def upcoming(connection: Connection, guild: Guild) -> Upcoming | None:
    tournament = stored.current(connection, guild.id)
    if tournament and tournament.takes_entries(guild.now):
        running = tournament.takes_moves(guild.now)
        return Upcoming(running, tournament.ends if running else tournament.starts, True)
    series = starting.series(connection, guild.id)
    return Upcoming(False, series.next_start) if series else None


def _with_winners(guild_id: int) -> tuple[ColumnElement[bool], ...]:
    won = exists().where(entries.IN_ITS_TOURNAMENT, _own.place.is_not(None))
    return tournaments.c.guild_id == guild_id, tournaments.c.status == Status.ENDED, won


def _count(connection: Connection, *which: ColumnElement[bool]) -> int:
    return connection.execute(select(func.count()).where(*which)).scalar_one()


def _ranked(tournament: Tournament) -> Select[*tuple[Any, ...]]:
    """A ``Placed`` for each entrant, best first."""
    rank = case((_own.score > NO_PLACE, func.rank().over(order_by=_own.score.desc())), else_=0)
    name = select(wallets.c.name).filter_by(guild_id=_own.guild_id, user_id=_own.user_id)
    named = func.coalesce(name.scalar_subquery(), "")
    finished = (_own.finished & (_own.stack == _own.free)).label("finished")
    lines = select(rank, _own.user_id, named, *_own["score", "played", "won", "id"], finished)
    return lines.where(entries.of(tournament)).order_by(_own.score.desc(), _own.id)
