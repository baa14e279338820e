"""The notices of the tables that a restore has voided, which wait for the next start."""

import json
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from bot.store.db import metadata
from bot.store.db.schema import facts
from bot.store.db.shards import Shards

_PREFIX = "voided:"


class Voided(NamedTuple):
    """A table that was closed, and whose stakes have gone back. The order is a stored format."""

    guild_id: int
    channel_id: int | None  # None for a private table, which no message can reach
    message_id: int | None
    round_id: str | None


def leave_notice(connection: Connection, voided: Voided) -> None:
    metadata.remember(connection, _name(voided), json.dumps(voided))


def notices(connection: Connection, shards: Shards) -> list[Voided]:
    """The tables of these shards that a restore has voided, and that no start has announced."""
    stored = connection.scalars(select(facts.c.value).where(facts.c.name.startswith(_PREFIX)))
    found = (Voided(*json.loads(value)) for value in stored)
    return [voided for voided in found if shards.serves(voided.guild_id)]


def clear_notice(connection: Connection, voided: Voided) -> None:
    connection.execute(delete(facts).where(facts.c.name == _name(voided)))


def _name(voided: Voided) -> str:
    return f"{_PREFIX}{voided.channel_id}:{voided.message_id}"
