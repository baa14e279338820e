"""The real bot against the loopback Discord, in this process, on a clock that a test sets."""

import asyncio
import os
import time
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime

import discord

from bot.cli.account import configure
from bot.cli.building import build_bot
from bot.settings import Settings
from bot.store.chips.audit import faults
from bot.store.db import stored_time
from bot.store.db.stored_time import StoredTime
from bot.tables.snapshot import held_by
from tests.support import messages
from tests.support.loopback import CHANNEL, Loopback
from tests.support.loopback.world import APPLICATION, EPHEMERAL, TOKEN, text_of

ADMIN = 30


class MovedClock:
    """The host's clock runs on from wherever it is set. Discord's own is left alone."""

    def __init__(self, loopback, database, monkeypatch):
        self.discord, self.database, self.bot = loopback, database, None
        self._ahead = 0
        for name, value in (loopback.environment | {"UPCARD_LOOK": "text"}).items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(discord.http.Route, "BASE", discord.http.Route.BASE)
        monkeypatch.setattr(discord.utils, "utcnow", lambda: datetime.fromtimestamp(self.now, UTC))

    @property
    def now(self):
        return time.time() + self._ahead

    async def run_to(self, when):
        """Start again at this time, with a clock that is trusted."""
        await self.stop()
        await self.database.write(stored_time.save, self.database.shards, StoredTime(when))
        await self.restart(when)

    async def restart(self, when):
        """Start again at this time, after an outage."""
        await self.stop()
        self._ahead = when - time.time()
        settings = Settings.model_validate(dict(os.environ))
        self.bot = bot = build_bot(self.database, settings)
        bot._connection.guild_ready_timeout = 0.05  # its wait for more servers
        configure(bot, settings)
        await bot.login(TOKEN)
        self._running = asyncio.create_task(bot.connect())
        await bot.wait_until_ready()

    async def stop(self):
        if bot := self.bot:
            self.bot = None
            await bot.close()
            self._running.cancel()
            with suppress(asyncio.CancelledError):
                await self._running

    async def command(self, user, name, /, *labels, channel=CHANNEL, **options):
        """Run a command, press these buttons of its answer in turn, and give its last words."""
        how = {"admin": user == ADMIN}
        asked = await self.discord.slash(user, name, channel, **how, **options)
        shown = await self.discord.until(lambda: asked.words, channel)
        for label in labels:
            assert label in messages.buttons(asked.message["components"]), shown
            await self.discord.click(user, label, channel, message=asked.message, **how)
            await self.discord.until(lambda before=shown: asked.words != before, channel)
            shown = asked.words
        return shown

    def posts(self, words="", channel=CHANNEL):
        public = self.discord.channels[channel].messages.values()
        return [m for m in public if not m["flags"] & EPHEMERAL and words in text_of(m)]

    async def posted(self, words, channel=CHANNEL):
        found = await self.discord.until(lambda: self.posts(words, channel), channel, seconds=20)
        return text_of(found[-1])


@asynccontextmanager
async def moved_clock(database, monkeypatch, **options):
    async with Loopback(deadline_seconds=30, **options) as loopback:
        may_post = discord.Permissions(view_channel=True, send_messages=True)
        await loopback.add_role(holders=[APPLICATION], permissions=may_post)
        made = MovedClock(loopback, database, monkeypatch)
        try:
            yield made
        finally:
            await made.stop()
    found = await database.read(faults, held_by)
    assert not found, found
