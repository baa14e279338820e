"""A tournament's stacks, as the bank of its entrants' tables."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from blackjack.rules import Rules
from bot.core.refusals import Refusal
from bot.features.tournaments.refusals import Reason
from bot.features.tournaments.screens import table
from bot.features.tournaments.store import entrants
from bot.features.tournaments.store.batch import EntryBatch
from bot.features.tournaments.store.stored import Tournament
from bot.store.chips.wallets import Member, Standing, Wallet
from bot.store.db.database import Connection
from bot.store.guilds.settings import Guild
from bot.store.play.change import NewBatch
from bot.tables.bank import Status
from bot.tables.settings import TableSettings

KIND = "tournament"
_CHIP_BUTTONS = (10, 25, 100, 500)


@dataclass(slots=True, unsafe_hash=True)
class Stacks:
    """The bank of the tournament with this number, in whichever guild the table is."""

    number: int
    in_currency: bool = False
    follows_channel: bool = False
    may_leave: bool = False
    must_play: bool = False
    seals_bets: bool = False
    no_hints: Enum | None = Reason.NO_HINTS

    @property
    def name(self) -> str:
        return f"{KIND}:{self.number}"

    @property
    def batch(self) -> NewBatch:
        return EntryBatch

    def wallets(
        self, connection: Connection, members: Collection[tuple[int, int]]
    ) -> dict[tuple[int, int], Wallet]:
        found = entrants.read(connection, [(guild, self.number, user) for guild, user in members])
        return {(guild, user): entrant.wallet() for (guild, _, user), entrant in found.items()}

    def newcomer(self, connection: Connection, guild: Guild, member: Member) -> Wallet:
        raise Refusal(Reason.NOT_ENTERED)

    def status(
        self, standings: Sequence[Standing], tags: Mapping[int, str], *, in_play: bool
    ) -> Status:
        own = (each for each in standings if isinstance(each, entrants.Progress))
        return table.status(self.number, next(own, None), in_play=in_play)

    def label(self) -> str:
        return table.label(self.number)


def table_settings(tournament: Tournament) -> TableSettings:
    """The same for every entrant, whatever their channel or the guild's settings have become."""
    return replace(
        TableSettings(rules=Rules.parse(json.loads(tournament.rules))).private(),
        min_bet=tournament.min_bet,
        max_bet=tournament.max_bet,
        denominations=_CHIP_BUTTONS,
    )
