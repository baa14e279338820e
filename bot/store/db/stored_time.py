"""The last time that a process saw, which the next start compares its clock with."""

import json
from typing import NamedTuple

from sqlalchemy import Connection, select

from bot.store.db import metadata
from bot.store.db.schema import facts, ledger
from bot.store.db.shards import Shards

_PREFIX = "clock:"


class StoredTime(NamedTuple):
    """What a process knows of its clock, in seconds. The names are a stored format."""

    seen: float
    wait: float = 0  # the running time left before the clock is trusted
    doubted_from: float = 0  # the last time seen before the gap that began the wait


def load(connection: Connection, shards: Shards) -> StoredTime | None:
    """This process's, or else the latest of any. None in a database that holds no time."""
    found = connection.execute(select(facts).where(facts.c.name.startswith(_PREFIX)))
    if times := {name: StoredTime(**json.loads(value)) for name, value in found}:
        return times.get(_name(shards), max(times.values()))
    # The first release stored none, so its last movement of chips stands in.
    moved_at = connection.scalar(select(ledger.c.at).order_by(ledger.c.id.desc()).limit(1))
    return StoredTime(moved_at) if moved_at else None


def save(connection: Connection, shards: Shards, time: StoredTime) -> None:
    metadata.remember(connection, _name(shards), json.dumps(time._asdict()))


def _name(shards: Shards) -> str:
    return f"{_PREFIX}{min(shards.ids)}"
