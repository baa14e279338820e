"""Watches the host's clock, so that a false date destroys nothing.

The clock is compared with the running time, which cannot jump, and at a start with the last time
that was stored. After a gap of over a week, either way, it is not trusted until the bot has run
for a day. A long stop looks the same as a jump, and costs only that delay.
"""

import asyncio
from collections.abc import Awaitable, Callable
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
_CORRECT_SECONDS = 3_600  # in case the clock went ahead and came back between two looks

Correction = Callable[[StoredTime], Awaitable[None]]


class Clock:
    """Whether this process's clock can be trusted. ``stepped`` is called when it has jumped."""

    def __init__(
        self,
        database: Database,
        tasks: Tasks,
        now: Callable[[], float],
        running_time: Callable[[], float],
        stepped: Callable[[], None],
    ) -> None:
        self._database = database
        self._tasks = tasks
        self._now = now
        self._running_time = running_time
        self._stepped = stepped
        self._time: StoredTime | None = None
        self._looked_at = self._store_at = self._correct_at = 0.0  # in running time
        self._correct: Correction | None = None
        self._looking = asyncio.Lock()
        self._watching = False

    async def watch(self) -> None:
        """Look every few seconds from now on, and not only when a job asks."""
        if not self._watching:
            self._watching = True
            await self._tick()

    async def correct_with(self, correct: Correction) -> None:
        """Have stored dates corrected now, after each jump, and when the wait ends."""
        self._correct, self._correct_at = correct, 0
        await self.look()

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
            if self._correct and self._looked_at >= self._correct_at:
                await self._correct(time)
                self._correct_at = self._looked_at + _CORRECT_SECONDS
                if time.set_back and not time.wait:
                    self._time, self._store_at = time._replace(set_back=0), 0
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
        wait, set_back = max(0, before.wait - ran), before.set_back
        if abs(gap) > _LONGEST_GAP:
            wait = _WAIT_SECONDS
            log.warning(
                "The clock has jumped, or the bot was stopped for long. Check the date: nothing "
                "is deleted by its age until the bot has run for a day",
                days=round(gap / _DAY),
            )
        elif before.wait and not wait:
            log.info("The clock has held for a day, so old data is deleted again")
            self._store_at = self._correct_at = 0
        if abs(gap) > _SMALLEST_STEP:
            set_back += max(0, -gap)
            self._store_at = self._correct_at = 0
            self._stepped()
        return StoredTime(now, wait, set_back)
