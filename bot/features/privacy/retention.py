"""The job that deletes a guild's data, some time after the guild has removed the bot."""

from collections.abc import Callable, Collection
from functools import partial

import structlog

from bot.jobs.timers import TimerService
from bot.store.db import timers
from bot.store.db.database import Connection
from bot.store.db.timers import Timer
from bot.store.guilds import retention
from bot.store.guilds.cache import GuildSettingsCache

log = structlog.get_logger()


async def start(
    service: TimerService, settings: GuildSettingsCache, present: Callable[[], Collection[int]]
) -> None:
    """Catch up on removals, and begin deleting. ``present`` must already list the bot's guilds."""
    database, delete = service.database, partial(_delete, service, settings, present)
    service.handle(retention.JOB, delete)
    await database.write(retention.reconcile, database.shards, present(), service.now())
    await service.clock.look()


async def _delete(
    service: TimerService,
    settings: GuildSettingsCache,
    present: Callable[[], Collection[int]],
    timer: Timer,
) -> None:
    def one_batch(connection: Connection) -> bool | None:
        """Whether there is more, or None if the guild has added the bot again."""
        pending = timers.is_pending(connection, timer)
        return retention.purge(connection, timer.guild_id) if pending else None

    time = await service.clock.look()
    if time.wait or time.seen < timer.due:
        return None  # the timer stays, and is tried again
    more: bool | None = True
    while more and not service.tasks.stopping:
        if timer.guild_id in present():
            return await service.database.write(retention.mark, timer.guild_id, None)
        more = await service.database.write(one_batch)
    if more is False:  # the last batch has deleted the timer too
        settings.forget(timer.guild_id)
        await service.database.scrub()
        log.info("Deleted the data of a server that removed the bot", server=timer.guild_id)
    return None
