"""The timer service: runs each stored timer's job when it is due.

A deadline is a row, so it survives a restart. A job ends its run with ``finish``, in the same
transaction as its effect, so that effect happens once. Until then the run stays due, and one that
fails is tried again.

A guild's timers run one at a time, in the order that they were due. One that is slow or must be
tried again lets the later ones go ahead, unless both move chips: a reset that was due first must
never wipe a prize that was due after it.
"""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial

import structlog

from bot.core.tasks import Tasks
from bot.jobs.clock import Clock
from bot.store.db import timers
from bot.store.db.database import Connection, Database, StoreUnavailable
from bot.store.db.timers import Timer

log = structlog.get_logger()
Handler = Callable[[Timer], Awaitable[object]]

_HOUR = 3_600
_LONGEST_SLEEP = 24 * _HOUR  # the wall clock drifts from the event loop's. A jump wakes it at once
_READ_AGAIN_SECONDS = 30
_AT_ONCE = 4  # runs of one job, so that many guilds due together do not crowd out clicks
PATIENCE_SECONDS = 2  # after which a guild's next timer no longer waits for a run


@dataclass(slots=True)
class _Job:
    handler: Handler
    retry_seconds: float
    moves_chips: Callable[[Timer], bool]
    slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_AT_ONCE))


class TimerService:
    """Runs the timers of the guilds that this process serves, and the process's own."""

    def __init__(
        self,
        database: Database,
        tasks: Tasks,
        now: Callable[[], float],
        running_time: Callable[[], float] = lambda: time.monotonic(),  # SimCord replaces it
    ) -> None:
        self.database = database
        self.tasks = tasks
        self.now = now
        self.clock = Clock(database, tasks, now, running_time, self._clock_stepped)
        self._jobs: dict[str, _Job] = {}
        self._taken: set[Timer] = set()  # running, or waiting to be tried again
        self._read_again: dict[int, bool] = {}  # for each guild whose timers are being run
        self._looking = asyncio.Lock()
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = math.inf

    def handle(
        self,
        job: str,
        handler: Handler,
        *,
        retry_seconds: float = _HOUR,
        moves_chips: Callable[[Timer], bool] = lambda _: False,
    ) -> None:
        """Run this job's timers from now on. Until it has a handler, they stay waiting."""
        self._jobs[job] = _Job(handler, retry_seconds, moves_chips)
        self.wake()

    async def repeat(self, job: str, handler: Handler, *, every: int, wait_seconds: float) -> None:
        """Handle a job that each process runs for itself, such as pruning its own shards."""
        shards = self.database.shards
        await self.database.write(timers.keep_for_process, shards, job, int(self.now()), every)

        async def begin() -> None:
            self.handle(job, handler)

        self.tasks.later(wait_seconds, begin)

    def wake(self) -> None:
        """Read the timers again. Call it after a commit that has scheduled one."""
        if not self.tasks.stopping:
            self.tasks.spawn(self._look())

    async def finish(
        self,
        timer: Timer,
        effect: Callable[[Connection], object] = lambda _: None,
        *,
        again_at: float | None = None,
    ) -> bool:
        """End a run and commit its effect. False, with no effect, if the run had already ended."""
        following = timers.next_run(timer, self.now()) if again_at is None else math.ceil(again_at)

        def commit(connection: Connection) -> bool:
            if pending := timers.finish(connection, timer, following):
                effect(connection)
            return pending

        finished = await self.database.write(commit)
        if following is not None:
            self._wake_at(following)
        return finished

    async def _look(self) -> None:
        async with self._looking:
            now = self.now()
            try:
                guild_ids, following = await self.database.read(
                    timers.waiting, self.database.shards, list(self._jobs), now
                )
            except StoreUnavailable:
                self._wake_at(now + _READ_AGAIN_SECONDS)
                return
            for guild_id in guild_ids:
                self._begin(guild_id)
            if following is not None:
                self._wake_at(following)

    def _begin(self, guild_id: int) -> None:
        if guild_id not in self._read_again and not self.tasks.stopping:
            self.tasks.spawn(self._run_in_order(guild_id))
        self._read_again[guild_id] = True

    async def _run_in_order(self, guild_id: int) -> None:
        database = self.database
        try:
            while self._read_again[guild_id] and not self.tasks.stopping:
                self._read_again[guild_id] = False
                due = await database.read(
                    timers.due, database.shards, list(self._jobs), guild_id, self.now()
                )
                if timer := self._first_free(due):
                    self._taken.add(timer)
                    self._read_again[guild_id] = True
                    ended = asyncio.Event()
                    self.tasks.spawn(self._run(timer, ended))
                    patience = self.tasks.later(PATIENCE_SECONDS, partial(_set, ended))
                    await ended.wait()
                    patience.cancel()
        except StoreUnavailable:
            self._wake_at(self.now() + _READ_AGAIN_SECONDS)
        finally:
            del self._read_again[guild_id]

    def _first_free(self, due: list[Timer]) -> Timer | None:
        chips_wait = False
        for timer in due:
            moves_chips = self._jobs[timer.job].moves_chips(timer)
            if timer not in self._taken and not (moves_chips and chips_wait):
                return timer
            chips_wait |= moves_chips
        return None

    async def _run(self, timer: Timer, ended: asyncio.Event) -> None:
        job, done = self._jobs[timer.job], False
        try:
            async with job.slots:
                # It may have been cancelled or finished since it was read.
                if not self.tasks.stopping and await self._is_pending(timer):
                    await job.handler(timer)
            done = self.tasks.stopping or not await self._is_pending(timer)
        except StoreUnavailable as error:
            log.warning("A job is waiting for the database", job=timer.job, error=str(error))
        except Exception:
            log.exception("A job failed, and will be tried again", job=timer.job)
        finally:
            ended.set()
        if done:
            await self._release(timer)
        else:
            self.tasks.later(job.retry_seconds, partial(self._release, timer))

    async def _release(self, timer: Timer) -> None:
        self._taken.discard(timer)
        self._begin(timer.guild_id)

    async def _is_pending(self, timer: Timer) -> bool:
        return await self.database.read(timers.is_pending, timer)

    def _wake_at(self, when: float) -> None:
        now = self.now()
        when = min(when, now + _LONGEST_SLEEP)
        if when < self._alarm_at:
            if self._alarm:
                self._alarm.cancel()
            self._alarm, self._alarm_at = self.tasks.later(max(0, when - now), self._ring), when

    def _clock_stepped(self) -> None:
        self._alarm_at = math.inf  # the alarm was set by the time before the step
        self.wake()

    async def _ring(self) -> None:
        self._alarm, self._alarm_at = None, math.inf
        await self._look()


async def _set(event: asyncio.Event) -> None:
    event.set()
