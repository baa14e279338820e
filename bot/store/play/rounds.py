"""The records of rounds that have ended, and each member's own list of them."""

import json
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Select, Subquery, select

from bot.store.db import batches, rows
from bot.store.db.schema import plays, rounds
from bot.store.guilds.settings import Guild
from bot.store.play.notes import Notes
from bot.store.play.tallies import bounded

_BATCH = 1_000
SAME_ROUND = (rounds.c.guild_id == plays.c.guild_id) & (rounds.c.round_id == plays.c.round_id)


@dataclass(frozen=True, slots=True)
class EndedRound:
    """A round that has just ended, on its way to being stored."""

    round_id: str
    record: str
    nets: Mapping[int, int]  # cents, for each member
    notes: Notes
    shoe: str | None = None  # unless it is the first round of its shoe


@dataclass(frozen=True, slots=True)
class StoredRound:
    """A round as it is read back."""

    round_id: str
    record: dict[str, Any]
    notes: Notes

    def seat_of(self, user_id: int) -> int | None:
        players: list[str] = self.record["players"]
        return players.index(str(user_id)) if str(user_id) in players else None


@dataclass(frozen=True, slots=True)
class Played:
    """One round in a member's own list."""

    number: int  # among this member's rounds
    ended: int
    net: int
    record: dict[str, Any]
    bank: str = ""


_FILE = batches.inserting(
    rounds, "guild_id", "round_id", "ended", "record", "notes", "shoe", "week", "season"
)
_LIST = batches.inserting(plays, "guild_id", "user_id", "number", "round_id", "net", "profit")


def _latest(given: Subquery) -> Select[Any]:
    theirs = batches.matching(plays, given, "guild_id", "user_id")
    newest = (
        select(column).where(*theirs).order_by(plays.c.number.desc()).limit(1).scalar_subquery()
        for column in (plays.c.number, plays.c.profit)
    )
    return select(given, *newest)


_LATEST = batches.PackedSelect(batches.columns(plays, "guild_id", "user_id"), _latest)


def file(connection: Connection, finished: Sequence[tuple[Guild, int | None, EndedRound]]) -> None:
    """Store ended rounds. Each comes with its guild and season.

    One with no season counts toward no statistic: it is not graded, and adds no profit.
    """
    members = {(guild.id, user_id) for guild, _, ended in finished for user_id in ended.nets}
    so_far = {
        (row[0], row[1]): (row[2] or 0, row[3] or 0) for row in _LATEST.fetch(connection, members)
    }
    filed, played = [], []
    for guild, season, ended in finished:
        stored = (ended.round_id, int(guild.now), ended.record, ended.notes.dump(), ended.shoe)
        filed.append((guild.id, *stored, guild.week, season))
        counts = season is not None
        for user_id, net in ended.nets.items():
            count, profit = so_far[guild.id, user_id]
            count, profit = so_far[guild.id, user_id] = count + 1, bounded(profit + net * counts)
            played.append((guild.id, user_id, count, ended.round_id, net, profit))
    _FILE(connection, filed)
    _LIST(connection, played)


def find(connection: Connection, guild_id: int, round_id: str) -> StoredRound | None:
    row = rows.get(connection, rounds, {"guild_id": guild_id, "round_id": round_id})
    if row is None:
        return None
    return StoredRound(round_id, json.loads(row["record"]), Notes.load(json.loads(row["notes"])))


def oldest_first(connection: Connection, guild_id: int) -> Iterator[str]:
    query = select(rounds.c.record).where(rounds.c.guild_id == guild_id).order_by(rounds.c.id)
    yield from connection.scalars(query.execution_options(yield_per=_BATCH))


def count_pruned(connection: Connection, guild_id: int, user_id: int) -> int:
    """How many of a member's rounds are pruned. The oldest go first, so halving finds it."""

    def kept(number: int) -> bool:
        play = rows.matching(plays, {"guild_id": guild_id, "user_id": user_id, "number": number})
        return connection.scalar(select(rounds.c.id).where(SAME_ROUND, *play)) is not None

    if kept(1):
        return 0
    count, _ = latest(connection, guild_id, user_id)
    return bisect_left(range(1, count + 1), True, key=kept)


def newest_first(
    connection: Connection, guild_id: int, user_id: int, newest: int, most: int
) -> tuple[Played, ...]:
    query = (
        select(plays.c.number, rounds.c.ended, plays.c.net, rounds.c.record, rounds.c.notes)
        .join_from(plays, rounds, SAME_ROUND)
        .where(plays.c.guild_id == guild_id, plays.c.user_id == user_id, plays.c.number <= newest)
        .order_by(plays.c.number.desc())
        .limit(most)
    )
    return tuple(
        Played(
            row.number,
            row.ended,
            row.net,
            json.loads(row.record),
            Notes.load(json.loads(row.notes)).bank,
        )
        for row in connection.execute(query)
    )


def latest(connection: Connection, guild_id: int, user_id: int) -> tuple[int, int]:
    """How many rounds a member has played, and their profit in cents after the last."""
    theirs = (plays.c.guild_id == guild_id) & (plays.c.user_id == user_id)
    query = select(plays.c.number, plays.c.profit).where(theirs).order_by(plays.c.number.desc())
    latest = connection.execute(query.limit(1)).first()
    return (latest.number, latest.profit) if latest else (0, 0)
