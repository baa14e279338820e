"""The rounds that wait to be graded, and their grades once they are."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, select

from bot.features.fairness.store import returns
from bot.store.db import batches
from bot.store.db.schema import rounds, ungraded
from bot.store.db.shards import Shards
from bot.store.play import tallies
from bot.store.play.notes import Notes
from bot.store.play.tallies import Grade, Period

AT_ONCE = 100
_SAME_ROUND = (rounds.c.guild_id == ungraded.c.guild_id) & (
    rounds.c.round_id == ungraded.c.round_id
)
_STILL_WAITING = batches.selecting(
    [ungraded.c.id],
    lambda given: (
        select(ungraded.c.id, rounds.c.record)
        .join_from(ungraded, rounds, _SAME_ROUND)
        .where(ungraded.c.id.in_(select(given)))
    ),
)
_DONE = batches.deleting(ungraded, "id")


@dataclass(frozen=True, slots=True)
class Waiting:
    """A finished round in the queue to be graded."""

    id: int
    guild_id: int
    epochs: dict[Period, int]  # those in which it was played
    record: str
    notes: str

    def read(self) -> tuple[dict[str, Any], Notes]:
        return json.loads(self.record), Notes.load(json.loads(self.notes))


def waiting(connection: Connection, shards: Shards) -> list[Waiting]:
    query = select(ungraded, rounds.c.record, rounds.c.notes)
    query = query.join_from(ungraded, rounds, _SAME_ROUND, isouter=True)
    query = query.where(shards.own(ungraded.c.guild_id)).order_by(ungraded.c.id)
    return [
        Waiting(
            row.id,
            row.guild_id,
            {Period.WEEK: row.week, Period.SEASON: row.season, Period.ALL: 0},
            row.record,
            row.notes,
        )
        for row in connection.execute(query.limit(AT_ONCE))
    ]


def file(connection: Connection, graded: Sequence[tuple[Waiting, Sequence[Grade] | None]]) -> None:
    """Store grades. A round leaves the queue in the same transaction, so it counts once.

    A round with None for its grades could not be read, and only leaves the queue.
    """
    ids = [(item.id,) for item, _ in graded]
    # Read again, because a player may have deleted their data since.
    stored = {row.id: row.record for row in _STILL_WAITING.fetch(connection, ids)}
    _DONE(connection, ids)
    counted = [
        (item, json.loads(stored[item.id]), grades)
        for item, grades in graded
        if grades is not None and item.id in stored
    ]
    returns.add(connection, [(item.guild_id, record, grades) for item, record, grades in counted])
    seats = [
        (item, int(player), grade)
        for item, record, grades in counted
        for player, grade in zip(record["players"], grades, strict=False)
    ]
    sheet = tallies.TallyBatch(connection, {(item.guild_id, user_id) for item, user_id, _ in seats})
    for item, user_id, grade in seats:
        sheet.grade(item.guild_id, user_id, item.epochs, grade)
    sheet.write_grades(connection)
