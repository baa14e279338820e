"""Breaks and loss limits. They are checked inside the transaction that would take the bet."""

from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import Connection

from bot.core.refusals import Refusal, Why
from bot.store.chips import allowances, wallets
from bot.store.db import rows
from bot.store.db.schema import breaks
from bot.store.guilds.settings import Guild, instant

# Past this no bet is taken, so that winnings need never be clipped to fit 64 bits.
_RICHEST_BETTOR = 10**18


@dataclass(frozen=True, slots=True)
class Status:
    break_until: datetime | None
    loss_limit: int | None
    next_loss_limit: int | None
    lost: int
    tomorrow: datetime


def status(connection: Connection, guild: Guild, user_id: int) -> Status:
    used = allowances.today(connection, guild, user_id)
    until = _break_until(connection, user_id, guild.now)
    return Status(until, used.loss_limit, used.next_loss_limit, max(0, -used.net), guild.tomorrow)


def start_break(connection: Connection, user_id: int, now: float, seconds: int) -> datetime:
    """In every server. A break can be made longer, and nothing makes one shorter."""
    until = instant(int(now) + seconds)
    until = max(until, _break_until(connection, user_id, now) or until)
    rows.put(connection, breaks, {"user_id": user_id}, {"until": int(until.timestamp())})
    return until


def set_loss_limit(
    connection: Connection, guild: Guild, member: wallets.Member, cents: int | None
) -> Status:
    wallets.welcome(connection, guild, member)
    used = allowances.today(connection, guild, member.user_id)
    now = min((limit for limit in (used.loss_limit, cents) if limit is not None), default=None)
    used = replace(used, loss_limit=now, next_loss_limit=cents)
    allowances.save(connection, guild, member.user_id, used)
    return status(connection, guild, member.user_id)


def check_break(connection: Connection, user_id: int, now: float) -> None:
    if until := _break_until(connection, user_id, now):
        raise Refusal(Why.ON_BREAK, when=until)


def check_bar(connection: Connection, guild: Guild, user_id: int) -> None:
    if allowances.today(connection, guild, user_id).barred:
        raise Refusal(Why.BARRED)


def check_stake(
    guild: Guild, wallet: wallets.Wallet, used: allowances.Allowance, cents: int
) -> None:
    """Whatever is on a table could be lost, so it counts toward the limit already."""
    if wallet.balance >= _RICHEST_BETTOR:
        raise Refusal(Why.BROKE_THE_BANK)
    if used.loss_limit is not None:
        room = used.loss_limit + used.net - (wallet.balance - wallet.free)
        if cents > room:
            left = max(0, room)
            raise Refusal(Why.LOSS_LIMIT, cap=used.loss_limit, left=left, when=guild.tomorrow)


def _break_until(connection: Connection, user_id: int, now: float) -> datetime | None:
    row = rows.get(connection, breaks, {"user_id": user_id})
    return instant(row["until"]) if row and row["until"] > now else None
