"""Balances that an admin or an import gives to, takes from or sets.

Chips in a dealt round cannot be taken, so what a wallet cannot pay is owed. It comes out of what
that round returns, and whatever the round loses was gone anyway.
"""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, select

from bot.store.chips import ledger
from bot.store.db import batches
from bot.store.db.schema import wallets as rows
from bot.store.guilds.settings import Guild

_MEMBER = ("guild_id", "user_id")
_READ = batches.PackedSelect(
    batches.columns(rows, *_MEMBER),
    lambda given: select(*rows.c["user_id", "free", "balance", "owed"]).where(
        *batches.matching(rows, given, *_MEMBER)
    ),
)
_SET_OWED = batches.updating(rows, "owed")


def worths(connection: Connection, guild_id: int, user_ids: Collection[int]) -> dict[int, int]:
    """Balances less what is owed, for those who have wallets."""
    found = _READ.fetch(connection, [(guild_id, user_id) for user_id in user_ids])
    return {user_id: balance - owed for user_id, _, balance, owed in found}


def set_many(
    connection: Connection, guild: Guild, targets: Mapping[int, int], reason: ledger.Reason
) -> None:
    movements, debts = [], []
    found = _READ.fetch(connection, [(guild.id, user_id) for user_id in targets])
    for user_id, free, balance, owed_before in found:
        moved, owed = reaching(targets[user_id], free, balance)
        movements.append(ledger.grant(user_id, moved, reason))
        if owed != owed_before:
            debts.append((guild.id, user_id, owed))
    ledger.post(connection, guild, movements)
    _SET_OWED(connection, debts)


def reaching(target: int, free: int, balance: int) -> tuple[int, int]:
    """The cents to move into a wallet to bring it to a balance, and those that it then owes."""
    wanted = target - (balance - free)
    return max(0, wanted) - free, max(0, -wanted)
