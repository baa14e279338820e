"""Members' wallets: one for each member of each guild."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, Protocol

from sqlalchemy import Connection, bindparam, insert, select, update

from blackjack.money import CHIP
from bot.store.chips import allowances, ledger
from bot.store.db import rows
from bot.store.db.schema import seasons, tallies, wallets
from bot.store.guilds import stored
from bot.store.guilds.settings import Guild


@dataclass(frozen=True, slots=True)
class Member:
    """Someone in a guild: their id, and their display name of today."""

    user_id: int
    name: str


@dataclass(frozen=True, slots=True)
class Phrase:
    """A member's own words, mixed into the shuffle. They are stored with the wallet."""

    words: str = ""
    after_round: str | None = None  # whose commitment was on show when it was set


class Limits(NamedTuple):
    """A member's break, loss limit and expected gain, as they are stored."""

    break_until: int | None
    used: allowances.Allowance


class Standing(Protocol):
    """How a member stands with a bank other than the guild's wallets, which knows the rest."""

    @property
    def no_bets(self) -> Enum | None:
        """Why they can bet no more, if they cannot."""


class Wallet(NamedTuple):
    """One member's chips in one guild.

    In cents. The balance counts chips on tables; ``free`` is what is left to bet.
    """

    user_id: int
    name: str
    free: int
    balance: int
    present: bool = True  # still in the guild, as far as we know
    visited: bool = True  # false if only an import has touched it
    owed: int = 0
    phrase: str = ""
    phrase_after: str | None = None
    limits: Limits | None = None  # not a column. A table reads it, for those who have any
    standing: Standing | None = None  # not a column. With it, the chips are another bank's

    def __repr__(self) -> str:
        return f"Wallet({self.user_id}, free={self.free}, balance={self.balance})"


COLUMNS = [wallets.c[name] for name in Wallet._fields if name not in ("limits", "standing")]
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
        note_presence(connection, guild.id, wallet, member.name)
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


def _new(connection: Connection, guild: Guild, member: Member) -> Wallet:
    chips = guild.settings.opening_chips
    deleted = allowances.today(connection, guild, member.user_id).deleted_season
    if deleted is not None:
        # A deleted member gets no starting chips again, unless a reset has given them to all.
        since = (seasons.c.guild_id == guild.id) & (seasons.c.season >= deleted)
        if connection.scalar(select(seasons.c.season).where(since, seasons.c.reset)) is None:
            chips = 0
    cents = chips * CHIP
    return Wallet(member.user_id, member.name, cents, cents)


def note_presence(connection: Connection, guild_id: int, wallet: Wallet, name: str | None) -> None:
    """Store a member's name and that they are in the guild or, with None, that they left."""
    key = {"guild_id": guild_id, "user_id": wallet.user_id}
    if name not in (None, wallet.name):
        rows.put(connection, wallets, key, {"name": name})
    if (present := name is not None) != wallet.present:
        for table in (wallets, tallies):
            theirs = update(table).where(*rows.matching(table, key))
            connection.execute(theirs.values(present=present))
