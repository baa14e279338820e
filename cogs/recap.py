"""/casino recap, and the job that posts the recap."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Upcard
from bot.features.recap import service, store
from bot.features.recap.jobs import RecapJob
from bot.features.recap.screens import command as screens
from bot.ui import posting
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from cogs import AdminCog, answers


class Recap(AdminCog):
    def routes(self) -> dict[str, Route]:
        return {"recap": self._switch}

    async def cog_load(self) -> None:
        self.casino_group.command(name="recap", description=screens.COMMAND)(self.recap)
        self.bot.casino_checks.append(self._checked)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        bot = self.bot
        RecapJob(bot.timers, bot.guild_settings, bot.membership, bot.publishers.context).start()

    @app_commands.describe(channel=screens.CHANNEL_OPTION)
    @answers
    async def recap(self, reply: Reply, channel: discord.TextChannel | None = None) -> None:
        await (self._choose(reply, channel.id) if channel else self._show(reply))

    async def _checked(self, guild_id: int) -> list[str]:
        chosen = self.bot.guild_settings.of(guild_id).recap_channel
        return [screens.checked(chosen, posting.obstacle(self.bot, chosen))] if chosen else []

    async def _switch(self, reply: Reply, target: Id) -> None:
        await self._choose(reply, reply.channel_id if target.scope == "here" else None)

    async def _choose(self, reply: Reply, channel_id: int | None) -> None:
        if channel_id and (obstacle := posting.obstacle(self.bot, channel_id)):
            return await reply.tell(posting.not_chosen(obstacle))
        await service.choose(self.bot.registry, reply.guild_id, reply.member.user_id, channel_id)
        return await self._show(reply)

    async def _show(self, reply: Reply) -> None:
        guild = self.bot.guild_settings.today(reply.guild_id)
        if channel_id := guild.settings.recap_channel:
            due = await self.bot.database.read(store.next_due, guild)
            await reply.replace(screens.on(channel_id, due, posting.obstacle(self.bot, channel_id)))
        else:
            await reply.replace(screens.off())


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Recap(bot))
