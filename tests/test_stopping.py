"""Discord's events keep coming while the bot stops, and the database closes right after."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.client import Upcard
from bot.store import facts
from bot.store.database import open_database
from bot.store.server import ServerSettings
from bot.tables.settings import TableSettings


@pytest.fixture
def running(location):
    @asynccontextmanager
    async def run():
        async with (
            open_database(location, owner=True) as database,
            Upcard(database, TableSettings(), ServerSettings()) as bot,
        ):
            await bot.load_commands()
            yield bot

    return run


async def test_a_listener_at_work_finishes_first(running):
    read = []
    async with running() as bot:

        async def slow():
            await asyncio.sleep(0.1)
            read.append(await bot.database.read(facts.recall, facts.COMMANDS))

        bot.add_listener(slow, "on_ready")
        bot.dispatch("ready")
    assert read == [None]


async def test_a_late_event_starts_nothing(running):
    heard = []

    async def listen():
        heard.append("ready")

    async with running() as bot:
        bot.add_listener(listen, "on_ready")
        await bot.tasks.stop()
        bot.dispatch("ready")
        await asyncio.sleep(0)
    assert heard == []
