"""Keeps a table's one message on its newest committed state, with one request in flight."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import structlog

from bot.store.db.database import StoreUnavailable
from bot.store.play.tables import MessageRef
from bot.tables.live import LiveTable
from bot.tables.view import TableView
from bot.ui.interactions import discord_errors
from bot.ui.interactions.discord_errors import DISCORD_ERRORS, code_of, describe
from bot.ui.interactions.reply import Reply
from bot.ui.publishing.context import PublishContext
from bot.ui.publishing.delivery import Delivery
from bot.ui.publishing.in_flight import InFlight
from bot.ui.publishing.message import TableMessage
from bot.ui.publishing.rate_limit import Lane
from bot.ui.table.looks import TableLook

log = structlog.get_logger()

# How many messages below the table make /blackjack move it, and make it move by itself.
SCROLLED_AWAY = 3
BURIED = 8
# The least time between two moves in a round: for a new decision, and for the same one. Discord
# allows a channel about a request a second, and a move takes two.
MOVE_SECONDS, MOVE_AGAIN_SECONDS = 6, 30

RETRY_SECONDS = (2, 6, 15, 30, 60, 60, 60, 60)  # together, about as long as an unseen turn waits
MOST_FAILURES = 16  # in a row. After these, only a player or a change tries again
_CONFIRM_SECONDS = 10
_DOUBLE_CLICK_SECONDS = 2
_NEEDS_NEW_MESSAGE = (
    discord_errors.MESSAGE_GONE,
    discord_errors.TOO_OLD_TO_EDIT,
    discord_errors.THREAD_ARCHIVED,
)


class Publisher:
    """Sends one table's changes to Discord, and recovers from whatever happens to its message."""

    def __init__(
        self,
        context: PublishContext,
        table: LiveTable,
        look: TableLook,
        message: MessageRef,
    ) -> None:
        self.table = table
        self._delivery = Delivery()
        self.message = TableMessage(context, table, look, self._delivery, message)
        self._context = context
        self.look = look
        self._lock = asyncio.Lock()  # held by the request in flight
        self._queued = False  # a catch-up is waiting for the lock
        self._shown: TableView | None = None
        self._shown_at = 0.0
        self._moved_for: tuple[object, ...] | None = None
        self._moved_at = 0.0
        self._brought_back_for: tuple[str, int] | None = None
        self._redraw = False  # send it again, even if the request in flight shows the same
        self._rationed: int | None = None  # a message whose edits are being held back
        self._timer: asyncio.TimerHandle | None = None

    @property
    def open_round_shown(self) -> str | None:
        """The round whose commitment has reached the channel, if it is still taking bets."""
        shown = self._shown
        return shown.round_id if shown and not shown.in_play else None

    async def answer(self, reply: Reply) -> None:
        """Answer a click with the update itself if possible: one request."""
        self.look.saw(reply.interaction)
        clicked = reply.interaction.message.id if reply.interaction.message else 0
        if clicked == self.message.id and not self._lock.locked() and not self._should_move():
            async with InFlight(self._lock, self._overdue) as request:
                view = self._to_send()
                try:
                    await self.look.send(view, reply.update)
                    self._landed(view, clicked, request)
                except DISCORD_ERRORS as error:
                    log.warning("A click's update failed", error=describe(error))
                    self._doubt(error)
        await reply.acknowledge()
        if reply.holds_message and clicked == self.message.id:
            self.message.token = reply.interaction
        self.refresh()

    async def summon(self, reply: Reply, scrolled_away: int = SCROLLED_AWAY) -> None:
        """Bring the table to the bottom, as the command's answer, unless it is in sight."""

        def out_of_sight() -> bool:
            return self.message.id is None or self.message.below >= scrolled_away

        self.look.saw(reply.interaction)
        if out_of_sight():
            async with InFlight(self._lock, self._overdue) as request:
                if out_of_sight():  # someone else's command may just have brought it
                    await self._post(self._to_send(), request, reply)

    def refresh(self) -> None:
        """Catch up in the background, if there is anything new to show."""
        if self.message.has_token:
            self.go()
        elif self._behind():
            self._context.backlog.add(self, Lane.QUIET if self.table.closed else Lane.LIVE)

    def go(self) -> bool:
        """Catch up without waiting in the backlog."""
        tasks = self._context.table_context.tasks
        if not self._behind() or (tasks.stopping and not self.message.has_token):
            return False
        self._queued = True
        tasks.spawn(self._catch_up())
        return True

    def redraw(self) -> None:
        self._redraw = True
        self.refresh()

    def wake(self) -> None:
        """Try again, because a permission or a connection that was missing may be back."""
        self._report_seen()
        # A request in flight may be on its way back with a refusal.
        if (
            self._delivery.failures or self._lock.locked()
        ) and self._delivery.failures < MOST_FAILURES:
            self.refresh()

    def saw_stale_click(self) -> None:
        """Redraw, since Discord shows an older state than we believed, unless it was a double."""
        if self._context.table_context.now() - self._shown_at > _DOUBLE_CLICK_SECONDS:
            self.redraw()

    def saw_message(self, message_id: int) -> None:
        if self.message.id is not None and message_id > self.message.id:
            self.message.below += 1
            if self._should_move():
                self.refresh()

    def saw_deletion(self, message_ids: set[int]) -> None:
        if self.message.saw_deletion(message_ids):
            self.message.forget()
            self.bring_back()

    def saw_restart(self, last_message_id: int | None) -> None:
        if last_message_id and self.message.id and last_message_id > self.message.id:
            self.message.below = max(self.message.below, SCROLLED_AWAY)  # too late to count
        if not (self._shown_at or self._delivery.failures):  # else a click has come first
            self._context.backlog.add(
                self, Lane.RESUMED_ROUND if self.table.in_play else Lane.QUIET
            )

    def bring_back(self) -> None:
        """Post a deleted or archived table again. Between rounds it waits until it has news."""
        self.table.unseen()
        view = self.table.view()
        wait = (view.round_id, view.decision)
        # Once for each decision, or a bot that deletes our messages would keep us posting.
        if (view.in_play or view.counting_down) and wait != self._brought_back_for:
            self._brought_back_for = wait
            self.redraw()

    async def saw_channel_go(self) -> None:
        self.message.forget()
        try:
            await self.table.close()
        except StoreUnavailable as error:
            log.warning("A table without a channel is not closed yet", error=str(error))
            self._shown = None
            self._retry()

    def _behind(self) -> bool:
        if self._queued:
            return False
        if self.message.cut_short:
            return True
        # What is in flight may differ from both what is shown and what is newest.
        return self._lock.locked() or not self._shows(self.table.view()) or self._should_move()

    def _shows(self, view: TableView) -> bool:
        return not self._redraw and (view is self._shown or view == self._shown)

    def _to_send(self) -> TableView:
        """The state that a request is to show. Call it as the request begins."""
        self.table.start_clock()
        if self._redraw:
            self._redraw, self._shown = False, None
        return self.table.view()

    def _should_move(self) -> bool:
        """Whether to post it lower down. Between two rounds once, so an idle one stays buried."""
        if self.message.below < BURIED or self.message.id is None:
            return False
        view = self.table.view()
        if view.in_play:
            waited = abs(self._context.table_context.now() - self._moved_at)
            return waited >= (
                MOVE_AGAIN_SECONDS if self._moved_for == _wait(view) else MOVE_SECONDS
            )
        return not view.closed and self._moved_for != _wait(view)

    async def _catch_up(self) -> None:
        request = InFlight(self._lock, self._overdue)
        try:
            async with request:
                self._queued = False
                await self._publish(self._to_send(), request)
        except DISCORD_ERRORS as error:
            await self._recover(error, request)

    async def _publish(self, view: TableView, request: InFlight) -> None:
        if await self.message.finish_post(view):
            self._shown = None  # it shows whatever it was posted with
        if self._should_move():
            self._moved_for, self._moved_at = _wait(view), self._context.table_context.now()
            with suppress(*DISCORD_ERRORS):  # it can still be edited where it is
                await self._post(view, request)
        if self._shows(view) or request.overdue:
            return
        message_id = self.message.id
        if message_id is not None and (message_id != self._rationed or view.closed):
            try:
                await self.look.send(view, partial(self.message.edit, message_id, request))
                self._landed(view, message_id, request)
                return
            except DISCORD_ERRORS as error:
                if request.overdue or code_of(error) not in _NEEDS_NEW_MESSAGE:
                    raise
                self.table.unseen()
                if code_of(error) == discord_errors.MESSAGE_GONE:
                    self.message.forget()
        if not view.closed:
            self._rationed = None  # if the post fails, the old message is better than none
            await self._post(view, request)

    async def _post(self, view: TableView, request: InFlight, reply: Reply | None = None) -> None:
        posted = await self.message.post(view, reply)
        if posted == self.message.id:
            self._landed(view, posted, request)
            await self.message.store()
        elif self.message.id is None:  # deleted before we had its id
            self._shown = view
            self.bring_back()

    def _landed(self, view: TableView, message_id: int, request: InFlight) -> None:
        message = self.message
        if message_id != message.id:  # deleted or replaced meanwhile
            if message.id is not None:
                message.retire(message_id)
            return
        self._shown, self._shown_at = view, self._context.table_context.now()
        self._report_seen()
        for tell in self._context.on_shown:
            tell(self.table, view)
        if request.overdue and view != self.table.view():
            self._delivery.in_doubt = True
            self.refresh()
        elif self._delivery.in_doubt:
            if self._delivery.failures < MOST_FAILURES:
                self._later(_CONFIRM_SECONDS, self.redraw)
            self._delivery.landed()
        elif not request.overdue:
            self._delivery.landed()

    def _doubt(self, error: Exception) -> None:
        if discord_errors.may_yet_land(error):
            self._shown = None
            self._delivery.in_doubt = True

    def _report_seen(self) -> None:
        if self._shown is not None and self.message.id and self._context.hears(self.table.guild_id):
            self.table.seen(self._shown)

    def _overdue(self) -> None:
        log.warning("Discord is slow to take a table's update", channel=self.table.channel_id)
        self.message.token = None  # discord.py sends a token's requests one by one
        if self.message.old:  # discord.py sits out the limit on old messages without telling us
            self._rationed = self.message.id
        self._retry()

    async def _recover(self, error: Exception, request: InFlight) -> None:
        say = log.error if code_of(error) == discord_errors.INVALID_REQUEST else log.warning
        say("A table was not redrawn", channel=self.table.channel_id, error=describe(error))
        self._doubt(error)
        if code_of(error) in discord_errors.PLACE_GONE:
            await self.saw_channel_go()
        elif discord_errors.may_pass(error) or request.overdue:
            self._retry()
        else:
            self._delivery.failures += 1

    def _retry(self) -> None:
        if self._delivery.failures < len(RETRY_SECONDS):
            self._later(RETRY_SECONDS[self._delivery.failures], self.refresh)
        self._delivery.failures += 1

    def _later(self, seconds: float, work: Callable[[], None]) -> None:
        async def start() -> None:
            work()

        if self._timer:
            self._timer.cancel()
        self._timer = self._context.table_context.tasks.later(seconds, start)


def _wait(view: TableView) -> tuple[object, ...]:
    return view.round_id, view.in_play, view.decision
