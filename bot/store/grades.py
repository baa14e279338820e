"""The rounds that wait to be graded, and their grades once they are."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, delete, select

from bot.store import returns, rows, tallies
from bot.store.notes import Notes
from bot.store.schema import rounds, ungraded
from bot.store.tallies import Grade, Period

_AT_ONCE = 25


@dataclass(frozen=True, slots=True)
class Waiting:
    id: int
    guild_id: int
    epochs: dict[Period, int]  # those in which it was played
    record: str
    notes: str

    def read(self) -> tuple[dict[str, Any], Notes]:
        return json.loads(self.record), Notes.load(json.loads(self.notes))


def waiting(connection: Connection) -> list[Waiting]:
    query = select(ungraded, rounds.c.record, rounds.c.notes)
    query = query.join(rounds, rounds.c.id == ungraded.c.id).order_by(ungraded.c.id)
    return [
        Waiting(
            row.id,
            row.guild_id,
            {Period.WEEK: row.week, Period.SEASON: row.season, Period.ALL: 0},
            row.record,
            row.notes,
        )
        for row in connection.execute(query.limit(_AT_ONCE))
    ]


def file(connection: Connection, graded: Sequence[tuple[Waiting, Sequence[Grade] | None]]) -> None:
    """A round leaves the queue in the transaction that counts it, so it counts once.

    A round with None for its grades could not be read, and only leaves the queue.
    """
    for item, grades in graded:
        row = rows.get(connection, rounds, {"id": item.id})
        if not connection.execute(delete(ungraded).where(ungraded.c.id == item.id)).rowcount:
            continue
        if row is None or grades is None:
            continue
        record = json.loads(row["record"])  # again: a player may have deleted their data since
        returns.add(connection, item.guild_id, record, grades)
        for player, grade in zip(record["players"], grades, strict=False):
            tallies.add_grade(connection, item.guild_id, int(player), item.epochs, grade)
