"""An event loop with a virtual clock, and with no threads: their jobs run when it is told to."""

import asyncio
import selectors
from collections.abc import Callable
from dataclasses import dataclass

WRITER = object()  # stands for the executor of the jobs that write


class Clock:
    """Steps are multiples of a quarter second, so no sum of times is rounded."""

    def __init__(self):
        self.elapsed = 0.0

    def now(self):
        return 1_800_000_000 + self.elapsed


@dataclass(eq=False)
class _Job:
    executor: object
    call: Callable
    future: asyncio.Future
    ran: bool = False
    result: object = None
    error: Exception | None = None


class _NeverWaits(selectors.SelectSelector):
    """The loop asks to wait for as long as it has nothing to do."""

    def __init__(self, on_wait):
        super().__init__()
        self._on_wait = on_wait

    def select(self, timeout=None):
        self._on_wait(timeout)
        return []


class Loop(asyncio.SelectorEventLoop):
    def __init__(self, clock, chance):
        super().__init__(_NeverWaits(self._on_wait))
        self.clock, self._chance = clock, chance
        self.jobs = []
        self._turns, self._idle_for = 0, None

    def time(self):
        return self.clock.elapsed

    def run_in_executor(self, executor, func, *args):
        job = _Job(executor, lambda: func(*args), self.create_future())
        self.jobs.append(job)
        return job.future

    def spin(self, turns=-1):
        """Run callbacks for so many turns or, by default, until none is ready."""
        self._turns = turns
        self.run_forever()

    def work(self, among=None):
        """A job takes effect at one moment, and its caller hears of it at a later one."""
        job = self._chance.choice(among or self.jobs)
        if not job.ran:
            job.ran = True
            try:
                job.result = job.call()
            except Exception as error:
                job.error = error
            return
        self.jobs.remove(job)
        if job.future.cancelled():
            return
        if job.error:
            job.future.set_exception(job.error)
        else:
            job.future.set_result(job.result)

    def stir(self, times, turns=(1, 2, -1)):
        """A little progress, which may stop between any two callbacks' turns."""
        for _ in range(times):
            self.spin(self._chance.choice(turns))
            if not self.jobs:
                break
            self.work()

    def settle(self):
        """Do all that can be done without time passing."""
        self.spin()
        while self.jobs:
            self.work()
            self.spin()

    def read_ahead(self):
        """Hold back the writer alone, so that commits pile up behind it."""
        self.spin()
        while others := [job for job in self.jobs if job.executor is not WRITER]:
            self.work(others)
            self.spin()

    def wait(self, seconds, *, stalled=False):
        """Each timer fires on time, but for those due at the very end, which are left to race."""
        end = self.time() + seconds
        while self.time() < end:
            self.spin() if stalled else self.settle()
            self.clock.elapsed = min(end, self.time() + (self._idle_for or seconds))

    def finish(self, work):
        task = self.create_task(work)
        self.settle()
        return task.result()

    def _on_wait(self, timeout):
        self._idle_for = timeout
        self._turns -= 1
        if timeout != 0 or self._turns == 0:
            self.stop()
