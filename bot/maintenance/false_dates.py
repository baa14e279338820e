"""Corrects the dates that were stored while the host's clock was ahead."""

from bot.jobs.timers import TimerService
from bot.store.chips import allowances
from bot.store.db import timers
from bot.store.db.database import Connection
from bot.store.db.shards import Shards
from bot.store.db.stored_time import StoredTime
from bot.store.guilds import retention
from bot.store.guilds.cache import GuildSettingsCache


async def correct(service: TimerService, settings: GuildSettingsCache, time: StoredTime) -> None:
    """Cooldowns are corrected at once. The rest waits, in case it is this date that is false."""
    database = service.database
    for guild_id in await database.read(allowances.guilds_ahead, database.shards, time.seen):
        await database.write(allowances.bring_back, settings.today(guild_id))
    if not time.wait:
        await database.write(_correct_deadlines, database.shards, time)
        service.wake()


def _correct_deadlines(connection: Connection, shards: Shards, time: StoredTime) -> None:
    retention.bring_back_removals(connection, shards, time.seen)
    retention.bring_back_breaks(connection, time.seen, time.set_back)
    retention.drop_ended_breaks(connection, time.seen)
    if time.set_back:
        timers.bring_back(connection, shards, time.seen, time.set_back)
