"""What a restore must not undo: members' breaks, loss limits and deletions, and what features add.

The replaced database may be from any release, so it is read by its columns' names, unmigrated.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, or_, select, text, tuple_, update

from bot.features import plugins
from bot.store.chips import allowances
from bot.store.chips.allowances import Allowance
from bot.store.chips.ledger import NOBODY
from bot.store.db import rows, shard_requests
from bot.store.db import schema as db
from bot.store.db.shard_requests import Request, ShardRequest
from bot.store.guilds import stored
from bot.store.guilds.settings import Guild, GuildSettings
from bot.tables.resealing import reseal

_Row = Mapping[str, Any]
_Member = tuple[int, int]  # a guild's id and their own
_KEY = ("guild_id", "user_id")


@dataclass(frozen=True, slots=True)
class Carried:
    """The rows of the replaced database that bear on the restored one."""

    breaks: tuple[_Row, ...] = ()
    allowances: tuple[_Row, ...] = ()  # of those with a loss limit or a deletion
    being_deleted: frozenset[_Member] = frozenset()
    unsigned_log: tuple[_Row, ...] = ()  # all that shows the deletion of an admin who never played
    steps: tuple[plugins.RestoreStep, ...] = ()  # the features' own


def read(connection: Connection) -> Carried:
    def every(table: Table, *which: ColumnElement[bool]) -> tuple[_Row, ...]:
        query = select(text("*")).select_from(table).where(*which)
        return tuple(row._asdict() for row in connection.execute(query))

    used, asked = db.allowances.c, db.errands.c
    unfinished = select(*asked[_KEY]).where(asked.deed == Request.FORGET)
    marked = (used[name].is_not(None) for name in ("deleted_week", "loss_limit", "next_loss_limit"))
    return Carried(
        breaks=every(db.breaks),
        allowances=every(db.allowances, or_(*marked, tuple_(*used[_KEY]).in_(unfinished))),
        being_deleted=frozenset(map(tuple, connection.execute(unfinished))),
        unsigned_log=every(db.admin_log, db.admin_log.c.admin_id == NOBODY),
        steps=tuple(step for each in plugins.every() for step in each.on_restore(connection)),
    )


def apply(
    connection: Connection,
    carried: Carried | None,
    defaults: GuildSettings,
    now: float,
    forget: Callable[[Connection, Guild, int], None],
) -> None:
    """Make a copy of a backup ready to play on. ``forget`` deletes a member's data."""

    @cache
    def today(guild_id: int) -> Guild:
        return Guild(guild_id, defaults.changed(stored.chosen(connection, guild_id)), now)

    carried = carried or Carried()
    deleted: dict[_Member, _Row | None] = dict.fromkeys(carried.being_deleted)
    for row in carried.allowances:
        if (member := (row["guild_id"], row["user_id"])) in deleted:
            deleted[member] = {**row, "deletions": row.get("deletions", 0) + 1}
        elif _deleted_since(connection, row):
            deleted[member] = row
    on_break = {row["user_id"] for row in carried.breaks if _keep_break(connection, row)}
    leaving = set(deleted)
    for row in carried.allowances:
        _open_allowance(connection, guild := today(row["guild_id"]), row["user_id"])
        if _keep_loss_limit(connection, guild, row):
            leaving.add((guild.id, row["user_id"]))
    # A break, a limit and a deletion each took back the member's undealt bets.
    reseal(
        connection,
        today,
        plugins.bank,
        lambda guild_id, user: user in on_break or (guild_id, user) in leaving,
    )
    for guild_id, step in carried.steps:
        step(connection, today(guild_id))
    for plugin in plugins.every():
        plugin.after_restore(connection)
    for row in carried.unsigned_log:
        same = rows.matching(db.admin_log, {name: row[name] for name in ("id", "guild_id", "at")})
        connection.execute(update(db.admin_log).where(*same).values(admin_id=NOBODY))
    for (guild_id, user_id), marks in deleted.items():
        forget(connection, today(guild_id), user_id)
        shard_requests.done(connection, ShardRequest(guild_id, user_id, Request.FORGET))
        if marks:
            _keep_marks(
                connection, marks, finished=(guild_id, user_id) not in carried.being_deleted
            )


def _key(row: _Row) -> dict[str, int]:
    return {name: row[name] for name in _KEY}


def _deleted_since(connection: Connection, row: _Row) -> bool:
    """Older releases did not count deletions, and marked only the week of the latest."""
    then: _Row = dict(rows.get(connection, db.allowances, _key(row)) or {})
    return any(
        (row.get(mark) or 0) > (then.get(mark) or 0) for mark in ("deletions", "deleted_week")
    )


def _keep_marks(connection: Connection, row: _Row, *, finished: bool) -> None:
    """Mark it as the same deletion, so that restoring the replaced database repeats none."""
    marks = {"deletions": row.get("deletions", 0)}
    if finished:
        marks["deleted_week"] = row["deleted_week"]
    if row.get("deleted_at_loss"):
        marks["deleted_at_loss"] = True
    rows.put(connection, db.allowances, _key(row), marks)


def _keep_break(connection: Connection, row: _Row) -> bool:
    """True if the backup lacked it."""
    key = {"user_id": row["user_id"]}
    if (then := rows.get(connection, db.breaks, key)) and then["until"] >= row["until"]:
        return False
    rows.put(connection, db.breaks, key, {"until": row["until"]})
    return True


def _open_allowance(connection: Connection, guild: Guild, user_id: int) -> None:
    """For a member who came after the backup. A guild's row lets retention find it."""
    if allowances.open_many(connection, guild, [user_id]):
        stored.register(connection, guild.id)


def _keep_loss_limit(connection: Connection, guild: Guild, row: _Row) -> bool:
    """True if the backup lacked it. A restore lifts none."""
    limits = {name: row[name] for name in ("loss_limit", "next_loss_limit")}
    since = Allowance(day=row["day"], **limits).on(guild.day)
    then = allowances.today(connection, guild, row["user_id"])
    kept = replace(then, loss_limit=since.loss_limit, next_loss_limit=since.next_loss_limit)
    if kept == then or since.loss_limit is None:
        return False
    allowances.save(connection, guild, row["user_id"], kept)
    return True
