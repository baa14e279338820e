"""Adds finished rounds to their players' counts, and reads those back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import orjson
from sqlalchemy import Connection, select

from bot.features import plugins
from bot.features.rewards import counting
from bot.features.rewards.badges import BADGES, Badge
from bot.features.rewards.challenges import KINDS, Challenge
from bot.features.rewards.counting import Counts, Deed
from bot.store.chips.allowances import is_still_current
from bot.store.chips.ledger import NOBODY
from bot.store.db import batches, rows
from bot.store.db.schema.rewards import progress
from bot.store.guilds import stored
from bot.store.guilds.settings import Guild, day_of
from bot.store.play.cursors import Finished

_MEMBER = ("guild_id", "user_id")
_READ = batches.PackedSelect(
    batches.columns(progress, *_MEMBER),
    lambda given: select(progress).where(*batches.matching(progress, given, *_MEMBER)),
)
_WRITE = batches.upserting(progress, *_MEMBER, "day", "of_day", "of_all_time")
_CHALLENGES = {(each.of, each.goal): each for kind in KINDS for each in kind}
_BADGES = {(each.of, each.goal): each for each in BADGES}


@dataclass(slots=True)
class Progress:
    """One member's counts."""

    day: int = 0
    of_day: Counts = field(default_factory=dict)
    of_all_time: Counts = field(default_factory=dict)

    def on(self, day: int) -> Counts:
        return self.of_day if is_still_current(self.day, day) else {}


class Reached(NamedTuple):
    """A goal that a round has just reached. A challenge need not be one of that day's."""

    guild_id: int
    user_id: int
    ended: int
    goal: Challenge | Badge


def file(
    connection: Connection, studied: Sequence[tuple[Finished, list[list[Deed]]]]
) -> list[Reached]:
    seats = [
        (finished, (finished.guild_id, user_id), done)
        for finished, every_seat in studied
        for user_id, done in zip(_players(finished), every_seat, strict=True)
        if user_id != NOBODY
    ]
    members = {member: Progress() for _, member, _ in seats}
    for guild_id, user_id, *row in _READ.fetch(connection, members):
        members[guild_id, user_id] = _loaded(*row)
    zones, reached = stored.time_zones(connection, {guild_id for guild_id, _ in members}), []
    for finished, member, done in seats:
        theirs, day = members[member], day_of(finished.ended, zones[finished.guild_id])
        if not is_still_current(theirs.day, day):
            theirs.day, theirs.of_day = day, {}
        for counts, goals in ((theirs.of_day, _CHALLENGES), (theirs.of_all_time, _BADGES)):
            risen = counting.add(counts, done)
            reached += [Reached(*member, finished.ended, goals[at]) for at in risen if at in goals]
    _WRITE(
        connection,
        [(*m, p.day, _dumped(p.of_day), _dumped(p.of_all_time)) for m, p in members.items()],
    )
    return reached


def find(connection: Connection, guild_id: int, user_id: int) -> Progress:
    row = rows.get(connection, progress, {"guild_id": guild_id, "user_id": user_id})
    return _loaded(row["day"], row["of_day"], row["of_all_time"]) if row else Progress()


def for_badges(connection: Connection, guild: Guild, user_id: int) -> Counts:
    """A member's counts from all their rounds, and those that other features keep."""
    counts = find(connection, guild.id, user_id).of_all_time
    for plugin in plugins.every():
        counts |= plugin.badge_counts(connection, guild, user_id)
    return counts


def _players(finished: Finished) -> list[int]:
    return [int(player) for player in orjson.loads(finished.record)["players"]]


def _loaded(day: int, of_day: str, of_all_time: str) -> Progress:
    return Progress(day, orjson.loads(of_day), orjson.loads(of_all_time))


def _dumped(counts: Counts) -> str:
    return orjson.dumps(counts, option=orjson.OPT_NON_STR_KEYS).decode()
