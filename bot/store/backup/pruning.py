"""Deletes old rounds' records, and folds their ledger rows into a carried movement.

A guild's rounds go strictly oldest first, so what is left of a history has no gaps.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection, func, select, update

from bot.store.chips import ledger
from bot.store.db import batches
from bot.store.db.schema import rounds, servers
from bot.store.db.shards import Shards
from bot.store.play import cursors

_AT_ONCE = 40
_DELETE = batches.deleting(rounds, "id", "round_id")  # SQLite can give an id out again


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

    def step(self, connection: Connection) -> list[Old] | None:
        """The next batch, which may be empty, or None at the end. It only reads."""
        query = select(*batches.columns(rounds, *Old._fields)).order_by(rounds.c.id)
        query = query.where(rounds.c.id > self._after, self.shards.own(rounds.c.guild_id))
        found = [Old(*row) for row in connection.execute(query.limit(_AT_ONCE))]
        # Rounds dated in the future say nothing about the age of those that follow.
        if all(self.before <= row.ended <= self.now for row in found):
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


def prune(connection: Connection, batch: Sequence[Old]) -> bool:
    """Prune a batch. False if that was too much at once, and it must be given again."""
    if not ledger.carry(connection, {(old.guild_id, old.round_id) for old in batch}):
        return False
    _DELETE(connection, [(old.id, old.round_id) for old in batch])
    latest = {old.guild_id: old.ended for old in sorted(batch, key=lambda old: old.ended)}
    for guild_id, ended in latest.items():
        behind = (servers.c.guild_id == guild_id) & (func.coalesce(servers.c.pruned_to, -1) < ended)
        connection.execute(update(servers).where(behind).values(pruned_to=ended))
    cursors.drop_spent(connection, list(latest))
    return True


def pruned_to(connection: Connection, guild_id: int) -> int | None:
    """When the latest of a guild's pruned rounds ended."""
    when: int | None = connection.scalar(
        select(servers.c.pruned_to).where(servers.c.guild_id == guild_id)
    )
    return when
