"""A duel's two stacks, as the bank of its table."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from bot.core.refusals import Refusal
from bot.features.duels.refusals import Reason
from bot.features.duels.screens import table
from bot.features.duels.store import batch, stored
from bot.store.chips.wallets import Member, Standing, Wallet
from bot.store.db.database import Connection
from bot.store.guilds.settings import Guild
from bot.store.play.change import NewBatch
from bot.tables.bank import Status

KIND = "duel"


@dataclass(slots=True, unsafe_hash=True)
class DuelStacks:
    """The bank of the duel with this id."""

    number: int
    in_currency: bool = False
    follows_channel: bool = False
    may_leave: bool = False
    must_play: bool = True
    seals_bets: bool = True
    no_hints: Enum | None = Reason.NO_HINTS

    @property
    def name(self) -> str:
        return f"{KIND}:{self.number}"

    @property
    def batch(self) -> NewBatch:
        return batch.DuelBatch

    def wallets(
        self, connection: Connection, members: Collection[tuple[int, int]]
    ) -> dict[tuple[int, int], Wallet]:
        found: dict[tuple[int, int], Wallet] = {}
        for guild_id in {guild_id for guild_id, _ in members}:
            if duel := stored.find(connection, guild_id, self.number):
                found |= {(guild_id, u): w for u, w in batch.wallets_in(connection, duel).items()}
        return {member: found[member] for member in members if member in found}

    def newcomer(self, connection: Connection, guild: Guild, member: Member) -> Wallet:
        raise Refusal(Reason.NOT_IN_IT)

    def status(
        self, standings: Sequence[Standing], tags: Mapping[int, str], *, in_play: bool
    ) -> Status:
        sides = (each for each in standings if isinstance(each, batch.Standing))
        return table.status(self.number, sorted(sides, key=lambda side: side.user_id), tags)

    def label(self) -> str:
        return table.LABEL()
