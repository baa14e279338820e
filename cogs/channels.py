"""What happens around a table: chat that buries it, deletions, permissions and outages."""

from contextlib import suppress
from typing import Any

import discord
from discord.ext import commands

from bot.client import Upcard
from bot.features.preferences.screens import is_ping
from bot.store.db.database import StoreUnavailable
from bot.ui import discord_internals
from bot.ui.interactions import ids
from bot.ui.interactions.reply import button_ids
from bot.ui.publishing.publishers import AnyPublisher
from bot.ui.table import decisions
from cogs import FeatureCog

_InGuild = discord.abc.GuildChannel | discord.Role | discord.Member


class Channels(FeatureCog):
    async def cog_load(self) -> None:
        discord_internals.screen_messages(self.bot, self._count_chat)

    def _count_chat(self, payload: dict[str, Any]) -> bool:
        """Count others' messages under a table. True for the bot's own there, which are read."""
        if not (publishers := self.bot.publishers.in_channel(int(payload["channel_id"]))):
            return False
        if self.bot.user and int(payload["author"]["id"]) == self.bot.user.id:
            return True
        for publisher in publishers:
            publisher.saw_message(int(payload["id"]))
        return False

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.flags.ephemeral:
            return
        for publisher in self.bot.publishers.in_channel(message.channel.id):
            if not is_ping(message):  # a ping is soon deleted, so it buries nothing
                publisher.saw_message(message.id)
            if _shows(message, publisher.table.view().name):
                publisher.message.saw_table(message.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        for publisher in self.bot.publishers.in_channel(event.channel_id):
            publisher.saw_deletion({event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for publisher in self.bot.publishers.in_channel(event.channel_id):
            publisher.saw_deletion(event.message_ids)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._gone(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._gone(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for table in self.bot.registry.tables(guild.id):
            if table.private_to:
                with suppress(StoreUnavailable):  # its own clocks close it later
                    await table.close()
            else:
                await self._gone(table.channel_id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        for publisher in self.bot.publishers.in_channel(event.thread_id):
            if event.data["thread_metadata"]["archived"]:
                publisher.bring_back()
            else:
                publisher.wake()

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")  # without the intent, only about the bot itself
    async def permissions_may_have_changed(self, _before: _InGuild, after: _InGuild) -> None:
        for publisher in self._in(after.guild):
            publisher.wake()

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.bot.publishers.context.guilds_down.add(guild.id)
        for publisher in self._in(guild):
            publisher.table.unseen()

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def guild_is_back(self, guild: discord.Guild) -> None:
        self.bot.publishers.context.guilds_down.discard(guild.id)
        for publisher in self._in(guild):
            publisher.wake()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.bot.publishers.context.shards_down.add(shard_id)
        for publisher in self.bot.publishers.on_shard(shard_id):
            publisher.table.unseen()

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener("on_shard_connect")
    async def shard_is_back(self, shard_id: int) -> None:
        self.bot.publishers.context.shards_down.discard(shard_id)
        for publisher in self.bot.publishers.on_shard(shard_id):
            publisher.wake()

    def _in(self, guild: discord.Guild) -> list[AnyPublisher]:
        return [self.bot.publishers.of(table) for table in self.bot.registry.tables(guild.id)]

    async def _gone(self, channel_id: int) -> None:
        for publisher in self.bot.publishers.in_channel(channel_id):
            await publisher.saw_channel_go()


def _shows(message: discord.Message, name: str) -> bool:
    """Whether a message has the buttons of the table with this name."""
    targets = filter(None, map(ids.parse, button_ids(message)))
    return any(to.verb == "more" and decisions.table_name(to) == name for to in targets)


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Channels(bot))
