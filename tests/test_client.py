"""Discord's events keep coming while the bot stops, and the database closes right after."""

import asyncio
from contextlib import asynccontextmanager

from bot.client import Upcard
from bot.store.db import metadata
from bot.store.db.database import open_database
from bot.store.guilds.settings import GuildSettings
from bot.tables.settings import TableSettings


@asynccontextmanager
async def running(location):
    async with (
        open_database(location, owner=True) as database,
        Upcard(database, TableSettings(), GuildSettings()) as bot,
    ):
        await bot.load_commands()
        yield bot


async def test_a_listener_at_work_finishes_first(location):
    read = []
    async with running(location) as bot:

        async def slow():
            await asyncio.sleep(0.1)
            read.append(await bot.database.read(metadata.recall, metadata.COMMANDS))

        bot.add_listener(slow, "on_ready")
        bot.dispatch("ready")
    assert read == [None]


async def test_a_late_event_starts_nothing(location):
    heard = []

    async def listen():
        heard.append("ready")

    async with running(location) as bot:
        bot.add_listener(listen, "on_ready")
        await bot.tasks.stop()
        bot.dispatch("ready")
        await asyncio.sleep(0)
    assert heard == []
