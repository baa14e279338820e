"""Which process may write which shards, on PostgreSQL.

A claim is a row, and its holder's connection holds an advisory lock to show that it is alive. A new
process deletes the dead claims that overlap its own. Every transaction starts by updating its
claim, so a holder that was only cut off finds it gone, and writes nothing from its stale memory.
"""

import json
import secrets
from dataclasses import dataclass

from sqlalchemy import (
    BigInteger,
    Connection,
    bindparam,
    cast,
    delete,
    func,
    insert,
    inspect,
    select,
    update,
)

from bot.core.errors import AlreadyRunning
from bot.store.db.errors import Superseded
from bot.store.db.schema import claims
from bot.store.db.shards import Shards

_STARTING = 0x7570_6361_7264  # "upcard"
_RENEW = (
    update(claims).where(claims.c.id == bindparam("claim")).values(last_write=bindparam("write"))
)


@dataclass(slots=True)
class Claim:
    """A process's right to write its shards. Every transaction checks that it still holds."""

    id: int
    writes: int = 0

    def renew(self, connection: Connection) -> None:
        self._hold(connection)
        self.writes += 1
        if not connection.execute(_RENEW, {"claim": self.id, "write": self.writes}).rowcount:
            raise Superseded("another process has taken over these shards")

    def landed(self, connection: Connection) -> bool:
        """Whether the latest transaction was committed. The row's lock waits for it to end."""
        self._hold(connection)
        ours = select(claims.c.last_write).where(claims.c.id == self.id).with_for_update()
        if (last := connection.scalar(ours)) is None:
            raise Superseded("another process has taken over these shards")
        return bool(last == self.writes)

    def _hold(self, connection: Connection) -> None:
        if "claim" not in connection.info:  # which lasts as long as the connection
            connection.execute(select(func.pg_advisory_lock(cast(self.id, BigInteger))))
            connection.info["claim"] = self.id


def take_turn(connection: Connection) -> None:
    """Wait for any other process that is starting. It may be migrating, which can take long."""
    connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
    connection.execute(select(func.pg_advisory_xact_lock(cast(_STARTING, BigInteger))))


def evict(connection: Connection, shards: Shards) -> None:
    """Delete the claims that overlap these shards. Raises if a holder is alive."""
    if not inspect(connection).has_table(claims.name):
        return
    for row in connection.execute(select(claims)).all():
        theirs = Shards(frozenset(json.loads(row.shards)), row.shard_count)
        if theirs.overlaps(shards):
            dead = select(func.pg_try_advisory_xact_lock(cast(row.id, BigInteger)))
            if not connection.scalar(dead):
                raise AlreadyRunning(_named(theirs))
            connection.execute(delete(claims).where(claims.c.id == row.id))


def stake(connection: Connection, shards: Shards) -> Claim:
    evict(connection, shards)
    claim = Claim(secrets.randbits(63))
    held = {"shards": json.dumps(sorted(shards.ids)), "shard_count": shards.count}
    connection.execute(insert(claims).values(id=claim.id, last_write=0, **held))
    claim.renew(connection)
    return claim


def _named(shards: Shards) -> str:
    if shards.share == 1:
        return "on every shard of this database"
    listed = ",".join(map(str, sorted(shards.ids)))
    return f"on this database with --shards {listed} --shard-count {shards.count}"
