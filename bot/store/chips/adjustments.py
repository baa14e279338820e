"""Balances that an admin or an import gives to, takes from or sets.

Chips in a dealt round cannot be taken, so what a wallet cannot pay is owed. It comes out of what
that round returns, and whatever the round loses was gone anyway.
"""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, bindparam, select, update

from bot.store.chips import ledger
from bot.store.db.schema import wallets as rows
from bot.store.guilds.settings import Guild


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
