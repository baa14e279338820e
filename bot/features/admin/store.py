"""The transactions behind an admin's adjustments and bars, and the pages of two lists."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select, true

from blackjack.money import CHIP
from bot.core.refusals import Refusal, Why
from bot.features.admin.pages import Page
from bot.store.chips import adjustments, allowances, ledger, wallets
from bot.store.db import schema
from bot.store.db.schema import admin_log
from bot.store.guilds.settings import Guild

PAGE_SIZE = 8
BARRED_PAGE_SIZE = 20

Amount = int | Callable[[int], int]  # cents, or a share of the cents that the member has


class How(StrEnum):
    """How an admin changes a balance. The values are stored in the admin log."""

    GIVE = "give"
    TAKE = "take"
    SET = "set"


@dataclass(frozen=True, slots=True)
class Adjusted:
    """What an adjustment did, in cents."""

    how: How
    asked: int
    change: int  # to the balance, counting what a hand in play has yet to pay
    moved: int  # into the wallet now, or out of it
    owed: int  # still to come out of a hand in play
    balance: int


def adjust(
    connection: Connection, guild: Guild, member: wallets.Member, how: How, amount: Amount
) -> Adjusted:
    wallet = wallets.welcome(connection, guild, member)
    worth = adjustments.worths(connection, guild.id, [member.user_id])[member.user_id]
    cents = amount(worth) if callable(amount) else amount
    target = {How.GIVE: worth + cents, How.TAKE: max(0, worth - cents), How.SET: cents}[how]
    if target > max(worth, cap := guild.settings.wallet_cap * CHIP):
        raise Refusal(Why.THEIR_WALLET_FULL, name=member.name, cap=cap)
    adjustments.set_many(connection, guild, {member.user_id: target}, ledger.Reason.ADMIN)
    after = wallets.find(connection, guild.id, [member.user_id])[member.user_id]
    moved, owed = after.free - wallet.free, after.balance - target
    return Adjusted(how, cents, target - worth, moved, owed, after.balance)


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of the admin log."""

    at: int
    admin_id: int
    deed: str
    user_id: int | None
    details: dict[str, Any]


def log_page(connection: Connection, guild_id: int, number: int) -> Page[Entry]:
    """One page of the admin log, newest first."""
    here = admin_log.c.guild_id == guild_id
    page = Page.of(_count(connection, here), PAGE_SIZE, number)
    newest = select(admin_log).where(here).order_by(admin_log.c.id.desc())
    found = connection.execute(newest.offset(page.skipped).limit(page.size))
    return page.holding(
        Entry(r.at, r.admin_id, r.deed, r.user_id, json.loads(r.details)) for r in found
    )


def bar(connection: Connection, guild: Guild, member: wallets.Member, barred: bool) -> bool:
    """Bar a member or let them back. False if they were so already."""
    if allowances.today(connection, guild, member.user_id).barred == barred:
        return False
    wallets.welcome(connection, guild, member)
    used = allowances.today(connection, guild, member.user_id)
    allowances.save(connection, guild, member.user_id, replace(used, barred=barred))
    return True


def barred_page(connection: Connection, guild_id: int, number: int) -> Page[wallets.Member]:
    """One page of the barred members. One who has deleted their data has an empty name."""
    rows = schema.allowances.c
    barred = (rows.guild_id == guild_id) & (rows.barred == true())
    page = Page.of(_count(connection, barred), BARRED_PAGE_SIZE, number)
    query = select(rows.user_id).where(barred).order_by(rows.user_id)
    ids = connection.scalars(query.offset(page.skipped).limit(page.size)).all()
    names = {each: wallet.name for each, wallet in wallets.find(connection, guild_id, ids).items()}
    return page.holding(wallets.Member(each, names.get(each, "")) for each in ids)


def _count(connection: Connection, condition: ColumnElement[bool]) -> int:
    return connection.execute(select(func.count()).where(condition)).scalar_one()
