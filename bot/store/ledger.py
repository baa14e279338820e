"""The only code that moves chips.

A movement is a set of entries, among one member's accounts, that sums to zero. Entries are only
appended; deleting a person's data takes their id off theirs.
The wallets and stakes tables are running totals, updated here with the entries.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, literal, select, update

from bot.store import rows
from bot.store.schema import ledger, stakes, wallets
from bot.store.server import Server

NOBODY = 0  # takes a deleted person's place


class Account(StrEnum):
    WALLET = "wallet"
    STAKE = "stake"
    HOUSE = "house"
    GRANTS = "grants"
    GIFTS = "gifts"


class Reason(StrEnum):
    OPENING = "opening"
    STAKE = "stake"
    RETURN = "return"
    SETTLEMENT = "settlement"
    DAILY = "daily"
    RESCUE = "rescue"
    GIFT = "gift"
    SEASON = "season"
    ADMIN = "admin"
    IMPORT = "import"
    FORFEIT = "forfeit"


@dataclass(frozen=True, slots=True)
class Movement:
    """What each account gains, in cents."""

    user_id: int
    reason: Reason
    wallet: int = 0
    stake: int = 0
    house: int = 0
    grants: int = 0
    gifts: int = 0
    round_id: str | None = None

    def __post_init__(self) -> None:
        amounts = self.entries().values()
        if sum(amounts) != 0 or any(type(amount) is not int for amount in amounts):
            raise ValueError(f"not a balanced movement of whole cents: {self}")

    def entries(self) -> dict[Account, int]:
        amounts = (self.wallet, self.stake, self.house, self.grants, self.gifts)
        return {account: cents for account, cents in zip(Account, amounts, strict=True) if cents}


def grant(user_id: int, cents: int, reason: Reason) -> Movement:
    return Movement(user_id, reason, wallet=cents, grants=-cents)


def gift(giver_id: int, receiver_id: int, cents: int) -> tuple[Movement, Movement]:
    """Through an account in between, so that each member's entries balance by themselves."""
    return (
        Movement(giver_id, Reason.GIFT, wallet=-cents, gifts=cents),
        Movement(receiver_id, Reason.GIFT, wallet=cents, gifts=-cents),
    )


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


class StakesHeld(Exception):
    """Chips reached a table that the caller had not cleared. It should clear it and try again."""


def reset_all(connection: Connection, server: Server, cents: int) -> None:
    """Set every wallet in a server, in three statements however many there are."""
    if connection.execute(select(stakes).where(stakes.c.guild_id == server.id).limit(1)).first():
        raise StakesHeld
    differing = (wallets.c.guild_id == server.id) & (wallets.c.free != cents)
    for account, sign in ((Account.WALLET, 1), (Account.GRANTS, -1)):
        entries = {
            "guild_id": wallets.c.guild_id,
            "user_id": wallets.c.user_id,
            "account": literal(account.value),
            "amount": sign * (cents - wallets.c.free),
            "reason": literal(Reason.SEASON.value),
            "at": literal(int(server.now)),
        }
        chosen = select(*entries.values()).where(differing)
        connection.execute(insert(ledger).from_select(list(entries), chosen))
    connection.execute(update(wallets).where(differing).values(free=cents, balance=cents))


def grant_many(
    connection: Connection, server: Server, changes: Mapping[int, int], reason: Reason
) -> None:
    """Add cents to many wallets, or take them, in two statements."""
    movements = [grant(user_id, cents, reason) for user_id, cents in changes.items() if cents]
    if movements:
        one = (wallets.c.guild_id == server.id) & (wallets.c.user_id == bindparam("member"))
        moved = {column: wallets.c[column] + bindparam("cents") for column in ("free", "balance")}
        each = [{"member": m.user_id, "cents": m.wallet} for m in movements]
        connection.execute(update(wallets).where(one).values(moved), each)
        connection.execute(
            insert(ledger), [e for m in movements for e in _entries(server, m, None)]
        )


def disown(connection: Connection, guild_id: int, user_ids: Collection[int]) -> None:
    """File these members' entries under nobody."""
    theirs = (ledger.c.guild_id == guild_id) & ledger.c.user_id.in_(user_ids)
    connection.execute(update(ledger).where(theirs).values(user_id=NOBODY, channel_id=None))


def close_account(connection: Connection, server: Server, user_id: int) -> None:
    """Forfeit a member's chips, and file their entries under nobody."""
    key = {"guild_id": server.id, "user_id": user_id}
    if wallet := rows.get(connection, wallets, key):
        if wallet["balance"] != wallet["free"]:
            raise StakesHeld
        post(connection, server, [grant(user_id, -wallet["free"], Reason.FORFEIT)])
    disown(connection, server.id, [user_id])


def drop_entries(connection: Connection, guild_id: int, user_ids: Collection[int]) -> None:
    """For a server that is being deleted. Nobody takes over their side of gifts to the others."""
    theirs = (ledger.c.guild_id == guild_id) & ledger.c.user_id.in_(user_ids)
    gifts = select(func.sum(ledger.c.amount)).where(theirs, ledger.c.account == Account.GIFTS)
    if cents := connection.scalar(gifts):
        entry = {"guild_id": guild_id, "user_id": NOBODY, "reason": Reason.FORFEIT, "at": 0}
        sides = ((Account.GIFTS, int(cents)), (Account.GRANTS, -int(cents)))
        connection.execute(insert(ledger), [entry | {"account": a, "amount": n} for a, n in sides])
    connection.execute(delete(ledger).where(theirs))


def post(
    connection: Connection,
    server: Server,
    movements: Iterable[Movement],
    channel_id: int | None = None,
) -> None:
    """Apply movements in order, so that a double has to be paid for before it can win."""
    entries = []
    for movement in movements:
        _move_wallet(connection, server.id, movement)
        if movement.stake:
            assert channel_id is not None
            _move_stake(connection, server.id, channel_id, movement)
        entries += _entries(server, movement, channel_id)
    if entries:
        connection.execute(insert(ledger), entries)


def stakes_at(connection: Connection, channel_id: int) -> dict[int, int]:
    """The cents that each member has on a table."""
    query = select(stakes.c.user_id, stakes.c.amount).where(stakes.c.channel_id == channel_id)
    return {row.user_id: row.amount for row in connection.execute(query)}


def _entries(server: Server, movement: Movement, channel_id: int | None) -> list[dict[str, Any]]:
    return [
        {
            "guild_id": server.id,
            "user_id": movement.user_id,
            "account": account,
            "amount": amount,
            "reason": movement.reason,
            "channel_id": channel_id,
            "round_id": movement.round_id,
            "at": int(server.now),
        }
        for account, amount in movement.entries().items()
    ]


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
