"""A table that is open: its lock, its one timer, and the order decide, commit, adopt."""

import asyncio
from collections.abc import Callable, Collection, Mapping, Set
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec, Protocol, TypeVar

import structlog

from blackjack.actions import Action, Objection
from blackjack.view import RoundView, view
from bot.core.refusals import Refusal, Why
from bot.store.chips import ledger, limits
from bot.store.chips.wallets import Member, Wallet
from bot.store.db.database import StoreUnavailable
from bot.store.play import commit
from bot.tables import betting, clocks, dealing, records, seats, snapshot
from bot.tables.bank import brought_by, wallets_at
from bot.tables.context import TableContext
from bot.tables.draft import Draft
from bot.tables.state import Place, Table
from bot.tables.view import PlayerView, TableView, public_view

log = structlog.get_logger()
_P = ParamSpec("_P")
_T = TypeVar("_T")
_RETRY_SECONDS = 5
_RETRY_BUG_SECONDS = 60
_LONGEST_QUEUE = 64  # clicks that may wait for one table


class TableListener(Protocol):
    """Whoever keeps the tables, and is told what happens at each."""

    def table_changed(self, table: "LiveTable") -> None:
        """A change that no click will answer with, such as a timeout."""

    def chips_moved(self, guild_id: int, user_ids: set[int], at: "LiveTable") -> None: ...

    def members_changed(self, table: "LiveTable", before: Set[int], after: Set[int]) -> None:
        """Whose wallets the table shows."""

    def round_ended(self, guild_id: int) -> None: ...


class LiveTable:
    """An open table in memory. It changes only after the database has committed the change."""

    def __init__(
        self,
        context: TableContext,
        listener: TableListener,
        table: Table,
        shown_wallets: Mapping[int, Wallet],
        *,
        stored: bool,
    ) -> None:
        self._context = context
        self._listener = listener
        self._table = table
        self._wallets = shown_wallets
        self._wallets_stale = False
        self._view: TableView | None = None
        self.lock = asyncio.Lock()  # never held across a request to Discord
        self._timer: asyncio.TimerHandle | None = None
        self._clock_running = False
        self._visibility = clocks.TurnVisibility()
        self._outage = False  # the latest timeout could not be committed
        self._callers = 0
        self.stored = stored
        self.guild_id = table.guild_id
        self.id = table.key.id
        self.private_to = table.private_to
        self.overflow = table.overflow
        self.language = table.language
        self.felt = table.felt
        self.bank = context.banks(table.bank)

    @property
    def place(self) -> Place:
        return self._table.place

    @property
    def channel_id(self) -> int:
        return self._table.channel_id

    @property
    def closed(self) -> bool:
        return self._table.closed

    @property
    def in_play(self) -> bool:
        return self._table.in_play is not None

    @property
    def abandoned(self) -> bool:
        """Closed, or never opened and with nobody trying."""
        return self.closed or not (self.stored or self._callers)

    def view(self) -> TableView:
        """The newest committed state."""
        if self._view is None:
            guild = self._context.guild_settings.today(self.guild_id)
            may_stake = partial(limits.may_stake, guild)
            self._view = public_view(self._table, self._wallets, may_stake, self.bank)
        return self._view

    def own_view(self, user_id: int) -> tuple[RoundView, int]:
        """The round in play as this member may see it, and their seat in it."""
        play = self._table.in_play
        seat = play.seat_of(user_id) if play else None
        if play is None or seat is None:
            raise Refusal(Why.NOT_DEALT_IN)
        return view(play.round, viewer=seat), seat

    def own_bet(self, user_id: int) -> PlayerView | None:
        """A member's seat, with their bet even if the bank seals it."""
        return public_view(self._table, self._wallets).player(user_id)

    def objections(self, user_id: int) -> dict[Action, Objection]:
        """Why the rules forbid each move that they do, if it is this member's decision."""
        play = self._table.in_play
        seat = play.seat_of(user_id) if play else None
        if play is None or seat is None or seat not in play.round.waiting_for:
            return {}
        found = {action: play.round.objection(seat, action) for action in Action}
        return {action: objection for action, objection in found.items() if objection}

    def was_not_offered_insurance(self, user_id: int) -> bool:
        play = self._table.in_play
        return play is not None and play.seat_of(user_id) in play.notes.unasked

    def knows(self, user_id: int) -> bool:
        """Whether the table holds anything of this member's, such as a seat or a result."""
        return user_id in self._wallets

    def seats(self, user_id: int) -> bool:
        return self._table.player(user_id) is not None

    def holds_cards(self, user_id: int) -> bool:
        play = self._table.in_play
        return play is not None and play.seat_of(user_id) is not None

    def check_new_bet(self, places: Collection[int]) -> None:
        if self.bank.follows_channel:
            self._context.check_new_bet(self.guild_id, places, private=bool(self.private_to))

    async def do(
        self,
        member: Member,
        decide: Callable[Concatenate[Draft, Wallet, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _T:
        """Carry out a member's request, or raise and change nothing."""
        if self._callers >= _LONGEST_QUEUE:
            self.turned_away(member.user_id)
            raise Refusal(Why.TABLE_BUSY)
        self._callers += 1
        try:
            async with self.lock:
                if self.closed:
                    raise Refusal(Why.CLOSED)
                wallet = await self._wallet_of(member)
                known = self.stored and self.knows(member.user_id)
                async with nullcontext() if known else self._context.seating_lock:
                    draft = self.draft()
                    self._note_means(draft, wallet)
                    result = decide(draft, wallet, *args, **kwargs)
                    await self._commit(draft, member)
                return result
        except ledger.TooFewChips as short:
            # Another table took the chips between the decision and the commit.
            raise Refusal(Why.CANNOT_COVER_MOVE, cost=short.needed, have=short.free) from None
        except StoreUnavailable:
            self._visibility.owe_fresh_turn()
            raise
        finally:
            self._callers -= 1

    @property
    def shown(self) -> Set[int]:
        """The members whose wallets it shows."""
        return self._table.user_ids()

    def saw_chips_move(self) -> None:
        """Reread the wallets, because chips moved elsewhere and may change what is affordable."""
        if not self._wallets_stale:
            self._wallets_stale = True
            self._context.tasks.spawn(self._catch_up())

    async def move_to(self, place: Place) -> bool:
        """Note where the table is shown, and take on the settings there if it is between rounds.

        True if they differ. A private table moves, and a public one may learn its thread's parent.
        """
        async with self.lock:
            if self.closed or place == self.place:
                return False
            before, draft = self._table.settings, self.draft(place)
            betting.adopt_settings(draft)
            await self._commit(draft)
            return self._table.settings != before

    async def close(self) -> None:
        async with self.lock:
            if self.closed or not self.stored:
                return
            draft = self.draft()
            dealing.close(draft)
            await self._commit(draft)
        self.report_change()

    def report_change(self) -> None:
        """Have the table redrawn, after a change that no click will answer with."""
        self._listener.table_changed(self)

    def start_clock(self) -> None:
        """Start a restored table's clock, once it is redrawn or clicked."""
        if self.stored and not self._clock_running:
            self._restart_clocks()
            self.unseen()
            self._arm()

    def stop_clock(self) -> None:
        if self._timer:
            self._timer.cancel()

    def unseen(self) -> None:
        """Note that players cannot see or click the table as it is now, so that its turn waits."""
        self._visibility.lose(self._context.now())

    def seen(self, shown: TableView) -> None:
        """Note that this view has reached the channel, and that clicks can reach us."""
        self.start_clock()  # a deadline from before a restart must not count
        if _turn(shown) == _turn(self.view()):
            now, table = self._context.now(), self._table
            # Together, a move just before another seat's deadline must not give that seat longer.
            late = self._visibility.regain(now, None if table.deadlines else table.deadline)
            if late and shown.in_play:
                self._visibility.owe_fresh_turn()
            if shown.in_play and (late or (table.deadlines and now >= table.deadline)):
                self._context.tasks.spawn(self._time_out(self._due()))

    def turned_away(self, user_id: int) -> None:
        """Note a click that we were too busy for, so that it does not cost the player's turn."""
        if self.seats(user_id) or self.holds_cards(user_id):
            self._visibility.owe_fresh_turn()

    def draft(self, place: Place | None = None) -> Draft:
        """Begin a change. From here until ``adopt``, the caller holds the lock."""
        self.start_clock()
        table = replace(self._table, **place._asdict()) if place else self._table
        settings = table.settings
        if self.bank.follows_channel:
            private = bool(self.private_to)
            settings = self._context.settings_for(self.guild_id, table.place, private=private)
        draft = Draft(table, self._context.now(), settings, self.bank)
        for wallet in self._wallets.values():
            self._note_means(draft, wallet)
        return draft

    def prepare(self, draft: Draft, member: Member | None = None) -> commit.Change:
        """What the database must commit for a draft."""
        seats.serve_queue(draft)
        extra_time = self._context.given_extra_time(draft.table)
        table = draft.table = clocks.wind(
            self._table, draft.table, draft.now, extra_time, must_play=self.bank.must_play
        )
        return commit.Change(
            guild=self._context.guild_settings.today(self.guild_id),
            table_id=self.id,
            snapshot=None if table.closed else snapshot.dump(table),
            void_record=records.if_voided(table.in_play) if table.in_play else None,
            member=member,
            betting=draft.betting,
            movements=tuple(draft.movements),
            results=tuple(draft.results),
            expected_gains=draft.expected_gains,
            ended=draft.ended,
            shown=table.user_ids(),
            dealt=draft.dealt,
            shown_in=None if table.private_to else table.channel_id,
            bank=table.bank,
            batch=self.bank.batch,
        )

    def adopt(self, draft: Draft, shown_wallets: Mapping[int, Wallet]) -> None:
        """Take on a draft that has been committed."""
        table, due, was_in_play = draft.table, self._due(), self.in_play
        if table.in_play and clocks.wait(table) != due[0]:
            if self._table.deadlines:
                self._visibility.another_move(draft.now, self._context.now())
            else:
                self._visibility.next_turn(draft.now, self._context.now(), first=not was_in_play)
        if (shown := self.shown) != table.user_ids():
            self._listener.members_changed(self, shown, table.user_ids())
        self._table, self._wallets, self._view, self.stored = table, shown_wallets, None, True
        if self._outage:
            self._outage = False
            if clocks.wait(table) == due[0] or table.deadlines:
                self._visibility.owe_fresh_turn()
        movers = {movement.user_id for movement in draft.movements} | set(draft.expected_gains)
        if movers:
            self._listener.chips_moved(self.guild_id, movers, self)
        if draft.ended:
            self._listener.round_ended(self.guild_id)
        if table.closed:
            self.stop_clock()
        elif due != self._due():
            self._arm()

    def _restart_clocks(self) -> None:
        extra_time = self._context.given_extra_time(self._table)
        self._table, self._view = clocks.restart(self._table, self._context.now(), extra_time), None

    def _note_means(self, draft: Draft, wallet: Wallet) -> None:
        draft.free[wallet.user_id], draft.forms[wallet.user_id] = wallet.free, wallet.form
        if wallet.standing and wallet.standing.no_bets:
            draft.finished.add(wallet.user_id)
        guild = self._context.guild_settings.today(self.guild_id)
        if (room := limits.room_to_stake(guild, wallet)) is not None:
            draft.room[wallet.user_id] = room
        used = wallet.limits.used if wallet.limits else None
        draft.room_to_gain[wallet.user_id] = limits.room_to_gain(guild, used)

    async def _commit(self, draft: Draft, member: Member | None = None) -> None:
        change = self.prepare(draft, member)
        self.adopt(draft, await self._context.database.write_together(commit.commit_each, change))

    async def _wallet_of(self, member: Member) -> Wallet:
        """A member's wallet, from memory if the table shows them. The commit checks it again."""
        await self._reread_wallets()
        if wallet := self._wallets.get(member.user_id):
            return wallet if wallet.name == member.name else wallet._replace(name=member.name)
        guild = self._context.guild_settings.today(self.guild_id)
        return await self._context.database.read(brought_by, self.bank, guild, member)

    async def _reread_wallets(self) -> None:
        if self._wallets_stale:
            self._wallets_stale = False
            try:
                shown = self._table.user_ids()
                self._wallets = await self._context.database.read(
                    wallets_at, self.bank, self.guild_id, shown
                )
            except BaseException:
                self._wallets_stale = True
                raise
            self._view = None

    async def _catch_up(self) -> None:
        async with self.lock:
            if self.closed:
                return
            try:
                await self._reread_wallets()
            except StoreUnavailable:
                self._context.tasks.later(_RETRY_SECONDS, self._catch_up)
        if self.stored:
            self.report_change()

    def _due(self) -> tuple[object, float]:
        """The current wait and its deadline. A timer for any other one does nothing."""
        return clocks.wait(self._table), self._table.deadline

    def _arm(self, delay: float | None = None) -> None:
        self.stop_clock()
        self._clock_running = True
        if delay is None:
            delay = self._table.deadline - self._context.now()
        self._timer = self._context.tasks.later(delay, partial(self._time_out, self._due()))

    async def _time_out(self, due: tuple[object, float]) -> None:
        async with self.lock:
            if self.closed or due != self._due():
                return
            now = self._context.now()
            if self.in_play and (wait := self._visibility.patience(now)):
                self._arm(wait)
                return
            try:
                await self._expire()
            except StoreUnavailable as error:
                log.warning("A timeout is waiting for the database", error=str(error))
                self._outage = True
                self._arm(_RETRY_SECONDS)
                return
            except Refusal:
                # Another table has just used up a player's room to gain. Read it again.
                self.saw_chips_move()
                self._arm(_RETRY_SECONDS)
                return
            except Exception:
                log.exception("A timeout could not be applied", channel=self.channel_id)
                self._arm(_RETRY_BUG_SECONDS)
                return
        self.report_change()

    async def _expire(self) -> None:
        if self.in_play and self._outage:
            # Nobody could move meanwhile, so the turn starts again once a commit goes through.
            await self._commit(self.draft())
        if self.in_play and self._visibility.take_fresh_turn():
            self._restart_clocks()
            self._arm()
        else:
            draft = self.draft()
            dealing.time_out(draft)
            await self._commit(draft)


def _turn(shown: TableView) -> tuple[object, ...]:
    phase = shown.round.phase if shown.round and shown.in_play else None
    return shown.round_id, phase, shown.decision
