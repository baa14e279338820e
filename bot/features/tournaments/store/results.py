"""Reads a tournament's standings, the podiums of those that have ended, and what comes next."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, select

from bot.features.tournaments.store import entries, starting, stored
from bot.features.tournaments.store.entries import NO_PLACE
from bot.features.tournaments.store.stored import Status, Tournament
from bot.store.chips import wallets
from bot.store.db.schema.tournaments import entries as entry_rows
from bot.store.db.schema.tournaments import tournaments
from bot.store.guilds.settings import Guild

PAGE_SIZE = 10
MOST_ON_PODIUM = 10  # any number can tie

_own = entry_rows.c
_BEST_FIRST = select(*_own["user_id", "score", "played", "won"]).order_by(
    _own.score.desc(), _own.id
)


@dataclass(frozen=True, slots=True)
class Placed:
    """One entrant's line. Amounts are cents. A deleted member has no id and no name."""

    rank: int  # 0 if they have no place
    user_id: int
    name: str
    score: int
    played: int
    won: int


@dataclass(frozen=True, slots=True)
class Standings:
    """One page of a tournament's entrants, with the viewer's own line."""

    tournament: Tournament
    number: int
    last: int
    listed: tuple[Placed, ...]
    own: Placed | None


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
    """When the running tournament ends, or else when the weekly one starts."""

    running: bool
    at: int


def standings(
    connection: Connection, guild_id: int, number: int, viewer_id: int
) -> Standings | None:
    """One page of the guild's latest tournament, or None if it has had none."""
    if (tournament := stored.latest(connection, guild_id)) is None:
        return None
    last = max(1, -(-tournament.entrants // PAGE_SIZE))
    number = min(max(number, 1), last)
    everyone = _BEST_FIRST.where(entries.of(tournament))
    page = connection.execute(everyone.offset((number - 1) * PAGE_SIZE).limit(PAGE_SIZE)).all()
    mine = connection.execute(everyone.where(_own.user_id == viewer_id)).all()
    placed = _placed(connection, tournament, [*page, *mine])
    return Standings(tournament, number, last, placed[: len(page)], placed[-1] if mine else None)


def result(connection: Connection, tournament: Tournament) -> Past:
    on_podium = (entries.of(tournament), _own.place.is_not(None))
    found = connection.execute(_BEST_FIRST.where(*on_podium).limit(MOST_ON_PODIUM)).all()
    unlisted = _count(connection, *on_podium) - len(found)
    podium = _placed(connection, tournament, found)
    lone = not found and _count(connection, entries.of(tournament), _own.score > NO_PLACE) > 0
    return Past(tournament.number, tournament.ends, tournament.entrants, podium, unlisted, lone)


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
    if tournament and tournament.takes_moves(guild.now):
        return Upcoming(True, tournament.ends)
    series = starting.series(connection, guild.id)
    return Upcoming(False, series.next_start) if series else None


def _with_winners(guild_id: int) -> tuple[ColumnElement[bool], ...]:
    won = exists().where(entries.IN_ITS_TOURNAMENT, _own.place.is_not(None))
    return tournaments.c.guild_id == guild_id, tournaments.c.status == Status.ENDED, won


def _count(connection: Connection, *which: ColumnElement[bool]) -> int:
    return connection.execute(select(func.count()).where(*which)).scalar_one()


def _placed(
    connection: Connection, tournament: Tournament, found: Sequence[Any]
) -> tuple[Placed, ...]:
    named = wallets.find(connection, tournament.guild_id, [row.user_id for row in found])
    ranks = {NO_PLACE: 0} | {
        score: 1 + _count(connection, entries.of(tournament), _own.score > score)
        for score in {row.score for row in found} - {NO_PLACE}
    }
    return tuple(
        Placed(ranks[score], user_id, named[user_id].name if user_id in named else "", score, *rest)
        for user_id, score, *rest in found
    )
