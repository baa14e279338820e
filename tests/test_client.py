"""Discord's events keep coming while the bot stops, and the database closes right after."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.client import Upcard
from bot.store.db import metadata
from bot.store.db.database import open_database
from bot.store.guilds.settings import GuildSettings
from bot.tables.settings import TableSettings
from cogs import FeatureCog
from tests.support.loopback import eventually


@asynccontextmanager
async def running(location):
    async with (
        open_database(location, owner=True) as database,
        Upcard(database, TableSettings(), GuildSettings()) as bot,
    ):
        await bot.load_commands()
        yield bot


async def test_a_listener_at_work_finishes_first(location):
    read, started = [], asyncio.Event()
    async with running(location) as bot:

        async def slow():
            started.set()
            await eventually(lambda: bot.tasks.stopping)
            read.append(await bot.database.read(metadata.recall, metadata.COMMANDS))

        bot.add_listener(slow, "on_ready")
        bot.dispatch("ready")
        await started.wait()
    assert read == [None]


async def test_a_late_event_starts_nothing(location):
    heard = []

    async def listen():
        heard.append("ready")

    async with running(location) as bot:
        bot.add_listener(listen, "on_ready")
        await bot.tasks.stop()
        before = asyncio.all_tasks()
        bot.dispatch("ready")
        await asyncio.wait(asyncio.all_tasks() - before)
    assert heard == []


async def test_two_buttons_with_one_verb_stop_the_start(location):
    class Second(FeatureCog):
        def routes(self):
            return {"unused": None, "hit": None}

    async with running(location) as bot:
        with pytest.raises(ValueError, match=r"same verb: hit$"):
            Second(bot)
        assert bot.router.routes["hit"] is not None
