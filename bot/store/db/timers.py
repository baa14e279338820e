"""The rows behind the timer service: what is due when, and whether its post has been sent."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, and_, delete, select, tuple_, update

from bot.store.db import rows
from bot.store.db.schema import timers
from bot.store.db.shards import Shards
from bot.store.db.writer import report_on_commit

_NO_POST = {"nonce": None, "first_tried": None, "sent": False}


@dataclass(frozen=True, slots=True)
class Timer:
    """One run of a job. The job's name is a stored format."""

    job: str
    guild_id: int
    due: int
    every: int | None = None  # seconds between runs, if it repeats
    key: str = ""  # tells apart a guild's timers for one job


class Post(NamedTuple):
    """What is known about the message that a timer's run sends."""

    nonce: str
    first_tried: int
    sent: bool


def schedule(connection: Connection, timer: Timer) -> None:
    """Set a timer, in place of any with the same job, guild and key."""
    rows.put(connection, timers, _key(timer), {"due": timer.due, "every": timer.every} | _NO_POST)
    report_on_commit(connection, timer)


def cancel(connection: Connection, job: str, guild_id: int, key: str = "") -> None:
    this = rows.matching(timers, {"job": job, "guild_id": guild_id, "key": key})
    connection.execute(delete(timers).where(*this))


def page(
    connection: Connection, shards: Shards, job: str, now: float, after: Timer | None, most: int
) -> tuple[list[Timer], int | None]:
    """A job's next timers that are due, and the time of the first that is not yet."""
    order = timers.c["due", "guild_id", "key"]
    query = select(timers).where(_ours(shards, [job]), timers.c.due <= int(now))
    if after:
        query = query.where(tuple_(*order) > (after.due, after.guild_id, after.key))
    found = connection.execute(query.order_by(*order).limit(most))
    later = select(timers.c.due).where(_ours(shards, [job]), timers.c.due > int(now))
    return [_timer(row) for row in found], connection.scalar(later.order_by(timers.c.due).limit(1))


def due(
    connection: Connection, shards: Shards, jobs: Collection[str], guild_id: int, now: float
) -> list[Timer]:
    """One guild's timers that are due, in the order that they were."""
    query = select(timers).where(_ours(shards, jobs), timers.c.guild_id == guild_id)
    # Filtered and sorted here, or SQLite would choose the index by time and walk every guild.
    found = (_timer(row) for row in connection.execute(query) if row.due <= now)
    return sorted(found, key=lambda timer: (timer.due, timer.job, timer.key))


def is_pending(connection: Connection, timer: Timer) -> bool:
    """False once this run has been finished, cancelled or moved to another time."""
    return connection.scalar(select(timers.c.due).where(_this_run(timer))) is not None


def next_run(timer: Timer, now: float) -> int | None:
    """A repeating timer's first time after now, so that the runs it has missed count as one."""
    if timer.every is None:
        return None
    return timer.due + ((int(now) - timer.due) // timer.every + 1) * timer.every


def finish(connection: Connection, timer: Timer, again_at: int | None) -> bool:
    """End this run, and set the next if there is one. False if it was no longer pending."""
    if again_at is None:
        return bool(connection.execute(delete(timers).where(_this_run(timer))).rowcount)
    moved = update(timers).where(_this_run(timer)).values(due=again_at, **_NO_POST)
    if pending := bool(connection.execute(moved).rowcount):
        report_on_commit(connection, replace(timer, due=again_at))
    return pending


def begin_post(connection: Connection, timer: Timer, nonce: str, now: float) -> Post | None:
    """This run's post, recorded with this nonce if it is new. None if the run is not pending."""
    new = update(timers).where(_this_run(timer), timers.c.nonce.is_(None))
    connection.execute(new.values(nonce=nonce, first_tried=int(now)))
    query = select(timers.c.nonce, timers.c.first_tried, timers.c.sent).where(_this_run(timer))
    row = connection.execute(query).first()
    return Post(*row) if row else None


def mark_sent(connection: Connection, timer: Timer) -> None:
    connection.execute(update(timers).where(_this_run(timer)).values(sent=True))


def forget_post(connection: Connection, timer: Timer) -> None:
    """Let a post that certainly was not made be tried afresh."""
    connection.execute(update(timers).where(_this_run(timer)).values(**_NO_POST))


def _ours(shards: Shards, jobs: Collection[str]) -> ColumnElement[bool]:
    return timers.c.job.in_(jobs) & shards.own(timers.c.guild_id)


def _timer(row: Row[*tuple[Any, ...]]) -> Timer:
    return Timer(row.job, row.guild_id, row.due, row.every, row.key)


def _key(timer: Timer) -> dict[str, int | str]:
    return {"job": timer.job, "guild_id": timer.guild_id, "key": timer.key}


def _this_run(timer: Timer) -> ColumnElement[bool]:
    return and_(*rows.matching(timers, _key(timer)), timers.c.due == timer.due)
