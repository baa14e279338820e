"""The hourly job that deletes old rounds and ended breaks. Each process prunes its own shards."""

import asyncio
from functools import partial

import structlog

from bot.features import plugins
from bot.jobs.timers import TimerService
from bot.store.backup import pruning
from bot.store.guilds import retention

log = structlog.get_logger()
_DAY = 86_400
_EVERY_SECONDS = 3_600
_FIRST_SECONDS = 120  # after a restart, the tables and then the backup go first
_PAUSE_SECONDS = 0.02  # between batches, which leaves the writer to the clicks


async def start(service: TimerService, *, keep_days: int) -> None:
    """Prune the rounds that are older than so many days, or with 0 none."""
    await service.repeat("prune", partial(_prune, service, keep_days), _FIRST_SECONDS)


async def _prune(service: TimerService, keep_days: int) -> float:
    time = await service.clock.look()
    if not time.wait:
        await service.database.write(retention.end_breaks, time.seen)
        if keep_days:
            await _prune_rounds(service, time.seen - keep_days * _DAY, time.seen)
    return _EVERY_SECONDS


async def _prune_rounds(service: TimerService, before: float, now: float) -> None:
    database, count = service.database, 0
    walk = pruning.Walk(database.shards, plugins.consumers(), before, now)
    batch: list[pruning.Old] | None = []
    while batch is not None and not service.tasks.stopping:
        if not batch or await database.write(pruning.prune, batch):
            count += len(batch)
            batch = await database.read(walk.step)
        await asyncio.sleep(_PAUSE_SECONDS)
    if count:
        log.info("Pruned old rounds", rounds=count)
