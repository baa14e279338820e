"""What happens around a table: chat that buries it, and deletions."""

import discord
from discord.ext import commands

from bot.client import Upcard
from cogs import Topic


class Channels(Topic):
    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral and (table := self.bot.publishers.at(message.channel.id)):
            table.saw_message(message.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if table := self.bot.publishers.at(event.channel_id):
            table.saw_deletion({event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        if table := self.bot.publishers.at(event.channel_id):
            table.saw_deletion(event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._gone(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._gone(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for table in self.bot.casino.tables(guild.id):
            await self._gone(table.channel_id)

    async def _gone(self, channel_id: int) -> None:
        if publisher := self.bot.publishers.at(channel_id):
            await publisher.saw_channel_go()


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Channels(bot))
