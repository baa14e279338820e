"""The records of rounds that have ended."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlalchemy import Connection, insert, select

from bot.store.schema import rounds

_BATCH = 1_000


@dataclass(frozen=True, slots=True)
class EndedRound:
    round_id: str
    record: str


def file(connection: Connection, guild_id: int, ended: EndedRound, at: float) -> None:
    connection.execute(
        insert(rounds).values(
            guild_id=guild_id, round_id=ended.round_id, ended=int(at), record=ended.record
        )
    )


def oldest_first(connection: Connection, guild_id: int) -> Iterator[str]:
    query = select(rounds.c.record).where(rounds.c.guild_id == guild_id).order_by(rounds.c.id)
    yield from connection.scalars(query.execution_options(yield_per=_BATCH))
