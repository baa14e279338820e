"""What a voided round leaves to do: a tournament's count to correct, and a notice to post."""

import json
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from bot.store.db import metadata
from bot.store.db.schema import facts
from bot.store.db.schema.tournaments import entries
from bot.store.db.shards import Shards

_PREFIX = "voided:"


class Voided(NamedTuple):
    """A table that was closed, and whose stakes have gone back. The order is a stored format."""

    guild_id: int
    channel_id: int
    message_id: int | None
    round_id: str | None


def uncount_round(connection: Connection, table_id: int, tournament: int) -> None:
    """Give an entrant their dealt round again. The commit of its stake then corrects the score."""
    theirs = (entries.c.table_id == table_id) & (entries.c.tournament == tournament)
    connection.execute(update(entries).where(theirs).values(played=entries.c.played - 1))


def leave_notice(connection: Connection, voided: Voided) -> None:
    metadata.remember(connection, f"{_PREFIX}{voided.channel_id}", json.dumps(voided))


def notices(connection: Connection, shards: Shards) -> list[Voided]:
    """The tables of these shards that a restore has voided, and that no start has announced."""
    stored = connection.scalars(select(facts.c.value).where(facts.c.name.startswith(_PREFIX)))
    found = (Voided(*json.loads(value)) for value in stored)
    return [voided for voided in found if shards.serves(voided.guild_id)]


def clear_notice(connection: Connection, voided: Voided) -> None:
    connection.execute(delete(facts).where(facts.c.name == f"{_PREFIX}{voided.channel_id}"))
