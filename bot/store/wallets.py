"""Members' wallets: one for each member of each server."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from sqlalchemy import Connection, insert, select, update

from blackjack.money import CHIP
from bot.store import ledger
from bot.store.schema import wallets

STARTING_CENTS = 1_000 * CHIP


@dataclass(frozen=True, slots=True)
class Member:
    user_id: int
    name: str


@dataclass(frozen=True, slots=True)
class Wallet:
    """In cents. The balance counts chips on tables; ``free`` is what is left to bet."""

    user_id: int
    name: str
    free: int
    balance: int


_WALLETS = select(wallets.c.user_id, wallets.c.name, wallets.c.free, wallets.c.balance)


def find(connection: Connection, guild_id: int, user_ids: Collection[int]) -> dict[int, Wallet]:
    query = _WALLETS.where(wallets.c.guild_id == guild_id, wallets.c.user_id.in_(user_ids))
    return {row.user_id: Wallet(*row) for row in connection.execute(query)}


def peek(connection: Connection, guild_id: int, member: Member) -> Wallet:
    """A member's wallet, or the one that they would start with."""
    new = Wallet(member.user_id, member.name, STARTING_CENTS, STARTING_CENTS)
    return find(connection, guild_id, [member.user_id]).get(member.user_id, new)


def welcome(connection: Connection, guild_id: int, member: Member, at: float) -> None:
    """Open a wallet with the starting chips if there is none, and keep its name fresh."""
    theirs = (wallets.c.guild_id == guild_id) & (wallets.c.user_id == member.user_id)
    name = connection.scalar(select(wallets.c.name).where(theirs))
    if name is None:
        keys = {"guild_id": guild_id, "user_id": member.user_id}
        connection.execute(insert(wallets).values(**keys, name=member.name, free=0, balance=0))
        opening = ledger.grant(member.user_id, STARTING_CENTS, ledger.Reason.OPENING)
        ledger.post(connection, guild_id, [opening], at)
    elif name != member.name:
        connection.execute(update(wallets).where(theirs).values(name=member.name))


def richest_first(connection: Connection, guild_id: int) -> Iterator[Wallet]:
    query = _WALLETS.where(wallets.c.guild_id == guild_id)
    for row in connection.execute(query.order_by(wallets.c.balance.desc(), wallets.c.user_id)):
        yield Wallet(*row)
