"""Members' wallets: one for each member of each guild."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, Protocol

from sqlalchemy import Connection, insert, select, update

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


class Form(NamedTuple):
    """A member's all-time streak, which is negative while losing, and biggest win in cents."""

    streak: int = 0
    biggest_win: int = 0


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
    form: Form = Form()  # not a column. A table reads it

    def is_up_to_date(self, member: Member) -> bool:
        """Whether it already has their name of today, and that they are here."""
        return self.name == member.name and self.present and self.visited

    def __repr__(self) -> str:
        return f"Wallet({self.user_id}, free={self.free}, balance={self.balance})"


COLUMNS = [wallets.c[name] for name in Wallet._fields if name in wallets.c]


def find(connection: Connection, guild_id: int, user_ids: Collection[int]) -> dict[int, Wallet]:
    query = select(*COLUMNS).where(wallets.c.guild_id == guild_id, wallets.c.user_id.in_(user_ids))
    return {row.user_id: Wallet(*row) for row in connection.execute(query)}


def peek(connection: Connection, guild: Guild, member: Member) -> Wallet:
    """A member's wallet, or the one that they would start with, under their name of today."""
    wallet = find(connection, guild.id, [member.user_id]).get(member.user_id)
    return wallet._replace(name=member.name) if wallet else _new(connection, guild, member)


def welcome(connection: Connection, guild: Guild, member: Member) -> Wallet:
    """Open a wallet if there is none. Note the member's name, and that they are here."""
    wallet = find(connection, guild.id, [member.user_id]).get(member.user_id)
    key = {"guild_id": guild.id, "user_id": member.user_id}
    if wallet is not None:
        if not wallet.is_up_to_date(member):
            rows.put(
                connection, wallets, key, {"name": member.name, "present": True, "visited": True}
            )
        if not wallet.present:
            connection.execute(update(tallies).filter_by(**key).values(present=True))
        return wallet
    wallet = _new(connection, guild, member)
    stored.register(connection, guild.id)
    connection.execute(insert(wallets).values(**key, name=member.name, free=0, balance=0))
    opening = ledger.grant(member.user_id, wallet.free, ledger.Reason.OPENING)
    ledger.post(connection, guild, [opening])
    used = allowances.today(connection, guild, member.user_id)
    allowances.save(connection, guild, member.user_id, used)
    return wallet


def _new(connection: Connection, guild: Guild, member: Member) -> Wallet:
    chips = 0 if stored.has_cashier(connection, guild.id) else guild.settings.opening_chips
    deleted = allowances.today(connection, guild, member.user_id).deleted_season
    if deleted is not None:
        # A deleted member gets no starting chips again, unless a reset has given them to all.
        since = (seasons.c.guild_id == guild.id) & (seasons.c.season >= deleted)
        if connection.scalar(select(seasons.c.season).where(since, seasons.c.reset)) is None:
            chips = 0
    cents = chips * CHIP
    return Wallet(member.user_id, member.name, cents, cents)
