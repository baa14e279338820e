"""The timer service: runs each stored timer's job when it is due.

A deadline is a row, so it survives a restart, and committing it is all that a feature does. A job
ends its run with ``finish``, in the same transaction as its effect, so that effect happens once.
Until then the run stays due, and one that fails is tried again.

A guild's timers run one at a time, in the order that they were due. One that is slow or must be
tried again lets the later ones go ahead, unless both move chips: a reset that was due first must
never wipe a prize that was due after it.
"""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from functools import partial

import structlog

from bot.core.tasks import Tasks
from bot.jobs.backlog import PATIENCE_SECONDS, Backlog
from bot.jobs.clock import Clock
from bot.store.db import timers
from bot.store.db.database import Connection, Database, StoreUnavailable
from bot.store.db.timers import Timer

log = structlog.get_logger()
Handler = Callable[[Timer], Awaitable[object]]

_HOUR = 3_600


@dataclass(frozen=True, slots=True)
class _Job:
    handler: Handler
    retry_seconds: float
    moves_chips: Callable[[Timer], bool]
    # Its runs start here, so that they inherit no language or currency from a member's click.
    context: Context = field(default_factory=copy_context)


@dataclass(slots=True)
class _Run:
    """A timer that holds one of its job's slots."""

    waiting: bool = False  # for its turn in its guild
    started: bool = False
    slow: bool = False
    set_again: bool = False  # the same timer has been committed anew since it was last read
    look_again: asyncio.Event = field(default_factory=asyncio.Event)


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
        self.clock = Clock(database, tasks, now, running_time, self._clock_changed)
        self._jobs: dict[str, _Job] = {}
        self._backlogs: dict[str, Backlog] = {}
        self._runs: dict[Timer, _Run] = {}
        database.on_timer(self._offer)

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
        if job not in self._backlogs:
            self._backlogs[job] = Backlog(
                job, self.database, self.tasks, self.now, self._start, self._look_again
            )
        self._backlogs[job].start_over()

    async def repeat(
        self, job: str, work: Callable[[], Awaitable[float]], first_seconds: float
    ) -> None:
        """Keep running a job of this process's own, which returns the seconds until its next run.

        It has no row and goes by the running time, so a false date cannot put it off.
        """

        async def run() -> None:
            seconds: float = _HOUR
            with _logging_failure(job):
                seconds = await work()
            self.tasks.later(seconds, run)

        await self.clock.watch()
        self.tasks.later(first_seconds, run)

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

        return await self.database.write(commit)

    def _offer(self, timer: Timer) -> None:
        if run := self._runs.get(timer):
            run.set_again = True
        elif job := self._jobs.get(timer.job):
            job.context.copy().run(self._backlogs[timer.job].offer, timer)

    def _start(self, timer: Timer) -> None:
        if timer in self._runs:  # since an earlier pass
            self._backlogs[timer.job].slots.release()
        else:
            self._runs[timer] = _Run()
            self.tasks.spawn(self._run(timer))

    async def _run(self, timer: Timer) -> None:
        backlog, left = self._backlogs[timer.job], [timer]
        try:
            with _logging_failure(timer.job):
                left = await self._run_in_turn(timer)
        finally:
            run = self._runs.pop(timer)
            backlog.slots.release()
            self._look_again(timer.guild_id)
        if timer in left:
            backlog.retry_in(self._jobs[timer.job].retry_seconds)
        elif run.set_again:
            backlog.offer(timer)
        elif self._moves_chips(timer):
            for held_back in filter(self._moves_chips, left):
                self._offer(held_back)

    async def _run_in_turn(self, timer: Timer) -> list[Timer]:
        """Run a timer if it may go, once its turn has come. Gives its guild's that are left due."""
        run = self._runs[timer]
        while True:
            run.look_again.clear()
            due = await self._due_with(timer)
            if self.tasks.stopping or timer not in due or timer.due > self.now():
                return due
            earlier = due[: due.index(timer)]
            if not (run.look_again.is_set() or self._must_wait(timer, earlier)):
                break
            run.waiting = True
            await run.look_again.wait()
            run.waiting = False
        if self._moves_chips(timer) and any(map(self._moves_chips, earlier)):
            return due
        run.started = True
        patience = self.tasks.later(PATIENCE_SECONDS, partial(self._note_slow, timer, run))
        try:
            await self._jobs[timer.job].handler(timer)
        finally:
            patience.cancel()
        return [] if self.tasks.stopping else await self._due_with(timer)

    async def _due_with(self, timer: Timer) -> list[Timer]:
        self._runs[timer].set_again = False
        now = max(self.now(), timer.due)  # the clock may have stepped back since it was read
        return await self.database.read(
            timers.due, self.database.shards, list(self._jobs), timer.guild_id, now
        )

    def _must_wait(self, timer: Timer, earlier: list[Timer]) -> bool:
        return any(
            other.guild_id == timer.guild_id and not run.slow and (run.started or other in earlier)
            for other, run in self._runs.items()
        ) or any(
            self._backlogs[each.job].starts_soon(each) for each in earlier if each not in self._runs
        )

    def _moves_chips(self, timer: Timer) -> bool:
        return self._jobs[timer.job].moves_chips(timer)

    async def _note_slow(self, timer: Timer, run: _Run) -> None:
        run.slow = True
        self._look_again(timer.guild_id)

    def _look_again(self, guild_id: int | None = None) -> None:
        """Have one guild's runs, or all that are waiting, see whether their turn has come."""
        for timer, run in self._runs.items():
            if timer.guild_id == guild_id or (guild_id is None and run.waiting):
                run.look_again.set()

    def _clock_changed(self) -> None:
        for backlog in self._backlogs.values():
            backlog.start_over()


@contextmanager
def _logging_failure(job: str) -> Iterator[None]:
    try:
        yield
    except StoreUnavailable as error:
        log.warning("A job is waiting for the database", job=job, error=str(error))
    except Exception:
        log.exception("A job failed, and will be tried again", job=job)
