"""Notes when the bot is removed from a server, and deletes that server's data when it is due."""

import asyncio

import discord
import structlog
from discord.ext import commands

from bot.client import Upcard, now
from bot.store.db.database import StoreUnavailable
from bot.store.guilds import retention
from cogs import FeatureCog

log = structlog.get_logger()
_RETRY_SECONDS = 3_600


class Retention(FeatureCog):
    _timer: asyncio.TimerHandle | None = None

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # A server that is only unavailable is in this list too.
        present = {guild.id for guild in self.bot.guilds}
        await self.bot.database.write(retention.reconcile, self.bot.database.shards, present, now())
        self._wake(0)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.bot.database.write(retention.mark, guild.id, None)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.bot.database.write(retention.mark, guild.id, now())
        self._wake(0)

    def _wake(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        if seconds:
            self._timer = self.bot.tasks.later(seconds, self._purge_due)
        else:
            self.bot.tasks.spawn(self._purge_due())

    async def _purge_due(self) -> None:
        database = self.bot.database
        try:
            while not self.bot.tasks.stopping and (
                due := await database.read(retention.next_due, database.shards)
            ):
                guild_id, when = due
                if when > now():
                    return self._wake(when - now())
                if self.bot.get_guild(guild_id):
                    await database.write(retention.mark, guild_id, None)
                elif not await database.write(retention.purge, guild_id):
                    self.bot.guild_settings.forget(guild_id)
                    await database.scrub()
                    log.info("Deleted the data of a server that removed the bot", server=guild_id)
        except StoreUnavailable:
            self._wake(_RETRY_SECONDS)
        return None


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Retention(bot))
