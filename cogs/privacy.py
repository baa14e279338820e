"""/mydata, and the deletion of a guild's data after it removes the bot."""

import asyncio

import discord
import structlog
from discord import app_commands
from discord.ext import commands

from bot.client import Upcard, now
from bot.features.privacy import screens, service
from bot.features.privacy.export import export
from bot.store.db.database import StoreUnavailable
from bot.store.guilds import retention
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from cogs import FeatureCog

log = structlog.get_logger()
_RETRY_SECONDS = 3_600


class Privacy(FeatureCog):
    _timer: asyncio.TimerHandle | None = None

    def routes(self) -> dict[str, Route]:
        return {
            "export": self._export,
            "delete": lambda reply, _: reply.replace(screens.confirm_deletion()),
            "forget": self._forget,
        }

    @app_commands.command(description=screens.COMMAND)
    async def mydata(self, interaction: discord.Interaction) -> None:
        await self.bot.answer(interaction, lambda reply: reply.show(screens.my_data()))

    async def _export(self, reply: Reply, _target: Id) -> None:
        limit = reply.interaction.filesize_limit
        files = await export(self.bot.database, reply.member.user_id, limit)
        for name, content in files.items():
            await reply.hand_over(screens.exported(name), name, content)

    async def _forget(self, reply: Reply, _target: Id) -> None:
        await service.forget(self.bot.registry, reply.member.user_id)
        await reply.replace(screens.deleted())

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
    await bot.add_cog(Privacy(bot))
