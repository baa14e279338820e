"""Keeps the admins' settings free of channels that no longer exist."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from itertools import compress

import discord
from discord.ext.commands import Cog

from bot.features.admin import channels
from bot.features.admin.service import AdminActions
from bot.store.chips.ledger import NOBODY
from bot.store.db.database import StoreUnavailable
from bot.ui.interactions.discord_errors import DISCORD_ERRORS, PLACE_GONE, code_of
from cogs import FeatureCog


class DeletedChannels(FeatureCog):
    """Takes deleted channels out of the settings, also those deleted while the bot was down."""

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._forget(channel.guild.id, {channel.id: channel.name})

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        name = event.thread.name if event.thread else ""
        await self._forget(event.guild_id, {event.thread_id: name})

    @Cog.listener()
    async def on_ready(self) -> None:
        for guild in self.bot.guilds:  # in turn, so that a start makes no burst of requests
            await self.catch_up(guild)

    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_join")
    async def catch_up(self, guild: discord.Guild) -> None:
        settings = self.bot.guild_settings.of(guild.id)
        if self.bot.is_ready() and (named := {*settings.channels, *channels.posted_in(settings)}):
            await self.look_for(guild.id, named)

    async def look_for(self, guild_id: int, channel_ids: Iterable[int]) -> None:
        """Forget those of these channels that Discord says are gone.

        It has to be asked, because an archived thread is missing from the cache too.
        """
        if guild := self.bot.get_guild(guild_id):
            unseen = [each for each in channel_ids if not guild.get_channel_or_thread(each)]
            gone = await asyncio.gather(*map(self._is_gone, unseen))
            await self._forget(guild_id, dict.fromkeys(compress(unseen, gone), ""))

    async def _is_gone(self, channel_id: int) -> bool:
        try:
            await self.bot.fetch_channel(channel_id)
        except (*DISCORD_ERRORS, discord.InvalidData) as error:
            return code_of(error) in PLACE_GONE
        return False

    async def _forget(self, guild_id: int, deleted: dict[int, str]) -> None:
        if deleted:
            with suppress(StoreUnavailable):  # the panel and the next start look again
                await AdminActions(self.bot.registry, guild_id, NOBODY).forget_channels(deleted)
