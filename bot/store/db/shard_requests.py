"""What a member asked for in a guild that another process serves, left for that process."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Connection, delete, insert, select

from bot.store.db.schema import errands
from bot.store.db.shards import Shards


class Request(StrEnum):
    """What can be asked of another process. The values are a stored format."""

    WITHDRAW = "withdraw"  # their undealt bets, for a break
    FORGET = "forget"


@dataclass(frozen=True, slots=True)
class ShardRequest:
    """One waiting request, for one member in one guild."""

    id: int
    guild_id: int
    user_id: int
    kind: Request


def leave(connection: Connection, kind: Request, user_id: int, guild_ids: Iterable[int]) -> None:
    if listed := [{"guild_id": each, "user_id": user_id, "deed": kind} for each in guild_ids]:
        connection.execute(insert(errands), listed)


def waiting(connection: Connection, shards: Shards) -> list[ShardRequest]:
    ours = select(errands).where(shards.own(errands.c.guild_id)).order_by(errands.c.id)
    return [
        ShardRequest(r.id, r.guild_id, r.user_id, Request(r.deed)) for r in connection.execute(ours)
    ]


def done(connection: Connection, request: ShardRequest) -> None:
    connection.execute(delete(errands).where(errands.c.id == request.id))
