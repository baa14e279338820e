"""Each role that a member has bought or won, and how far Discord has been brought into line.

A row with work left has a ``due`` time. A guild has one timer, set no later than the first of them.
"""

import json
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, func, inspect, select, update

from blackjack.money import CHIP
from bot.core.roles import Cause, Problem
from bot.features.plugins import RestoreStep
from bot.store.chips import ledger
from bot.store.db import rows, timers
from bot.store.db import schema as db
from bot.store.db.schema.roles import champion_roles, champions, member_roles
from bot.store.guilds import admin_log
from bot.store.guilds.settings import Guild

JOB = "roles"
DAY = 86_400
FIRST_RETRY_SECONDS = 5
UNSURE_SECONDS = 60  # how long after a request with no answer it is taken to have had no effect
_LONGEST_RETRY_SECONDS = 3_600
_LOGGED_AGAIN_SECONDS = 7 * DAY

_IS_CHAMPIONS = exists().where(
    champions.c.guild_id == member_roles.c.guild_id,
    champions.c.user_id == member_roles.c.user_id,
    champion_roles.c.guild_id == champions.c.guild_id,
    champion_roles.c.title == champions.c.title,
    champion_roles.c.role_id == member_roles.c.role_id,
)
_HOLDINGS = select(
    *member_roles.c["role_id", "bought", "until", "charge", "charge_days"],
    *member_roles.c["joined_ms", "unsure_until", "tries", "paid", "paid_at"],
    _IS_CHAMPIONS.label("won"),
)


class Key(NamedTuple):
    """One role of one member."""

    guild_id: int
    user_id: int
    role_id: int


@dataclass(frozen=True, slots=True)
class Holding:
    """A row of ``member_roles``, and whether a title of the member's carries that role."""

    role_id: int
    bought: bool
    until: int | None
    charge: int | None
    charge_days: int | None
    joined_ms: int | None
    unsure_until: int
    tries: int
    paid: int
    paid_at: int
    won: bool

    @property
    def for_good(self) -> bool:
        return self.bought and self.until is None

    def paid_up(self, now: float) -> bool:
        return self.bought and (self.until is None or self.until > now)

    def wanted(self, now: float) -> bool:
        """Whether the member should have the role."""
        return self.won or self.charge is not None or self.paid_up(now)

    def unused(self, now: int) -> int:
        """The cents that were paid for the time that is left, rounded up to whole chips."""
        if not self.paid_up(now):
            return 0
        if self.until is None:
            return self.paid
        share = self.paid * (self.until - now) // (self.until - self.paid_at)
        return min(share + -share % CHIP, self.paid)


class Outcome(NamedTuple):
    """How a try to give or take a role ended."""

    done: bool  # false if it will be tried again
    problem: Problem | None = None
    theirs: bool = False
    until: int | None = None
    refunded: int | None = None  # cents


def find(connection: Connection, key: Key) -> Holding | None:
    row = connection.execute(_HOLDINGS.where(*_this(key))).first()
    return Holding(**row._asdict()) if row else None


def of_member(connection: Connection, guild_id: int, user_id: int) -> dict[int, Holding]:
    theirs = rows.matching(member_roles, {"guild_id": guild_id, "user_id": user_id})
    return {
        row.role_id: Holding(**row._asdict())
        for row in connection.execute(_HOLDINGS.where(*theirs))
    }


def due(connection: Connection, guild: Guild, most: int) -> list[Key]:
    query = select(*member_roles.c["guild_id", "user_id", "role_id"]).filter_by(guild_id=guild.id)
    query = query.where(member_roles.c.due <= int(guild.now)).order_by(member_roles.c.due)
    return [Key(*row) for row in connection.execute(query.limit(most))]


def save(connection: Connection, key: Key, **values: Any) -> None:
    rows.put(connection, member_roles, key._asdict(), values)
    if values.get("due") is not None:
        _run_by(connection, key.guild_id, values["due"])


def make_due(connection: Connection, guild: Guild, *which: ColumnElement[bool]) -> None:
    chosen = update(member_roles).where(member_roles.c.guild_id == guild.id, *which)
    if connection.execute(chosen.values(due=int(guild.now), tries=0)).rowcount:
        _run_by(connection, guild.id, int(guild.now))


def note_request(
    connection: Connection, guild: Guild, key: Key, joined_ms: int, *, giving: bool
) -> bool:
    """Record a request before it is sent, so that a kill loses nothing. False if it is outdated."""
    held = find(connection, key)
    if held is None or held.wanted(guild.now) != giving:
        return False
    save(connection, key, joined_ms=joined_ms, unsure_until=int(guild.now) + UNSURE_SECONDS)
    return True


def end(
    connection: Connection,
    guild: Guild,
    key: Key,
    joined_ms: int | None,
    problem: Problem | None = None,
    *,
    giving: bool,
    unsure_until: int,
) -> Outcome:
    """Store the end of giving or taking a role. ``joined_ms`` is None unless the bot gave it.

    A charge becomes bought time if the bot gave the role with no problem. Else it is refunded.
    """
    now, refunded = int(guild.now), None
    if (held := find(connection, key)) is None:
        return Outcome(True, problem)
    if held.charge is not None and (joined_ms is None or problem):
        refunded = _refund(connection, guild, key, held.charge)
    elif held.charge is not None:
        until = held.charge_days and max(now, held.until or 0) + held.charge_days * DAY
        paid = {"paid": held.unused(now) + held.charge, "paid_at": now}
        save(connection, key, bought=True, until=until, charge=None, charge_days=None, **paid)
    held = find(connection, key) or held
    wanted = held.wanted(now)
    times = [time for time in (held.until, unsure_until) if time and time > now]
    if wanted != giving and (wanted or joined_ms is not None):
        times.append(now)  # a title or a deletion came while Discord was answering
    if wanted or times:
        state = {"joined_ms": joined_ms, "unsure_until": unsure_until, "tries": 0}
        save(connection, key, **state, due=min(times, default=None))
    else:
        connection.execute(delete(member_roles).where(*_this(key)))
    return Outcome(True, problem, wanted, held.until, refunded)


def end_deleted(connection: Connection, guild: Guild, key: Key) -> Outcome:
    """Forget a role that Discord no longer has. Refund any charge, and the time that was left."""
    held = find(connection, key)
    if held and (cents := (held.charge or 0) + held.unused(int(guild.now))):
        _refund(connection, guild, key, cents)
    connection.execute(delete(member_roles).where(*_this(key)))
    return Outcome(True, Problem(Cause.DELETED), refunded=held.charge if held else None)


def try_later(connection: Connection, guild: Guild, key: Key, /, **values: Any) -> Outcome:
    """Leave a row for another try, each after twice the wait of the last."""
    if held := find(connection, key):
        wait = min(FIRST_RETRY_SECONDS << min(held.tries, 16), _LONGEST_RETRY_SECONDS)
        save(connection, key, due=int(guild.now) + wait, tries=held.tries + 1, **values)
    return Outcome(done=False)


def note_stuck(
    connection: Connection, guild: Guild, key: Key, problem: Problem, /, **values: Any
) -> Outcome:
    """Try later, and tell the admins why in their log. Once a week is enough for that."""
    details, log = {"role": key.role_id, "cause": problem.cause}, db.admin_log.c
    same = select(log.id).filter_by(guild_id=guild.id, deed="role_stuck")
    recent = log.at > int(guild.now) - _LOGGED_AGAIN_SECONDS
    if connection.scalar(same.where(recent, log.details == json.dumps(details))) is None:
        admin_log.note(connection, guild, ledger.NOBODY, "role_stuck", None, **details)
    return try_later(connection, guild, key, **values)._replace(problem=problem)


def end_run(connection: Connection, timer: timers.Timer) -> None:
    """Move a guild's timer on to the first of its rows that is due."""
    first = select(func.min(member_roles.c.due)).where(member_roles.c.guild_id == timer.guild_id)
    when = connection.scalar(first)
    # The same time would be the same run, which the timer service takes to have failed.
    timers.finish(connection, timer, None if when is None else max(when, timer.due + 1))


def give_up(connection: Connection, guild: Guild, user_id: int) -> None:
    """For a member's deletion, before their chips are forfeited.

    A role that they bought for good stays, with no record. Any other is taken back, since nothing
    would be left to end it, and only then does its row go.
    """
    for role_id, held in of_member(connection, guild.id, user_id).items():
        key = Key(guild.id, user_id, role_id)
        if held.charge is not None:
            _refund(connection, guild, key, held.charge)
        if held.for_good or held.joined_ms is None:
            connection.execute(delete(member_roles).where(*_this(key)))
        else:
            save(connection, key, bought=False, until=None, due=int(guild.now), tries=0)


def given_out(replaced: Connection) -> list[RestoreStep]:
    """For a restore: the roles that the bot gave, to take back any that the backup lacks."""
    if not inspect(replaced).has_table(member_roles.name):  # the first release had none
        return []
    given = select(*member_roles.c[*Key._fields, "joined_ms"])
    found = replaced.execute(given.where(member_roles.c.joined_ms.is_not(None)))
    return [(row.guild_id, partial(_note_given, Key(*row[:3]), row.joined_ms)) for row in found]


def _note_given(key: Key, joined_ms: int, connection: Connection, guild: Guild) -> None:
    if (then := find(connection, key)) is None or then.joined_ms != joined_ms:
        save(connection, key, joined_ms=joined_ms, due=int(guild.now))


def _refund(connection: Connection, guild: Guild, key: Key, cents: int) -> int:
    """In full, even past the wallet cap: these chips were the member's."""
    ledger.post(connection, guild, [ledger.grant(key.user_id, cents, ledger.Reason.REFUND)])
    save(connection, key, charge=None, charge_days=None)
    return cents


def _run_by(connection: Connection, guild_id: int, when: int) -> None:
    timer = rows.get(connection, db.timers, {"job": JOB, "guild_id": guild_id, "key": ""})
    if timer is None or timer["due"] > when:
        timers.schedule(connection, timers.Timer(JOB, guild_id, when))


def _this(key: Key) -> list[ColumnElement[bool]]:
    return rows.matching(member_roles, key._asdict())
