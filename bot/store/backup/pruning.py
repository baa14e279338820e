"""Deletes old rounds' records, and folds their ledger rows into a carried movement.

A guild's rounds go strictly oldest first, so what is left of a history has no gaps.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection, case, select, update

from bot.store.chips import ledger
from bot.store.db import batches
from bot.store.db.schema import rounds, servers
from bot.store.db.shards import Shards
from bot.store.play import cursors

_AT_ONCE = 40
_DAY = 86_400
_DELETE = batches.deleting(rounds, "id", "round_id")  # SQLite can give an id out again
_NOTE = batches.Batch(
    batches.columns(servers, "guild_id", "pruned_to"),
    lambda given, _: (
        update(servers)
        .where(servers.c.guild_id == given.c.guild_id)
        .values(
            pruned_to=case(
                (servers.c.pruned_to > given.c.pruned_to, servers.c.pruned_to),
                else_=given.c.pruned_to,
            )
        )
    ),
)


class Old(NamedTuple):
    """A round that is old enough to prune."""

    id: int
    guild_id: int
    round_id: str
    ended: int


@dataclass(slots=True)
class Walk:
    """One pass over the rounds that ended before a time, and that every consumer has read."""

    shards: Shards
    consumers: Collection[str]
    before: float
    now: float = math.inf
    _after: int = 0
    _stopped: set[int] = field(default_factory=set)  # guilds with a round that must stay
    _next_true: tuple[float, int] = (0, 0)  # the id and the end of the round that ``_dated`` found

    def step(self, connection: Connection) -> list[Old] | None:
        """The next batch, which may be empty, or None at the end. It only reads."""
        query = select(*batches.columns(rounds, *Old._fields)).order_by(rounds.c.id)
        query = query.where(rounds.c.id > self._after, self.shards.own(rounds.c.guild_id))
        read = connection.execute(query.limit(_AT_ONCE)).all()
        found = [self._dated(connection, Old(*row)) for row in read]
        if not any(row.ended < self.before for row in found):
            return None
        guild_ids = {row.guild_id for row in found} - self._stopped
        read_to = {g: cursors.read_by_all(connection, self.consumers, g) for g in guild_ids}
        batch = []
        for row in found:
            if row.ended >= self.before or row.id > read_to.get(row.guild_id, 0):
                self._stopped.add(row.guild_id)
            if row.guild_id not in self._stopped:
                batch.append(row)
        self._after = found[-1].id
        return batch

    def _dated(self, connection: Connection, old: Old) -> Old:
        """A round that a clock dated in the future is as old as the next round that it did not."""
        if old.ended <= self.now + _DAY:
            return old
        if self._next_true[0] < old.id:
            later = (rounds.c.id > old.id) & (rounds.c.ended <= int(self.now) + _DAY)
            query = select(rounds.c.id, rounds.c.ended).where(later).order_by(rounds.c.id)
            row = connection.execute(query.limit(1)).first()
            self._next_true = (row.id, row.ended) if row else (math.inf, int(self.now))
        return old._replace(ended=self._next_true[1])


def prune(connection: Connection, batch: Sequence[Old]) -> bool:
    """Prune a batch. False if that was too much at once, and it must be given again."""
    if not ledger.carry(connection, {(old.guild_id, old.round_id) for old in batch}):
        return False
    _DELETE(connection, [(old.id, old.round_id) for old in batch])
    latest = {old.guild_id: old.ended for old in sorted(batch, key=lambda old: old.ended)}
    _NOTE(connection, latest.items())
    cursors.drop_spent(connection, list(latest))
    return True


def pruned_to(connection: Connection, guild_id: int) -> int | None:
    """When the latest of a guild's pruned rounds ended."""
    when: int | None = connection.scalar(
        select(servers.c.pruned_to).where(servers.c.guild_id == guild_id)
    )
    return when
