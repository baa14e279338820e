"""Members' wallets: one for each member of each server."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from blackjack.money import CHIP
from bot.store.chips import allowances, ledger
from bot.store.db import rows
from bot.store.db.schema import allowances as allowance_rows
from bot.store.db.schema import seasons, tallies, wallets
from bot.store.guilds import stored
from bot.store.guilds.settings import Guild


@dataclass(frozen=True, slots=True)
class Member:
    user_id: int
    name: str


class Wallet(NamedTuple):
    """In cents. The balance counts chips on tables; ``free`` is what is left to bet."""

    user_id: int
    name: str
    free: int
    balance: int
    present: bool = True  # still in the server, as far as we know
    visited: bool = True  # false if only an import has touched it
    owed: int = 0
    phrase: str = ""
    phrase_after: str | None = None

    def __repr__(self) -> str:
        return f"Wallet({self.user_id}, free={self.free}, balance={self.balance})"


COLUMNS = [wallets.c[name] for name in Wallet._fields]
_WALLETS = select(*COLUMNS)
_FIND = _WALLETS.where(
    wallets.c.guild_id == bindparam("guild"),
    wallets.c.user_id.in_(bindparam("users", expanding=True)),
)


def find(connection: Connection, guild_id: int, user_ids: Collection[int]) -> dict[int, Wallet]:
    found = connection.execute(_FIND, {"guild": guild_id, "users": list(user_ids)})
    return {row.user_id: Wallet(*row) for row in found}


def peek(connection: Connection, guild: Guild, member: Member) -> Wallet:
    """A member's wallet, or the one that they would start with, under their name of today."""
    wallet = find(connection, guild.id, [member.user_id]).get(member.user_id)
    return wallet._replace(name=member.name) if wallet else _new(connection, guild, member)


def welcome(connection: Connection, guild: Guild, member: Member) -> Wallet:
    """Open a wallet if there is none. Note the member's name, and that they are here."""
    wallet = find(connection, guild.id, [member.user_id]).get(member.user_id)
    if wallet is not None:
        _note(connection, guild.id, wallet, member.name)
        if not wallet.visited:
            rows.put(
                connection,
                wallets,
                {"guild_id": guild.id, "user_id": member.user_id},
                {"visited": True},
            )
        return wallet
    wallet = _new(connection, guild, member)
    stored.register(connection, guild.id)
    key = {"guild_id": guild.id, "user_id": member.user_id}
    connection.execute(insert(wallets).values(**key, name=member.name, free=0, balance=0))
    opening = ledger.grant(member.user_id, wallet.free, ledger.Reason.OPENING)
    ledger.post(connection, guild, [opening])
    used = allowances.today(connection, guild, member.user_id)
    allowances.save(connection, guild, member.user_id, used)
    return wallet


def open_empty(connection: Connection, guild: Guild, names: Mapping[int, str]) -> set[int]:
    """Open wallets with no starting chips. Returns the members who are new to the books."""
    if not names:
        return set()
    blank = {"guild_id": guild.id, "free": 0, "balance": 0, "visited": False}
    connection.execute(
        insert(wallets), [blank | {"user_id": u, "name": n} for u, n in names.items()]
    )
    return allowances.open_many(connection, guild, names.keys())


def never_used(connection: Connection, guild_id: int, user_ids: Collection[int]) -> set[int]:
    """Those who have nothing on the books but an import."""
    theirs = (wallets.c.guild_id == guild_id) & wallets.c.user_id.in_(user_ids)
    return set(connection.scalars(select(wallets.c.user_id).where(theirs, ~wallets.c.visited)))


def close_empty(connection: Connection, guild_id: int, user_ids: Collection[int]) -> None:
    """As if they had never had a wallet."""
    ledger.disown(connection, guild_id, user_ids)
    for table in (wallets, allowance_rows):
        theirs = (table.c.guild_id == guild_id) & table.c.user_id.in_(user_ids)
        connection.execute(delete(table).where(theirs))


def mark_present(connection: Connection, guild_id: int, names: Mapping[int, str | None]) -> None:
    """Record who is in the server, and as whom. None is someone who has left."""
    for wallet in find(connection, guild_id, names).values():
        _note(connection, guild_id, wallet, names[wallet.user_id])


def absent(connection: Connection, guild_id: int, most: int) -> list[int]:
    """The richest of those who have left."""
    gone = rows.matching(wallets, {"guild_id": guild_id, "present": False})
    query = select(wallets.c.user_id).where(*gone).order_by(wallets.c.balance.desc())
    return list(connection.scalars(query.limit(most)))


def after(connection: Connection, guild_id: int, user_id: int) -> list[Wallet]:
    """The next thousand, by id."""
    query = _WALLETS.where(wallets.c.guild_id == guild_id, wallets.c.user_id > user_id)
    return [
        Wallet(*row) for row in connection.execute(query.order_by(wallets.c.user_id).limit(1000))
    ]


def richest_first(connection: Connection, guild_id: int) -> Iterator[Wallet]:
    query = _WALLETS.where(wallets.c.guild_id == guild_id)
    for row in connection.execute(query.order_by(wallets.c.balance.desc(), wallets.c.user_id)):
        yield Wallet(*row)


def _new(connection: Connection, guild: Guild, member: Member) -> Wallet:
    chips = guild.settings.opening_chips
    deleted = allowances.today(connection, guild, member.user_id).deleted_season
    if deleted is not None:
        # They have had their start, unless everyone has been given a new one since.
        since = (seasons.c.guild_id == guild.id) & (seasons.c.season >= deleted)
        chips *= (
            connection.scalar(select(seasons.c.season).where(since, seasons.c.reset)) is not None
        )
    cents = chips * CHIP
    return Wallet(member.user_id, member.name, cents, cents)


def _note(connection: Connection, guild_id: int, wallet: Wallet, name: str | None) -> None:
    key = {"guild_id": guild_id, "user_id": wallet.user_id}
    if name not in (None, wallet.name):
        rows.put(connection, wallets, key, {"name": name})
    if (present := name is not None) != wallet.present:
        for table in (wallets, tallies):
            theirs = update(table).where(*rows.matching(table, key))
            connection.execute(theirs.values(present=present))
