"""The only code that moves chips.

A movement is a set of entries, among one member's accounts, that sums to zero. Entries are only
ever appended. The wallets and stakes tables are running totals, updated here with the entries.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Connection, delete, insert, select, update

from bot.store.schema import ledger, stakes, wallets


class Account(StrEnum):
    WALLET = "wallet"
    STAKE = "stake"
    HOUSE = "house"
    GRANTS = "grants"


class Reason(StrEnum):
    OPENING = "opening"
    STAKE = "stake"
    RETURN = "return"
    SETTLEMENT = "settlement"


@dataclass(frozen=True, slots=True)
class Movement:
    """What each account gains, in cents."""

    user_id: int
    reason: Reason
    wallet: int = 0
    stake: int = 0
    house: int = 0
    grants: int = 0
    round_id: str | None = None

    def __post_init__(self) -> None:
        amounts = self.entries().values()
        if sum(amounts) != 0 or any(type(amount) is not int for amount in amounts):
            raise ValueError(f"not a balanced movement of whole cents: {self}")

    def entries(self) -> dict[Account, int]:
        amounts = (self.wallet, self.stake, self.house, self.grants)
        return {account: cents for account, cents in zip(Account, amounts, strict=True) if cents}


def grant(user_id: int, cents: int, reason: Reason) -> Movement:
    return Movement(user_id, reason, wallet=cents, grants=-cents)


def stake(user_id: int, cents: int) -> Movement:
    """Put chips on a table or, with a negative amount, take them back."""
    reason = Reason.STAKE if cents > 0 else Reason.RETURN
    return Movement(user_id, reason, wallet=-cents, stake=cents)


def settle(user_id: int, staked: int, net: int, round_id: str) -> Movement:
    return Movement(
        user_id,
        Reason.SETTLEMENT,
        wallet=staked + net,
        stake=-staked,
        house=-net,
        round_id=round_id,
    )


class TooFewChips(Exception):
    def __init__(self, needed: int, free: int) -> None:
        super().__init__(f"needs {needed} cents and has {free}")
        self.needed = needed
        self.free = free


def post(
    connection: Connection,
    guild_id: int,
    movements: Iterable[Movement],
    at: float,
    channel_id: int | None = None,
) -> None:
    """Apply movements in order, so that a double has to be paid for before it can win."""
    entries = []
    for movement in movements:
        _move_wallet(connection, guild_id, movement)
        if movement.stake:
            assert channel_id is not None
            _move_stake(connection, guild_id, channel_id, movement)
        entries += [
            {
                "guild_id": guild_id,
                "user_id": movement.user_id,
                "account": account,
                "amount": amount,
                "reason": movement.reason,
                "channel_id": channel_id,
                "round_id": movement.round_id,
                "at": int(at),
            }
            for account, amount in movement.entries().items()
        ]
    if entries:
        connection.execute(insert(ledger), entries)


def stakes_at(connection: Connection, channel_id: int) -> dict[int, int]:
    """The cents that each member has on a table."""
    query = select(stakes.c.user_id, stakes.c.amount).where(stakes.c.channel_id == channel_id)
    return {row.user_id: row.amount for row in connection.execute(query)}


def _move_wallet(connection: Connection, guild_id: int, movement: Movement) -> None:
    theirs = (wallets.c.guild_id == guild_id) & (wallets.c.user_id == movement.user_id)
    moved = connection.execute(
        update(wallets)
        .where(theirs, wallets.c.free >= -movement.wallet)
        .values(
            free=wallets.c.free + movement.wallet,
            balance=wallets.c.balance + (movement.wallet + movement.stake),
        )
    )
    if not moved.rowcount:
        free = connection.execute(select(wallets.c.free).where(theirs)).scalar_one()
        raise TooFewChips(-movement.wallet, free)


def _move_stake(connection: Connection, guild_id: int, channel_id: int, movement: Movement) -> None:
    theirs = (stakes.c.channel_id == channel_id) & (stakes.c.user_id == movement.user_id)
    held = connection.scalar(select(stakes.c.amount).where(theirs))
    if held is None:
        keys = {"channel_id": channel_id, "user_id": movement.user_id, "guild_id": guild_id}
        connection.execute(insert(stakes).values(**keys, amount=movement.stake))
    elif held + movement.stake == 0:
        connection.execute(delete(stakes).where(theirs))
    else:
        connection.execute(update(stakes).where(theirs).values(amount=held + movement.stake))
