"""The hourly job that deletes old rounds and ended breaks. Each process prunes its own shards."""

import asyncio
from functools import partial

import structlog

from bot.features import plugins
from bot.jobs.timers import TimerService
from bot.store.backup import pruning
from bot.store.db.timers import Timer
from bot.store.guilds import retention

log = structlog.get_logger()
_DAY = 86_400
_EVERY_SECONDS = 3_600
_FIRST_SECONDS = 120  # after a restart, the tables and then the backup go first
_PAUSE_SECONDS = 0.02  # between batches, which leaves the writer to the clicks


async def start(service: TimerService, *, keep_days: int) -> None:
    """Prune the rounds that are older than so many days, or with 0 none."""
    await service.clock.watch()
    job = partial(_prune, service, keep_days)
    await service.repeat("prune", job, every=_EVERY_SECONDS, wait_seconds=_FIRST_SECONDS)


async def _prune(service: TimerService, keep_days: int, timer: Timer) -> None:
    database, count, time = service.database, 0, await service.clock.look()
    if not time.wait:
        await database.write(retention.end_breaks, time.seen)
    walk = pruning.Walk(
        database.shards, plugins.consumers(), time.seen - keep_days * _DAY, time.seen
    )
    batch: list[pruning.Old] | None = [] if keep_days and not time.wait else None
    while batch is not None:
        if service.tasks.stopping:
            return
        if not batch or await database.write(pruning.prune, batch):
            count += len(batch)
            batch = await database.read(walk.step)
        await asyncio.sleep(_PAUSE_SECONDS)
    await service.finish(timer)
    if count:
        log.info("Pruned old rounds", rounds=count)
