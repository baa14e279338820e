"""What a member asked for in a guild, left for the process that serves it.

A deletion is left here even for this process, so that one that is cut short is finished.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from bot.store.db import rows
from bot.store.db.schema import errands
from bot.store.db.shards import Shards


class Request(StrEnum):
    """What can be asked. The values are a stored format."""

    WITHDRAW = "withdraw"  # their undealt bets, for a break
    FORGET = "forget"


@dataclass(frozen=True, slots=True)
class ShardRequest:
    """One waiting request, for one member in one guild."""

    guild_id: int
    user_id: int
    kind: Request


def leave(connection: Connection, kind: Request, user_id: int, guild_ids: Iterable[int]) -> None:
    if listed := [{"guild_id": each, "user_id": user_id, "deed": kind} for each in guild_ids]:
        connection.execute(insert(errands), listed)


def waiting(connection: Connection, shards: Shards) -> list[ShardRequest]:
    ours = select(errands).where(shards.own(errands.c.guild_id)).order_by(errands.c.id)
    return [ShardRequest(r.guild_id, r.user_id, Request(r.deed)) for r in connection.execute(ours)]


def is_waiting(connection: Connection, request: ShardRequest) -> bool:
    return connection.scalar(select(errands.c.id).where(*_same(request))) is not None


def being_deleted(connection: Connection, guild_id: int, user_id: int) -> bool:
    """Whether a member's deletion is under way, so that chips given now would be forfeited."""
    return is_waiting(connection, ShardRequest(guild_id, user_id, Request.FORGET))


def done(connection: Connection, request: ShardRequest) -> None:
    """Take a request off the list, with any repeat of it."""
    connection.execute(delete(errands).where(*_same(request)))


def _same(request: ShardRequest) -> list[ColumnElement[bool]]:
    key = {"guild_id": request.guild_id, "user_id": request.user_id, "deed": request.kind}
    return rows.matching(errands, key)
