"""The real upkeep, with timers that a test fires."""

from bot.core.tasks import Tasks
from bot.maintenance.backups import DailyMaintenance


class Chores(Tasks):
    def __init__(self, database, now, *, backups=0, keep_days=0):
        super().__init__()
        self.now, self.timers = now, []
        DailyMaintenance(
            database, self, lambda: self.now, backups=backups, keep_days=keep_days
        ).start()

    def later(self, seconds, work):
        self.timers.append((seconds, work))

    async def fire(self, after=0):
        """Move the clock, and run every timer once."""
        self.now += after
        due, self.timers = self.timers, []
        for _, work in due:
            await work()
