"""A table's next state, and the chips that move with it, before either is committed."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Any

from blackjack.money import CHIP
from blackjack.shoe import SECRET_BYTES
from bot.store.chips import ledger
from bot.store.chips.wallets import Form, Wallet
from bot.store.play.rounds import EndedRound
from bot.store.play.tallies import Result
from bot.tables.bank import WALLETS, Bank
from bot.tables.keys import Key, of_channel
from bot.tables.settings import TableSettings
from bot.tables.state import Player, ShoeLog, Table, round_id


def new_secret() -> bytes:
    return secrets.token_bytes(SECRET_BYTES)


def new_table(
    guild_id: int, channel_id: int, settings: TableSettings, key: Key | None = None, **more: Any
) -> Table:
    """Without a key, it is the channel's ordinary table."""
    secret, key = new_secret(), key or of_channel(channel_id)
    return Table(key, guild_id, channel_id, settings, secret, ShoeLog(round_id(secret)), **more)


@dataclass(slots=True)
class Draft:
    """The working copy that a decision fills in. Dropping it changes nothing."""

    table: Table
    now: float
    next_settings: TableSettings  # a change of settings starts with the next round
    bank: Bank = WALLETS
    free: dict[int, int] = field(default_factory=dict)  # the cents in each player's wallet
    # The cents that a loss limit or a break lets a player add, if they have one. May be negative.
    room: dict[int, int] = field(default_factory=dict)
    # The cents that each player may still expect to gain from shoes today. May be negative.
    room_to_gain: dict[int, int] = field(default_factory=dict)
    forms: dict[int, Form] = field(default_factory=dict)
    finished: set[int] = field(default_factory=set)  # those whom the bank lets bet no more
    expected_gains: dict[int, int] = field(default_factory=dict)  # of the bets that this deals
    movements: list[ledger.Movement] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    betting: bool = False
    dealt: bool = False
    ended: EndedRound | None = None

    def update(self, player: Player) -> None:
        """Store a player, and move whatever their bet has gained or lost."""
        before = self.table.player(player.user_id)
        if change := player.bet - (before.bet if before else 0):
            self.movements.append(ledger.stake(player.user_id, change * CHIP))
        players = [player if other is before else other for other in self.table.players]
        self.table = replace(self.table, players=(*players, *([] if before else [player])))

    def upcoming(self) -> Table:
        """The table under the settings that its next deal will have."""
        table = self.table
        return replace(table, settings=self.next_settings) if table.in_play else table

    def may_add(self, user_id: int, wallet: Wallet | None = None) -> int:
        """The cents that a player's wallet and limits let them stake, after this draft's bets."""
        free = wallet.free if wallet else self.free[user_id]
        staked = sum(m.stake for m in self.movements if m.user_id == user_id and not m.round_id)
        return max(0, min(free, self.room.get(user_id, free)) - staked)

    def return_bet(self, player: Player) -> None:
        self.update(replace(player, bet=0, seed=None, unready_since=self.now))

    def adopt_settings(self) -> None:
        """Take on the next settings. Bets under other rules or outside the limits go back."""
        old, new = self.table.settings, self.next_settings
        if new is not old:
            self.table = replace(self.table, settings=new)
        for player in self.table.players:
            excluded = new.rules != old.rules or not new.min_bet <= player.bet <= new.max_bet
            if player.bet and excluded:
                self.return_bet(player)
        for player in self.table.players[new.seats :]:
            self.unseat(player)

    def unseat(self, player: Player) -> None:
        self.update(replace(player, bet=0))
        others = tuple(other for other in self.table.players if other.user_id != player.user_id)
        self.table = replace(self.table, players=others)
