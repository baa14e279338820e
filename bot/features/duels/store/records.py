"""Each member's wins, losses and rating, worked out from the duels that they have played."""

from typing import NamedTuple

from sqlalchemy import Connection, case, func, select

from bot.features.duels import terms
from bot.features.duels.store.stored import Duel, Side
from bot.store.db import rows
from bot.store.db.schema.duels import duel_records, duel_sides, duels

_own, _other = duel_sides.alias("own"), duel_sides.alias("other")
_PAIRS = _own.join(_other, (_other.c.duel_id == _own.c.duel_id) & (_other.c.id != _own.c.id))


class Record(NamedTuple):
    """One member's duels in one guild."""

    wins: int
    losses: int
    ties: int
    rating: int


def find(connection: Connection, guild_id: int, user_id: int) -> Record | None:
    row = rows.get(connection, duel_records, {"guild_id": guild_id, "user_id": user_id})
    return Record(*(row[name] for name in Record._fields)) if row else None


def wins_before(connection: Connection, duel: Duel, side: Side, other: Side) -> int:
    """How often one side's member had beaten the other's."""
    theirs = (_own.c.guild_id == duel.guild_id, _own.c.user_id == side.user_id)
    won = (_other.c.user_id == other.user_id, _own.c.result == 1, _own.c.duel_id != duel.id)
    query = select(func.count()).select_from(_PAIRS).where(*theirs, *won)
    return connection.execute(query).scalar_one()


def update(connection: Connection, guild_id: int, user_id: int) -> None:
    """All who have deleted their data count as one opponent, so deleting farms nothing."""
    counts = (func.count(case((_own.c.result == result, 1))) for result in (1, -1, 0))
    query = select(duels.c.rated, *counts).group_by(_other.c.user_id, duels.c.rated)
    query = query.select_from(_PAIRS.join(duels, duels.c.id == _own.c.duel_id))
    theirs = query.where(_own.c.guild_id == guild_id, _own.c.user_id == user_id)
    found = connection.execute(theirs).all()
    rating = terms.rating((wins, losses) for rated, wins, losses, _ in found if rated)
    totals = (sum(row[place] for row in found) for place in (1, 2, 3))
    record = Record._make((*totals, rating))
    rows.put(connection, duel_records, {"guild_id": guild_id, "user_id": user_id}, record._asdict())
