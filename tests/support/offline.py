"""The real tables and store, with no Discord and a clock that a test sets."""

import asyncio

from bot.core.tasks import Tasks
from bot.features import plugins
from bot.jobs.feed import Feed
from bot.store.guilds.cache import GuildSettingsCache
from bot.store.guilds.settings import GuildSettings
from bot.tables.registry import TableRegistry
from bot.tables.settings import TableSettings


class Timers(Tasks):
    """Keeps the timers, for a test to fire at the worst moment."""

    def later(self, seconds, work):
        self.latest = work
        return super().later(3600, work)


async def read_feed(database, consumers=None):
    """One life of a process's feed, until it has nothing left to do. By default, it grades."""
    tasks = Tasks()
    await Feed(database, tasks, consumers or plugins.consumers()).catch_up()
    while tasks._running:
        await asyncio.wait(tasks._running)
    await tasks.stop()


def registry_on(database, now=lambda: 0, **settings):
    guild_settings = GuildSettingsCache(database, GuildSettings(**settings), now)
    return TableRegistry(
        database, Timers(), guild_settings, TableSettings(), lambda table: None, banks=plugins.bank
    )
