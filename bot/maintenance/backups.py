"""What the bot does for its database as it runs: daily backups, and pruning old rounds."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

import structlog
from sqlalchemy.exc import DBAPIError

from bot.core.errors import HostError
from bot.core.tasks import Tasks
from bot.store.backup import backups, pruning, staging
from bot.store.backup.folder import BackupFolder, Kind
from bot.store.db.database import Database, StoreUnavailable
from bot.store.db.failures import cause_of
from bot.tables.snapshot import held_by

log = structlog.get_logger()
_DAY = 86_400
_FIRST_SECONDS = 60  # a restart's first minute belongs to the tables
_AGAIN_SECONDS = 3_600
_BREATH_SECONDS = 0.02


class DailyMaintenance:
    def __init__(
        self,
        database: Database,
        tasks: Tasks,
        now: Callable[[], float],
        *,
        backups: int,
        keep_days: int,
    ) -> None:
        self._database = database
        self._tasks = tasks
        self._now = now
        self._backups = backups
        self._keep_days = keep_days

    def start(self) -> None:
        if isinstance(self._database.location, Path):
            self._tasks.later(_FIRST_SECONDS, self._back_up)
        if self._keep_days:
            self._tasks.later(2 * _FIRST_SECONDS, self._prune)

    async def _back_up(self) -> None:
        path, wait = self._database.location, float(_AGAIN_SECONDS)
        assert isinstance(path, Path)
        try:
            wait = min(wait, await _abandonable(lambda: self._tend(path)))
        except (HostError, OSError, sqlite3.Error, DBAPIError) as error:
            if not self._tasks.stopping:
                log.error("The backup failed. The older ones are kept", cause=cause_of(error))
        finally:
            self._tasks.later(wait, self._back_up)

    def _tend(self, path: Path) -> float:
        """Returns the seconds until a backup is due."""
        backup_folder, now = BackupFolder(path), self._now()
        backup_folder.clear_unfinished()
        for kind in (Kind.MIGRATION, Kind.RESTORE, *(() if self._backups else (Kind.DAILY,))):
            backup_folder.expire(kind, now)
        if not self._backups:
            return _DAY
        made = [
            when for when in backup_folder.held(Kind.DAILY).values() if now - _DAY < when <= now
        ]
        if made:
            return max(made) + _DAY - now
        target = backup_folder.place(Kind.DAILY, now)
        with backups.staged(path, target, self._stopping) as copy:
            if backups.faults(copy, held_by, self._stopping):
                raise HostError("the books do not balance, so run `upcard audit`")
            staging.publish(copy, target)
        backup_folder.rotate(Kind.DAILY, target, self._backups)
        log.info("Backed up the database", file=str(target))
        return _DAY

    def _stopping(self) -> bool:
        return self._tasks.stopping

    async def _prune(self) -> None:
        database, count = self._database, 0
        walk = pruning.Walk(database.shards, self._now() - self._keep_days * _DAY)
        batch: list[pruning.Old] | None = []
        try:
            while batch is not None and not self._tasks.stopping:
                if not batch or await database.write(pruning.prune, batch):
                    count += len(batch)
                    batch = await database.read(walk.step)
                await asyncio.sleep(_BREATH_SECONDS)
        except StoreUnavailable as error:
            log.warning("Pruning is waiting for the database", error=str(error))
        finally:
            self._tasks.later(_AGAIN_SECONDS, self._prune)
        if count:
            log.info("Pruned old rounds", rounds=count)


def _abandonable(work: Callable[[], float]) -> asyncio.Future[float]:
    """On a thread that an exit does not wait for, since not all of a backup can be interrupted."""
    outcome: Future[float] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="backup", daemon=True).start()
    return asyncio.wrap_future(outcome)
