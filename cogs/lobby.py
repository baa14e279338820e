"""/casino lobby, and keeping lobbies up to date. Each of its buttons is another feature's."""

import discord
from discord.ext import commands

from bot.client import Upcard
from bot.features.lobby import screens, store
from bot.features.lobby.service import Lobbies
from bot.ui import posting
from bot.ui.interactions.reply import Reply
from cogs import AdminCog, answers


class Lobby(AdminCog):
    def __init__(self, bot: Upcard) -> None:
        super().__init__(bot)
        context = bot.publishers.context
        self._lobbies = Lobbies(bot.timers, bot.guild_settings, bot.membership, context)

    async def cog_load(self) -> None:
        self.casino_group.command(name="lobby", description=screens.COMMAND)(self.lobby)

    @answers
    async def lobby(self, reply: Reply) -> None:
        if obstacle := posting.obstacle(self.bot, reply.channel_id):
            return await reply.tell(obstacle)
        guild = self.bot.guild_settings.today(reply.guild_id)
        await self.bot.database.write(store.schedule, guild, reply.member.user_id, reply.channel_id)
        warning = screens.about_tables(guild.settings, reply.channel_id, reply.places)
        return await reply.tell(f"{screens.on_its_way(reply.channel_id)}\n{warning}".strip())

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self._lobbies.start()

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._lobbies.saw_deletion(event.guild_id or 0, event.channel_id, [event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._lobbies.saw_deletion(event.guild_id or 0, event.channel_id, event.message_ids)


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Lobby(bot))
