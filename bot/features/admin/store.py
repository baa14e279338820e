"""The transactions behind an admin's adjustments and bars, and the pages of the admin log."""

import json
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, func, select

from blackjack.money import CHIP
from bot.core.refusals import Refusal, Why
from bot.store.chips import adjustments, allowances, ledger, wallets
from bot.store.db.schema import admin_log
from bot.store.guilds.settings import Guild

PAGE_SIZE = 8


class How(StrEnum):
    """How an admin changes a balance. The values are stored in the admin log."""

    GIVE = "give"
    TAKE = "take"
    SET = "set"


@dataclass(frozen=True, slots=True)
class Adjusted:
    """What an adjustment did, in cents. ``owed`` is still to come out of a hand in play."""

    moved: int  # cents into the wallet, or out of it
    owed: int
    balance: int


def adjust(
    connection: Connection, guild: Guild, member: wallets.Member, how: How, cents: int
) -> Adjusted:
    wallet = wallets.welcome(connection, guild, member)
    worth = adjustments.worths(connection, guild.id, [member.user_id])[member.user_id]
    target = {How.GIVE: worth + cents, How.TAKE: max(0, worth - cents), How.SET: cents}[how]
    if target > max(worth, cap := guild.settings.wallet_cap * CHIP):
        raise Refusal(Why.THEIR_WALLET_FULL, name=member.name, cap=cap)
    adjustments.set_many(connection, guild, {member.user_id: target}, ledger.Reason.ADMIN)
    after = wallets.find(connection, guild.id, [member.user_id])[member.user_id]
    return Adjusted(after.free - wallet.free, after.balance - target, after.balance)


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of the admin log."""

    at: int
    admin_id: int
    deed: str
    user_id: int | None
    details: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Log:
    """One page of the admin log, newest first."""

    number: int
    last: int
    entries: tuple[Entry, ...]


def log_page(connection: Connection, guild_id: int, number: int) -> Log:
    here = admin_log.c.guild_id == guild_id
    last = max(
        1, -(-connection.execute(select(func.count()).where(here)).scalar_one() // PAGE_SIZE)
    )
    number = min(max(number, 1), last)
    newest = select(admin_log).where(here).order_by(admin_log.c.id.desc())
    found = connection.execute(newest.offset((number - 1) * PAGE_SIZE).limit(PAGE_SIZE))
    entries = (Entry(r.at, r.admin_id, r.deed, r.user_id, json.loads(r.details)) for r in found)
    return Log(number, last, tuple(entries))


def bar(connection: Connection, guild: Guild, member: wallets.Member, barred: bool) -> None:
    wallets.welcome(connection, guild, member)
    used = allowances.today(connection, guild, member.user_id)
    allowances.save(connection, guild, member.user_id, replace(used, barred=barred))
