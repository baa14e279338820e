"""Feeds one job's due timers to its runs, oldest first, a page at a time.

A pass reads each due row once, and holds only a few pages in memory. A timer that its run leaves
due needs no record: it lies behind the cursor, where the next pass finds it.
"""

import asyncio
import math
from collections.abc import Callable

from bot.core.tasks import Tasks
from bot.store.db import timers
from bot.store.db.database import Database, StoreUnavailable
from bot.store.db.timers import Timer

AT_ONCE = 4  # runs of one job, so that many guilds due together do not crowd out clicks
PAGE = 100
PATIENCE_SECONDS = 2  # after which a guild's later timers no longer wait for a run, or a backlog
_MOST_QUEUED = 3 * PAGE
_LONGEST_SLEEP = 86_400  # the wall clock drifts from the event loop's
_READ_AGAIN_SECONDS = 30


class Backlog:
    """One job's due timers. ``start`` is given each with a slot, which its run must release.

    ``stalled`` is called when the timers that are still waiting should no longer be waited for.
    """

    def __init__(
        self,
        job: str,
        database: Database,
        tasks: Tasks,
        now: Callable[[], float],
        start: Callable[[Timer], None],
        stalled: Callable[[], None],
    ) -> None:
        self._job = job
        self._database = database
        self._tasks = tasks
        self._now = now
        self._start = start
        self._stalled = stalled
        self.slots = asyncio.Semaphore(AT_ONCE)
        self._queue: dict[Timer, None] = {}  # an ordered set
        self._cursor: Timer | None = None  # the last that this pass has read
        self._more = self._another_pass = self._retrying = False
        self._feeding = self._reading = self._crowded = False
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = math.inf

    def offer(self, timer: Timer) -> None:
        """Take note of a timer that has been committed, which the cursor may have passed."""
        is_due = timer.due <= self._now()
        if self._has_passed(timer) or (is_due and self._reading):
            if is_due and len(self._queue) < _MOST_QUEUED:
                self._queue[timer] = None
            else:
                self._another_pass = True
            self._begin_feeding()
        elif is_due:
            self._read_on()
        else:
            self._wake_at(timer.due)

    def start_over(self) -> None:
        """Go through all that is due, once the pass under way has ended."""
        self._another_pass, self._alarm_at = True, math.inf
        self._begin_feeding()

    def retry_in(self, seconds: float) -> None:
        """Start over within this time, for a timer that has been left due."""

        async def retry() -> None:
            self._retrying = False
            self.start_over()

        if not self._retrying:
            self._retrying = True
            self._tasks.later(seconds, retry)

    def starts_soon(self, timer: Timer) -> bool:
        """Whether a due timer has yet to be tried, and is not held up behind a crowd."""
        if not self._feeding and not self._has_passed(timer):
            self._read_on()  # its alarm is about to ring
        untried = timer in self._queue or not self._has_passed(timer)
        return untried and self._feeding and not self._crowded

    def _has_passed(self, timer: Timer) -> bool:
        # Keys are left out, since a database may not sort text as Python does.
        last = self._cursor
        return last is not None and (timer.due, timer.guild_id) <= (last.due, last.guild_id)

    def _read_on(self) -> None:
        self._more = True
        self._begin_feeding()

    def _begin_feeding(self) -> None:
        if not self._feeding and not self._tasks.stopping:
            self._feeding = True
            self._tasks.spawn(self._feed())

    async def _feed(self) -> None:
        patience = None
        try:
            while not self._tasks.stopping and (timer := await self._next()):
                if self.slots.locked() and patience is None:
                    patience = self._tasks.later(PATIENCE_SECONDS, self._note_crowd)
                await self.slots.acquire()
                del self._queue[timer]
                self._start(timer)
        except StoreUnavailable:
            self._wake_at(self._now() + _READ_AGAIN_SECONDS)
        finally:
            if patience:
                patience.cancel()
            self._feeding = self._crowded = False
            self._stalled()

    async def _next(self) -> Timer | None:
        while len(self._queue) < PAGE and (self._more or self._another_pass):
            if not self._more:
                self._cursor, self._another_pass = None, False
            await self._read_page()
        return next(iter(self._queue), None)

    async def _read_page(self) -> None:
        database, self._more, self._reading = self._database, False, True
        try:
            page, following = await database.read(
                timers.page, database.shards, self._job, self._now(), self._cursor, PAGE
            )
        finally:
            self._reading = False
        self._queue |= dict.fromkeys(page)
        self._cursor = page[-1] if page else self._cursor
        self._more |= len(page) == PAGE
        if following is not None:
            self._wake_at(following)

    async def _note_crowd(self) -> None:
        self._crowded = self._feeding
        self._stalled()

    def _wake_at(self, when: float) -> None:
        now = self._now()
        when = min(when, now + _LONGEST_SLEEP)
        if when < self._alarm_at:
            if self._alarm:
                self._alarm.cancel()
            self._alarm, self._alarm_at = self._tasks.later(max(0, when - now), self._ring), when

    async def _ring(self) -> None:
        self._alarm, self._alarm_at = None, math.inf
        self._read_on()
