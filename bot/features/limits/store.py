"""Stores a member's break and daily loss limit. bot.store.chips.limits enforces them."""

from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import Connection

from bot.store.chips import allowances, wallets
from bot.store.chips.limits import break_until
from bot.store.db import rows
from bot.store.db.schema import breaks
from bot.store.guilds.settings import Guild, instant


@dataclass(frozen=True, slots=True)
class Status:
    """A member's break and loss limit as they stand today. Amounts are cents."""

    break_until: datetime | None
    loss_limit: int | None
    next_loss_limit: int | None
    lost: int
    tomorrow: datetime


def status(connection: Connection, guild: Guild, user_id: int) -> Status:
    used = allowances.today(connection, guild, user_id)
    until = break_until(connection, user_id, guild.now)
    return Status(until, used.loss_limit, used.next_loss_limit, max(0, -used.net), guild.tomorrow)


def start_break(connection: Connection, user_id: int, now: float, seconds: int) -> datetime:
    """Start a break in every guild. One can be made longer, and nothing makes it shorter."""
    until = instant(int(now) + seconds)
    until = max(until, break_until(connection, user_id, now) or until)
    rows.put(connection, breaks, {"user_id": user_id}, {"until": int(until.timestamp())})
    return until


def set_loss_limit(
    connection: Connection, guild: Guild, member: wallets.Member, cents: int | None
) -> Status:
    """Set a limit, or with None end it. A lower one holds at once, a higher from tomorrow."""
    wallets.welcome(connection, guild, member)
    used = allowances.today(connection, guild, member.user_id)
    now = min((limit for limit in (used.loss_limit, cents) if limit is not None), default=None)
    used = replace(used, loss_limit=now, next_loss_limit=cents)
    allowances.save(connection, guild, member.user_id, used)
    return status(connection, guild, member.user_id)
