"""The daily backup of a SQLite file, and the expiry of the other automatic backups."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

import structlog

from bot.core.errors import HostError
from bot.jobs.timers import TimerService
from bot.store.backup import backups, identity, staging
from bot.store.backup.folder import Kind
from bot.store.backup.identity import Identity
from bot.store.db.database import Location
from bot.store.db.failures import FAILURES, cause_of
from bot.store.db.stored_time import StoredTime
from bot.tables.snapshot import held_by

log = structlog.get_logger()
_DAY = 86_400
_CHECK_SECONDS = 3_600
_FIRST_SECONDS = 60  # a restart's first minute belongs to the tables
_EXPIRING = (Kind.MIGRATION, Kind.RESTORE, Kind.RECOVERED)


async def start(service: TimerService, *, keep: int) -> None:
    """Back the database up once a day, and keep that many. PostgreSQL has its own daily backups."""
    await service.repeat("backup", partial(_back_up, service, keep), _FIRST_SECONDS)


async def _back_up(service: TimerService, keep: int) -> float:
    """Returns the seconds until it should look again."""
    # Looking writes, so it also raises if the file at the path is no longer the database.
    time = await service.clock.look()
    location, owner = service.database.location, await service.database.read(identity.load)
    try:
        due_in = await _abandonable(partial(_back_up_if_due, location, owner, keep, time))
    except FAILURES as error:
        log.error("The backup failed. The older ones are kept", cause=cause_of(error))
        return _CHECK_SECONDS
    return min(due_in, _CHECK_SECONDS)


def _back_up_if_due(location: Location, owner: Identity, keep: int, time: StoredTime) -> float:
    """Returns the seconds until the next is due. The folder says when the last was made."""
    folder, now = backups.folder_of(location), time.seen
    folder.clear_unfinished()
    if not time.wait:
        for kind in (*_EXPIRING, *(() if keep else (Kind.DAILY,))):
            folder.expire(kind, owner, now)
    if not (keep and isinstance(location, Path)):
        return _DAY
    if made := [at for at in folder.held(Kind.DAILY, owner).values() if now - _DAY < at <= now]:
        return max(made) + _DAY - now
    target = folder.place(Kind.DAILY, now)
    with backups.staged(location, target) as copy:
        if backups.faults(copy, held_by):
            raise HostError("the books do not balance, so run `upcard audit`")
        staging.publish(copy, target)
    if not time.wait:
        folder.rotate(Kind.DAILY, owner, target, keep)
    log.info("Backed up the database", file=str(target))
    return _DAY


def _abandonable(work: Callable[[], float]) -> asyncio.Future[float]:
    """Run work on a thread that an exit does not wait for. A later run clears what it leaves."""
    outcome: Future[float] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="backup", daemon=True).start()
    return asyncio.wrap_future(outcome)
