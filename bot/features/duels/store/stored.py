"""Duels and their sides, as they are stored."""

from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, select, update

from bot.store.chips import wallets
from bot.store.db import batches, timers
from bot.store.db.schema.duels import duel_sides, duels
from bot.store.guilds import stored as guilds

LAPSE_JOB, END_JOB = "duel_lapse", "duel_end"


class Status(StrEnum):
    """The values are a stored format."""

    OFFERED = "offered"
    DECLINED = "declined"  # or withdrawn. It stays until it would have lapsed
    PLAYING = "playing"
    DECIDED = "decided"  # its last round is over, and its timer pays it
    CUT_SHORT = "cut_short"  # its table closed first, and likewise
    PAID = "paid"
    PAID_SHORT = "paid_short"


UNPAID = (Status.PLAYING, Status.DECIDED, Status.CUT_SHORT)


class Side(NamedTuple):
    """One of a duel's two members. Amounts are cents."""

    id: int
    user_id: int
    free: int
    stack: int
    score: int
    day: int
    result: int | None


class Duel(NamedTuple):
    """A duel, or the challenge to one. Amounts are cents."""

    id: int
    guild_id: int
    channel_id: int
    message_id: int | None
    status: str
    lapses: int
    stake: int  # each side's
    rounds: int
    played: int
    pool: int
    rated: bool
    sides: tuple[Side, ...]  # the challenger's first

    @property
    def user_ids(self) -> list[int]:
        return [side.user_id for side in self.sides]


_DUEL = select(*batches.columns(duels, *Duel._fields[:-1]))
_SIDES = select(*batches.columns(duel_sides, *Side._fields)).order_by(duel_sides.c.id)


def find(connection: Connection, guild_id: int, duel_id: int) -> Duel | None:
    row = connection.execute(_DUEL.filter_by(guild_id=guild_id, id=duel_id)).first()
    if row is None:
        return None
    sides = connection.execute(_SIDES.filter_by(duel_id=duel_id))
    return Duel._make((*row, tuple(map(Side._make, sides))))


def with_status(connection: Connection, guild_id: int, *statuses: Status) -> list[Duel]:
    theirs = select(duels.c.id).where(duels.c.guild_id == guild_id, duels.c.status.in_(statuses))
    found = (find(connection, guild_id, each) for each in connection.scalars(theirs).all())
    return list(filter(None, found))


def of_member(connection: Connection, guild_id: int, user_id: int, *statuses: Status) -> list[Duel]:
    """The newest first."""
    theirs = select(duels.c.id).join(duel_sides, duel_sides.c.duel_id == duels.c.id)
    theirs = theirs.where(duel_sides.c.guild_id == guild_id, duel_sides.c.user_id == user_id)
    newest = theirs.where(duels.c.status.in_(statuses)).order_by(duels.c.id.desc())
    found = (find(connection, guild_id, each) for each in connection.scalars(newest).all())
    return list(filter(None, found))


def staked_by(connection: Connection, guild_id: int, user_id: int) -> int:
    return sum(duel.stake for duel in of_member(connection, guild_id, user_id, *UNPAID))


def is_playing(connection: Connection, user_id: int) -> bool:
    """In any guild."""
    guild_ids = guilds.of_member(connection, user_id)
    return any(of_member(connection, each, user_id, Status.PLAYING) for each in guild_ids)


def names(connection: Connection, duel: Duel) -> dict[int, str]:
    found = wallets.find(connection, duel.guild_id, duel.user_ids)
    return {user_id: wallet.name for user_id, wallet in found.items()}


def change(connection: Connection, duel: Duel, /, **values: Any) -> Duel:
    connection.execute(update(duels).filter_by(id=duel.id).values(values))
    return duel._replace(**values)


def change_side(connection: Connection, side: Side, **values: Any) -> None:
    connection.execute(update(duel_sides).filter_by(id=side.id).values(values))


def drop(connection: Connection, challenge: Duel) -> None:
    connection.execute(delete(duel_sides).filter_by(duel_id=challenge.id))
    connection.execute(delete(duels).filter_by(id=challenge.id))


def set_timer(connection: Connection, job: str, duel: Duel, due: float) -> None:
    timers.schedule(connection, timers.Timer(job, duel.guild_id, int(due), key=str(duel.id)))
