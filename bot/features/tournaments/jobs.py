"""What tournaments do when their timers are due: start, end, and make their posts."""

import asyncio
from functools import partial

from bot.features.tournaments.announcements import Announcements
from bot.features.tournaments.screens import posts
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.store import jobs, results, stored
from bot.features.tournaments.store.stored import Status, Tournament
from bot.jobs.posts import RETRY_SECONDS
from bot.jobs.timers import TimerService
from bot.store.db.timers import Timer
from bot.store.guilds.cache import GuildSettingsCache
from bot.ui import audience
from bot.ui.announcements import announce
from bot.ui.interactions.layout import Screen
from bot.ui.publishing.context import PublishContext


class TournamentJobs:
    """A run that returns early is tried again, as while the host's clock is in doubt."""

    def __init__(
        self,
        timers: TimerService,
        service: Tournaments,
        settings: GuildSettingsCache,
        context: PublishContext,
    ) -> None:
        self.timers = timers
        self.service = service
        self.settings = settings
        self.context = context
        self._announcements = Announcements(timers, settings, context)

    def start(self) -> None:
        handle = partial(self.timers.handle, retry_seconds=RETRY_SECONDS)
        handle(jobs.SERIES, self._start_weekly, moves_chips=lambda _: True)
        handle(jobs.END, self._end, moves_chips=lambda _: True)
        handle(jobs.ANNOUNCE, self._announce)
        handle(jobs.LAST_CALL, self._last_call)
        for job in (jobs.RESULT, jobs.FEES_TAKEN):
            handle(job, self._post)
        self._announcements.keep_refreshing()

    async def _start_weekly(self, timer: Timer) -> None:
        if not await self.timers.clock.has_reached(timer.due):
            return
        if self.context.client.get_guild(timer.guild_id):
            await self.service.start_weekly(timer)
        else:  # it has removed the bot
            await self.timers.finish(timer)

    async def _end(self, timer: Timer) -> None:
        tournament = await self._tournament(timer)
        by_admin = tournament is not None and tournament.status != Status.RUNNING
        if by_admin or await self.timers.clock.has_reached(timer.due):
            await self.service.finish(timer.guild_id, int(timer.key))

    async def _announce(self, timer: Timer) -> None:
        top = await self.timers.database.read(results.top, timer.guild_id, int(timer.key))
        wanted = top and top.tournament.takes_entries(self.timers.now())
        if top and wanted and not await self._announcements.post(timer, top):
            await self.service.channel_gone(timer.guild_id, top.tournament.channel_id)
        await self.timers.finish(timer)
        self._announcements.keep_refreshing()

    async def _last_call(self, timer: Timer) -> None:
        if await self.timers.clock.has_reached(timer.due):
            await self._post(timer)

    async def _post(self, timer: Timer) -> None:
        if tournament := await self._tournament(timer):
            with audience.posting(self.settings.of(timer.guild_id)):
                screens = await self._screens(timer, tournament)
            where = tournament.channel_id
            if screens and not await announce(self.timers, self.context, timer, where, *screens):
                await self.service.channel_gone(timer.guild_id, where)
        await self.timers.finish(timer)

    async def _screens(self, timer: Timer, tournament: Tournament) -> list[Screen]:
        """A timer's post, if it is still wanted, and then any to use if its picture is refused."""
        if timer.job == jobs.LAST_CALL:
            top = await self.timers.database.read(results.top, timer.guild_id, tournament.number)
            now = self.timers.now()
            return [posts.last_call(top, now)] if top and tournament.takes_moves(now) else []
        if timer.job == jobs.FEES_TAKEN:
            return [posts.fees_taken(tournament, int(timer.key.partition(":")[2]))]
        past = await self.timers.database.read(results.result, tournament)
        drawn = await asyncio.to_thread(posts.podium_picture, past) if past.podium else None
        in_text = posts.result(tournament, past)
        return [posts.result(tournament, past, drawn), in_text] if drawn else [in_text]

    async def _tournament(self, timer: Timer) -> Tournament | None:
        number = int(timer.key.partition(":")[0])
        return await self.timers.database.read(stored.find, timer.guild_id, number)
