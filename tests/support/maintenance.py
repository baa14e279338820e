"""The real timer service and its jobs, on a clock that a test moves."""

import asyncio
from unittest.mock import Mock

from bot.core.tasks import Tasks
from bot.jobs.timers import TimerService
from bot.maintenance import backups, pruning
from bot.store.db import stored_time


class ManualTimers(Tasks):
    """One life of a process's timer service. Its alarms ring only when the test moves the clock."""

    def __init__(self, database, now):
        super().__init__()
        self.now, self._elapsed, self._alarms = now, 0, []
        self.service = TimerService(database, self, lambda: self.now, lambda: self._elapsed)

    @property
    def alarms(self):
        """The seconds until each, other than the clock's next look."""
        return [
            at - self._elapsed
            for at, work, handle in self._alarms
            if not handle.cancel.called and getattr(work, "__name__", "") != "_tick"
        ]

    def later(self, seconds, work):
        self._alarms.append((self._elapsed + seconds, work, handle := Mock()))
        return handle

    async def wait(self, seconds=0):
        """Jump ahead, ring the alarms that are then due, and let all the work end."""
        await self._settle()
        await self.ring(seconds)

    async def ring(self, seconds):
        """The same, while some work is still waiting."""
        self.now, self._elapsed = self.now + seconds, self._elapsed + seconds
        while due := [alarm for alarm in self._alarms if alarm[0] <= self._elapsed]:
            self._alarms = [alarm for alarm in self._alarms if alarm not in due]
            for _, work, handle in due:
                if not handle.cancel.called:
                    await work()
            await self._settle()

    async def _settle(self):
        while self._running:
            await asyncio.wait(self._running)


async def backing_up(database, now, keep):
    made = ManualTimers(database, now)
    await backups.start(made.service, keep=keep)
    await made.wait()
    return made


async def prune_at(database, now, keep_days):
    """One run of the pruning job, as a process makes it after a short stop."""
    await database.write(stored_time.save, database.shards, stored_time.StoredTime(now - 120))
    made = ManualTimers(database, now - 120)
    await pruning.start(made.service, keep_days=keep_days)
    await made.wait(120)
