"""Whose chips a table plays with. The guild's wallets are one bank, and a feature can add more."""

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import Enum
from typing import NamedTuple, Protocol

from bot.store.chips.wallets import Member, Standing, Wallet
from bot.store.db.database import Connection
from bot.store.guilds.settings import Guild
from bot.store.play import tables
from bot.store.play.change import NewBatch
from bot.store.play.wallet_batch import WalletBatch, wallets_of


class Status(NamedTuple):
    """What a bank has its table say, in the reader's language."""

    lines: Sequence[str]  # above the prompt, in place of the players' balances
    small_print: Sequence[str]  # under it, between rounds
    closed: str  # in place of both, once the table has closed
    button: tuple[str, str, int] | None = None  # under More…: its label, verb and number
    again: tuple[str, int] | None = None  # the verb and number of Play again, once it has closed
    alt_text: str = ""  # the lines, for the picture's


class Bank(Protocol):
    """Who may sit and stake what, and what a settled round counts toward."""

    @property
    def name(self) -> str:
        """What tables and rounds store: its kind, a colon and its number. Empty for wallets."""

    @property
    def batch(self) -> NewBatch:
        """Its checks and writes, which run in a click's own transaction."""

    in_currency: bool  # these are the guild's own chips
    follows_channel: bool  # the guild's settings give its limits and rules, and where it is played
    may_leave: bool  # or else a seat is held for as long as the table is open
    # Every seat is dealt into every round, in a rotating order and by a clock that always runs.
    must_play: bool
    seals_bets: bool  # until the cards come, each bet is shown only to its own player
    no_hints: Enum | None  # the refusal, if it has none

    def wallets(
        self, connection: Connection, members: Collection[tuple[int, int]]
    ) -> dict[tuple[int, int], Wallet]:
        """The chips of those of these members who have any, by their guild's id and their own."""

    def newcomer(self, connection: Connection, guild: Guild, member: Member) -> Wallet:
        """What someone with no chips here would start with. Raises if they may not sit."""

    def status(
        self, standings: Sequence[Standing], tags: Mapping[int, str], *, in_play: bool
    ) -> Status | None: ...

    def label(self) -> str:
        """What a member's history says beside one of its rounds."""


Banks = Callable[[str], Bank]  # finds one by its name


class _Wallets:
    name = ""
    batch: NewBatch = WalletBatch
    in_currency = follows_channel = may_leave = True
    must_play = seals_bets = False
    no_hints: Enum | None = None

    def wallets(
        self, connection: Connection, members: Collection[tuple[int, int]]
    ) -> dict[tuple[int, int], Wallet]:
        return wallets_of(connection, members)

    def newcomer(self, connection: Connection, guild: Guild, member: Member) -> Wallet:
        return tables.newcomer(connection, guild, member)

    def status(
        self, standings: Sequence[Standing], tags: Mapping[int, str], *, in_play: bool
    ) -> None:
        return None

    def label(self) -> str:
        return ""


WALLETS: Bank = _Wallets()


def wallets_at(
    connection: Connection, bank: Bank, guild_id: int, user_ids: Collection[int]
) -> dict[int, Wallet]:
    found = bank.wallets(connection, [(guild_id, user_id) for user_id in user_ids])
    return {wallet.user_id: wallet for wallet in found.values()}


def brought_by(connection: Connection, bank: Bank, guild: Guild, member: Member) -> Wallet:
    """The chips that a member brings to a table, under their name of today."""
    wallet = wallets_at(connection, bank, guild.id, [member.user_id]).get(member.user_id)
    return wallet._replace(name=member.name) if wallet else bank.newcomer(connection, guild, member)
