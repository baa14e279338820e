"""Balances that an admin or an import gives to, takes from or sets.

Chips in a dealt round cannot be taken, so what a wallet cannot pay is owed. It comes out of what
that round returns, and whatever the round loses was gone anyway.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Connection, bindparam, select, update

from blackjack.money import CHIP
from bot.core.refusals import Refusal, Why
from bot.store.chips import ledger, wallets
from bot.store.db.schema import wallets as rows
from bot.store.guilds.settings import Guild


class How(StrEnum):
    GIVE = "give"
    TAKE = "take"
    SET = "set"


@dataclass(frozen=True, slots=True)
class Adjusted:
    moved: int  # cents into the wallet, or out of it
    owed: int
    balance: int


def adjust(
    connection: Connection, guild: Guild, member: wallets.Member, how: How, cents: int
) -> Adjusted:
    wallet = wallets.welcome(connection, guild, member)
    worth = worths(connection, guild.id, [member.user_id])[member.user_id]
    target = {How.GIVE: worth + cents, How.TAKE: max(0, worth - cents), How.SET: cents}[how]
    if target > max(worth, cap := guild.settings.wallet_cap * CHIP):
        raise Refusal(Why.THEIR_WALLET_FULL, name=member.name, cap=cap)
    set_many(connection, guild, {member.user_id: target}, ledger.Reason.ADMIN)
    after = wallets.find(connection, guild.id, [member.user_id])[member.user_id]
    return Adjusted(after.free - wallet.free, after.balance - target, after.balance)


def worths(connection: Connection, guild_id: int, user_ids: Collection[int]) -> dict[int, int]:
    """Balances less what is owed, for those who have wallets."""
    query = select(rows.c.user_id, rows.c.balance - rows.c.owed)
    theirs = query.where(rows.c.guild_id == guild_id, rows.c.user_id.in_(user_ids))
    return {row[0]: row[1] for row in connection.execute(theirs)}


def set_many(
    connection: Connection, guild: Guild, targets: Mapping[int, int], reason: ledger.Reason
) -> None:
    theirs = (rows.c.guild_id == guild.id) & rows.c.user_id.in_(targets)
    movements, debts = [], []
    for row in connection.execute(select(rows).where(theirs)):
        moved, owed = reaching(targets[row.user_id], row.free, row.balance)
        movements.append(ledger.grant(row.user_id, moved, reason))
        if owed != row.owed:
            debts.append({"member": row.user_id, "debt": owed})
    ledger.post(connection, guild, movements)
    if debts:
        one = (rows.c.guild_id == guild.id) & (rows.c.user_id == bindparam("member"))
        connection.execute(update(rows).where(one).values(owed=bindparam("debt")), debts)


def reaching(target: int, free: int, balance: int) -> tuple[int, int]:
    """The cents to move into a wallet to bring it to a balance, and those that it then owes."""
    wanted = target - (balance - free)
    return max(0, wanted) - free, max(0, -wanted)
