"""The rows behind the timer service: what is due when, and whether its post has been sent."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, delete, func, select, update

from bot.store.db import rows
from bot.store.db.schema import timers
from bot.store.db.shards import Shards

_NO_GUILD = 0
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


def cancel(connection: Connection, job: str, guild_id: int, key: str = "") -> None:
    this = rows.matching(timers, {"job": job, "guild_id": guild_id, "key": key})
    connection.execute(delete(timers).where(*this))


def keep_for_process(
    connection: Connection, shards: Shards, job: str, due: int, every: int
) -> None:
    """Give this process a repeating job of its own, unless an earlier start did."""
    timer = Timer(job, _NO_GUILD, due, every, _process_key(shards))
    if rows.get(connection, timers, _key(timer)) is None:
        schedule(connection, timer)


def waiting(
    connection: Connection, shards: Shards, jobs: Collection[str], now: float
) -> tuple[list[int], int | None]:
    """This process's guilds that have a timer due, and when the next of the rest will be."""
    ours, is_due = _ours(shards, jobs), _is_due(now)
    guilds = select(timers.c.guild_id).where(ours, is_due).group_by(timers.c.guild_id)
    listed = list(connection.scalars(guilds.order_by(func.min(timers.c.due), timers.c.guild_id)))
    return listed, connection.scalar(select(func.min(timers.c.due)).where(ours, ~is_due))


def due(
    connection: Connection, shards: Shards, jobs: Collection[str], guild_id: int, now: float
) -> list[Timer]:
    """One guild's timers that are due, in the order that they were."""
    query = select(timers).where(_ours(shards, jobs), timers.c.guild_id == guild_id, _is_due(now))
    found = connection.execute(query.order_by(*timers.c["due", "job", "key"]))
    return [Timer(row.job, row.guild_id, row.due, row.every, row.key) for row in found]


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
    return bool(connection.execute(moved).rowcount)


def bring_back(connection: Connection, shards: Shards, now: float, set_back: float) -> None:
    """After the clock was set back, return the guilds' repeating timers that it had moved on."""
    repeating = (timers.c.guild_id != _NO_GUILD) & shards.own(timers.c.guild_id)
    ahead = timers.c.due - timers.c.every - int(now)
    # One that is further off than the clock ever was has been set there on purpose.
    found = select(timers).where(repeating, ahead > 0, ahead <= int(set_back))
    for row in connection.execute(found).all():
        timer = Timer(row.job, row.guild_id, row.due, row.every, row.key)
        finish(connection, timer, next_run(timer, now))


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
    own_job = (timers.c.guild_id == _NO_GUILD) & (timers.c.key == _process_key(shards))
    guilds_job = (timers.c.guild_id != _NO_GUILD) & shards.own(timers.c.guild_id)
    return timers.c.job.in_(jobs) & (own_job | guilds_job)


def _is_due(now: float) -> ColumnElement[bool]:
    # A process's job is never further off than its period, unless the clock has been set back.
    too_far = (timers.c.guild_id == _NO_GUILD) & (timers.c.due > timers.c.every + int(now) + 1)
    return (timers.c.due <= int(now)) | too_far


def _process_key(shards: Shards) -> str:
    """No two running processes have the same lowest shard."""
    return str(min(shards.ids))


def _key(timer: Timer) -> dict[str, int | str]:
    return {"job": timer.job, "guild_id": timer.guild_id, "key": timer.key}


def _this_run(timer: Timer) -> ColumnElement[bool]:
    return and_(*rows.matching(timers, _key(timer)), timers.c.due == timer.due)
