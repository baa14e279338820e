"""Watches the host's clock, so that a false date destroys nothing.

The clock is compared with the running time, which cannot jump, and at a start with the last time
that was stored. After a gap of over a week, either way, it is not trusted until the bot has run
for a day. A long stop looks the same as a jump, and costs only that delay.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import structlog

from bot.core.tasks import Tasks
from bot.store.db import stored_time
from bot.store.db.database import Database, StoreUnavailable
from bot.store.db.stored_time import StoredTime

log = structlog.get_logger()
_DAY = 86_400
_LONGEST_GAP = 7 * _DAY
_WAIT_SECONDS = _DAY
_SMALLEST_STEP = 60  # less is the ordinary correction of a clock
_LOOK_SECONDS = 5  # in memory only
_STORE_SECONDS = 60


class Clock:
    """Whether this process's clock can be trusted. ``changed`` follows a jump, or a wait's end."""

    def __init__(
        self,
        database: Database,
        tasks: Tasks,
        now: Callable[[], float],
        running_time: Callable[[], float],
        changed: Callable[[], None],
    ) -> None:
        self._database = database
        self._tasks = tasks
        self._now = now
        self._running_time = running_time
        self._changed = changed
        self._time: StoredTime | None = None
        self._looked_at = self._store_at = 0.0  # in running time
        self._looking = asyncio.Lock()
        self._watching = False

    async def watch(self) -> None:
        """Look every few seconds from now on, and not only when a job asks."""
        if not self._watching:
            self._watching = True
            await self._tick()

    async def look(self) -> StoredTime:
        """Store the time, and return it. Nothing may be deleted by its date while it has a wait.

        It is stored first, so that a restart cannot forget a jump that a job has acted on.
        """
        self._store_at = 0
        return await self._look()

    async def has_reached(self, when: int) -> bool:
        """Whether this time has truly come, and not only by a jump that is still in doubt."""
        time = await self.look()
        return when <= time.seen and (not time.wait or time.seen - when < _WAIT_SECONDS - time.wait)

    async def _tick(self) -> None:
        try:
            with suppress(StoreUnavailable):
                await self._look()
        finally:
            self._tasks.later(_LOOK_SECONDS, self._tick)

    async def _look(self) -> StoredTime:
        database = self._database
        async with self._looking:
            if self._time is None:
                self._time = await self._resumed()
                self._looked_at = self._running_time()
            time = self._time = self._advanced(self._time)
            if self._looked_at >= self._store_at:
                await database.write(stored_time.save, database.shards, time)
                self._store_at = self._looked_at + _STORE_SECONDS
            return time

    async def _resumed(self) -> StoredTime:
        stored = await self._database.read(stored_time.load, self._database.shards)
        if stored and stored.wait:
            hours = round(stored.wait / 3_600, 1)
            log.warning("Nothing is deleted by its age yet, after a gap in time", hours_left=hours)
        return stored or StoredTime(self._now())

    def _advanced(self, before: StoredTime) -> StoredTime:
        now, running_time = self._now(), self._running_time()
        ran, self._looked_at = running_time - self._looked_at, running_time
        gap = now - (before.seen + ran)
        wait, doubted_from = max(0, before.wait - ran), before.doubted_from
        if abs(gap) > _LONGEST_GAP:
            wait, doubted_from = _WAIT_SECONDS, before.seen
            log.warning(
                "The clock has jumped, or the bot was stopped for long. Check the date: nothing "
                "is deleted by its age until the bot has run for a day",
                days=round(gap / _DAY),
            )
        elif before.wait and not wait:
            log.info("The clock has held for a day, so old data is deleted again")
        if abs(gap) > _SMALLEST_STEP or (before.wait and not wait):
            self._store_at = 0
            self._changed()
        return StoredTime(now, wait, doubted_from)
