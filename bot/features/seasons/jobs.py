"""The jobs that announce a season's end, end it, and post its winners."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.core.refusals import Refusal
from bot.features.leaderboard.membership import Membership
from bot.features.leaderboard.screens import season_ended
from bot.features.leaderboard.store import seasons
from bot.features.seasons import schedule, service, store
from bot.features.seasons.schedule import Terms
from bot.features.seasons.screens import posts as screens
from bot.jobs import posts
from bot.jobs.timers import TimerService
from bot.store.db.timers import Timer
from bot.store.guilds.season_timers import END, NOTICE
from bot.store.guilds.settings import Guild
from bot.store.play import tallies
from bot.tables.registry import TableRegistry
from bot.ui import audience, posting
from bot.ui.announcements import REFUSED_SECONDS, announce
from bot.ui.interactions.layout import Screen
from bot.ui.publishing.context import PublishContext


@dataclass(frozen=True)
class SeasonJobs:
    """A run that returns early is tried again, as while the host's clock is in doubt."""

    service: TimerService
    registry: TableRegistry
    membership: Membership
    context: PublishContext

    def start(self) -> None:
        handle = partial(self.service.handle, retry_seconds=posts.RETRY_SECONDS)
        handle(NOTICE, self._give_notice)
        handle(END, self._end, moves_chips=self._resets)
        handle(store.RESULT, self._post_result)
        handle(store.CALLED_OFF, self._call_off)

    async def _give_notice(self, timer: Timer) -> None:
        if not await self.service.clock.has_reached(timer.due):
            return
        database, guild, day = self.service.database, self._today(timer), int(timer.key)
        channel_id = Terms.of(guild.settings).channel_if_on
        if channel_id is None or guild.now < schedule.notice_at(guild, day):
            # A channel, the zone or the clock has changed.
            await database.write(store.plan_again, guild, timer)
            return
        if not posting.obstacle(self.context.client, channel_id):
            number = await database.read(tallies.season, guild.id)
            at = await database.read(store.end_at, guild, day)
            with audience.posting(guild.settings):
                screen = screens.notice(number, at, guild.settings)
            if await self._post(timer, channel_id, screen):
                await database.write(store.announced, timer, number, at)
                return
        await self.service.finish(timer, again_at=guild.now + REFUSED_SECONDS)

    async def _end(self, timer: Timer) -> None:
        reachable = self.membership.reachable(timer.guild_id)
        if not (reachable and await self.service.clock.has_reached(timer.due)):
            return
        database, guild = self.service.database, self._today(timer)
        number, at = store.numbers_in(timer)
        current = await database.read(tallies.season, guild.id)
        if current != number or guild.now < at or not guild.settings.season_channel:
            await database.write(store.plan_again, guild, timer)
            return
        if (later := await database.read(store.after_fees, guild, timer.due)) > timer.due:
            await self.service.finish(timer, again_at=later)
            return
        assert self.context.client.user is not None
        # Discord has not said who has left, or an admin has just ended it or called the end off.
        with suppress(Refusal):
            read = partial(database.read, seasons.as_it_stands, guild)
            await self.membership.checked(guild.id, read, for_good=True)
            guild = self._today(timer)  # its admins had time to change the starting chips
            await service.end(
                self.registry,
                guild.id,
                self.context.client.user.id,
                number,
                reset=guild.settings.season_reset,
                also=partial(store.ended, guild=guild, end=timer),
            )

    async def _post_result(self, timer: Timer) -> None:
        settings, (number, *starting) = self._today(timer).settings, store.numbers_in(timer)
        if settings.season_channel:
            season = await self.service.database.read(seasons.find, timer.guild_id, number)
            with audience.posting(settings):
                screen = season_ended(season, starting[0] if starting else None)
            await self._post(timer, settings.season_channel, screen)
        await self.service.finish(timer)

    async def _call_off(self, timer: Timer) -> None:
        number, channel_id = store.numbers_in(timer)
        with audience.posting(self._today(timer).settings):
            screen = screens.called_off(number)
        await self._post(timer, channel_id, screen)
        await self.service.finish(timer)

    async def _post(self, timer: Timer, channel_id: int, screen: Screen) -> bool:
        return await announce(self.service, self.context, timer, channel_id, screen)

    def _resets(self, timer: Timer) -> bool:
        return self._today(timer).settings.season_reset

    def _today(self, timer: Timer) -> Guild:
        return self.registry.context.guild_settings.today(timer.guild_id)
