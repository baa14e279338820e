"""A table as the channel sees it: no hidden card, no secret and no seed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from blackjack.actions import Action
from blackjack.money import CHIP
from blackjack.shoe import commitment
from blackjack.view import RoundView, view
from bot.store.chips.wallets import Member, Standing, Wallet
from bot.tables.bank import WALLETS, Bank, Status
from bot.tables.settings import TableSettings
from bot.tables.state import Player, Table, round_id


@dataclass(frozen=True, slots=True)
class PlayerView:
    """A seated player as the channel sees them."""

    user_id: int
    name: str
    bet_cents: int  # their one bet, which Deal plays. 0 if it is sealed
    down_cents: int  # that bet if it has left their wallet, and else 0
    can_bet: bool  # the limits and their wallet allow it
    ready: bool
    sitting_out: bool
    balance_cents: int = 0
    timed_out: bool = False
    missed: bool = False  # a deal, and has not played since
    returned_cents: int = 0  # for missing it


class Note(NamedTuple):
    """A feature's few words on one seat's line."""

    mark: str  # an emoji
    words: Callable[[], str]  # in the reader's language
    is_moment: bool = False  # the picture shows it too


@dataclass(frozen=True, slots=True)
class TableView:
    """All that the table's message is drawn from."""

    settings: TableSettings
    round_id: str
    commitment: str
    decision: int
    deadline: float
    closed: bool
    cards_dealt: int  # out of the shoe, before the round that is open
    players: tuple[PlayerView, ...]
    round: RoundView | None  # in play, or the last one
    played_id: str | None  # that round's
    members: tuple[Member, ...]  # one for each of that round's seats
    balances: tuple[int, ...]  # likewise, in cents
    live: frozenset[Action]  # what someone whose decision it is may do, and can stake
    in_play: bool
    counting_down: bool
    private: bool = False
    together: bool = False  # the pace of the next deal
    decisions: tuple[int, ...] = ()  # each seat's count of moves, while they play together
    deadlines: tuple[float, ...] = ()  # and its deadline
    stood: tuple[int, ...] = ()  # the seats of that round that ran out of time
    queue: tuple[Member, ...] = ()
    shuffled_early: bool = False  # before that round, by the rule against counting
    runs: tuple[tuple[int, int], ...] = ()  # each seat that won again, and its wins in a row
    bests: tuple[int, ...] = ()  # the seats that beat their member's biggest win
    name: str = ""  # in its key
    bank: Bank = WALLETS
    standings: tuple[Standing, ...] = ()  # of its members, with that bank
    tags: Mapping[int, str] = field(default_factory=dict)  # beside some names. The UI sets them
    notes: Mapping[int, Note] = field(default_factory=dict)  # by member, and likewise

    @property
    def takes_bets(self) -> bool:
        return not self.standings or not all(each.no_bets for each in self.standings)

    @property
    def settled(self) -> bool:
        """It shows a round that is over."""
        return self.round is not None and not self.in_play

    def player(self, user_id: int) -> PlayerView | None:
        return next((player for player in self.players if player.user_id == user_id), None)

    def status(self) -> Status | None:
        return self.bank.status(self.standings, self.tags, in_play=self.in_play)


def public_view(
    table: Table,
    wallets: Mapping[int, Wallet],
    may_stake: Callable[[Wallet], int] = lambda wallet: wallet.free,
    bank: Bank = WALLETS,
) -> TableView:
    """``may_stake`` gives the cents that a wallet can add, within any loss limit or break."""
    means = {user_id: may_stake(wallet) for user_id, wallet in wallets.items()}
    seen = view(table.play.round) if table.play else None
    members = table.play.members if table.play else ()
    undealt = {player.user_id: player.bet * CHIP for player in table.players}
    standings = tuple(each.standing for each in wallets.values() if each.standing)
    over = all(each.no_bets for each in standings)
    live = frozenset(
        action
        for member, seat in zip(members, seen.seats if seen else (), strict=True)
        for action, cost in seat.offers
        if cost <= means[member.user_id] + undealt.get(member.user_id, 0)
    )
    return TableView(
        settings=table.settings,
        round_id=table.round_id,
        commitment=commitment(table.secret),
        decision=table.decision,
        deadline=table.deadline,
        closed=table.closed,
        cards_dealt=len(table.shoe.dealt.split()),
        players=tuple(
            _as_shown(_player(table, p, wallets[p.user_id], means[p.user_id]), bank)
            for p in table.players
        ),
        round=seen,
        played_id=round_id(table.play.secret) if table.play else None,
        members=members,
        balances=tuple(wallets[member.user_id].balance for member in members),
        live=live,
        in_play=table.in_play is not None,
        counting_down=table.counting_down or (bank.must_play and not (table.in_play or over)),
        private=table.private_to is not None,
        together=table.together,
        decisions=table.decisions,
        deadlines=table.deadlines,
        stood=table.play.stood if table.play else (),
        queue=tuple(Member(player.user_id, player.name) for player in table.queue),
        shuffled_early=bool(table.play and table.play.shuffled_early),
        runs=table.play.runs if table.play else (),
        bests=table.play.bests if table.play else (),
        name=table.key.name,
        bank=bank,
        standings=standings,
    )


def _as_shown(player: PlayerView, bank: Bank) -> PlayerView:
    if bank.must_play:
        player = replace(player, sitting_out=False, timed_out=False)
    return replace(player, bet_cents=0, down_cents=0, can_bet=True) if bank.seals_bets else player


def _player(table: Table, player: Player, wallet: Wallet, means: int) -> PlayerView:
    bet = table.bet_of(player.user_id)
    allowed = table.settings.min_bet <= bet <= table.settings.max_bet
    return PlayerView(
        user_id=player.user_id,
        name=player.name,
        bet_cents=bet * CHIP,
        down_cents=player.bet * CHIP,
        can_bet=bool(player.bet) or (allowed and bet * CHIP <= means),
        ready=player.ready,
        sitting_out=player.sitting_out,
        balance_cents=wallet.balance,
        timed_out=player.timed_out,
        missed=player.missed or bool(player.returned),
        returned_cents=player.returned * CHIP,
    )
