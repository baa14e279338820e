"""What tournaments do when their timers are due: start, announce, end and post the result."""

import asyncio
from contextlib import suppress
from functools import partial

import discord
from discord.ext import commands

from bot.client import Upcard
from bot.features.tournaments.screens import posts
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.store import jobs, results, starting, stored
from bot.features.tournaments.store.stored import Status, Tournament
from bot.maintenance.announcements import announce
from bot.maintenance.posts import RETRY_SECONDS
from bot.store.db.database import StoreUnavailable
from bot.store.db.timers import Timer
from bot.ui import audience
from bot.ui.interactions.layout import Screen
from cogs import FeatureCog


class TournamentJobs(FeatureCog):
    def __init__(self, bot: Upcard, service: Tournaments) -> None:
        super().__init__(bot)
        self.service = service

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        handle = partial(self.bot.timers.handle, retry_seconds=RETRY_SECONDS)
        handle(jobs.SERIES, self._start_weekly, moves_chips=lambda _: True)
        handle(jobs.ANNOUNCE, self._announce)
        handle(jobs.END, self._end, moves_chips=lambda _: True)
        handle(jobs.RESULT, self._post_result)
        handle(jobs.FEES_TAKEN, self._post_fees_taken)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._channel_gone(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_gone(event.guild_id, event.thread_id)

    async def _channel_gone(self, guild_id: int, channel_id: int) -> None:
        # Safe to ignore: the next weekly post detects the deleted channel too.
        with suppress(StoreUnavailable):
            await self.bot.database.write(starting.note_channel_gone, guild_id, channel_id)

    async def _start_weekly(self, timer: Timer) -> None:
        if not await self.bot.timers.clock.has_reached(timer.due):
            return
        if self.bot.get_guild(timer.guild_id):
            await self.service.start_weekly(timer)
            self.bot.timers.wake()
        else:  # it has removed the bot
            await self.bot.timers.finish(timer)

    async def _end(self, timer: Timer) -> None:
        tournament = await self._tournament(timer)
        by_admin = tournament is not None and tournament.status != Status.RUNNING
        if by_admin or await self.bot.timers.clock.has_reached(timer.due):
            await self.service.finish(timer.guild_id, int(timer.key))
            self.bot.timers.wake()

    async def _announce(self, timer: Timer) -> None:
        tournament = await self._tournament(timer)
        if tournament and tournament.takes_moves(self.bot.timers.now()):
            with audience.posting(self.bot.guild_settings.of(timer.guild_id)):
                await self._post(timer, tournament, posts.announcement(tournament))
        await self.bot.timers.finish(timer)

    async def _post_result(self, timer: Timer) -> None:
        if tournament := await self._tournament(timer):
            past = await self.bot.database.read(results.result, tournament)
            with audience.posting(self.bot.guild_settings.of(timer.guild_id)):
                drawn = await asyncio.to_thread(posts.podium_picture, past) if past.podium else None
                in_text = posts.result(tournament, past) if drawn else None
                await self._post(timer, tournament, posts.result(tournament, past, drawn), in_text)
        await self.bot.timers.finish(timer)

    async def _post_fees_taken(self, timer: Timer) -> None:
        if tournament := await self._tournament(timer):
            cents = int(timer.key.partition(":")[2])
            with audience.posting(self.bot.guild_settings.of(timer.guild_id)):
                await self._post(timer, tournament, posts.fees_taken(tournament, cents))
        await self.bot.timers.finish(timer)

    async def _tournament(self, timer: Timer) -> Tournament | None:
        number = int(timer.key.partition(":")[0])
        return await self.bot.database.read(stored.find, timer.guild_id, number)

    async def _post(
        self, timer: Timer, tournament: Tournament, screen: Screen, otherwise: Screen | None = None
    ) -> None:
        bot, channel_id = self.bot, tournament.channel_id
        if not await announce(
            bot.timers, bot.publishers.context, timer, channel_id, screen, otherwise
        ):
            await self._channel_gone(timer.guild_id, channel_id)
