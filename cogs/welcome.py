"""Welcomes each guild that adds the bot, also while it is stopped."""

from collections.abc import Iterable
from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import Upcard, now
from bot.features.welcome import store
from bot.features.welcome.jobs import WelcomeJob
from bot.store.db.database import StoreUnavailable
from cogs import FeatureCog


class Welcome(FeatureCog):
    @commands.Cog.listener()
    async def on_ready(self) -> None:
        WelcomeJob(self.bot.timers, self.bot.guild_settings, self.bot.publishers.context).start()
        await self._welcome(self.bot.guilds)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def _welcome_one(self, guild: discord.Guild) -> None:
        if self.bot.is_ready():
            await self._welcome([guild])

    async def _welcome(self, guilds: Iterable[discord.Guild]) -> None:
        joined = {g.id: g.me.joined_at.timestamp() for g in guilds if g.me and g.me.joined_at}
        with suppress(StoreUnavailable):  # the next start finds them
            if new := await self.bot.database.read(store.unwelcomed, joined):
                await self.bot.database.write(store.schedule, new, now())


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Welcome(bot))
