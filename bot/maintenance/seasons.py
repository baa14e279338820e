"""The jobs that announce a season's end, end it, and post its winners."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.core.refusals import Refusal
from bot.features.admin.service import AdminActions
from bot.features.leaderboard.membership import Membership
from bot.features.leaderboard.screens import season_ended
from bot.features.leaderboard.store import seasons
from bot.features.seasons import schedule, store
from bot.features.seasons.schedule import Terms
from bot.features.seasons.screens import posts as screens
from bot.features.tournaments.service import Tournaments
from bot.maintenance import posts
from bot.maintenance.announcements import announce
from bot.maintenance.timers import TimerService
from bot.store.db.timers import Timer
from bot.store.guilds.settings import Guild
from bot.store.play import tallies
from bot.store.tournaments import stored
from bot.tables.registry import TableRegistry
from bot.ui import audience, posting
from bot.ui.interactions.layout import Screen
from bot.ui.publishing.context import PublishContext

_LOOK_AGAIN_SECONDS = 3_600  # at a channel in which the bot cannot post


@dataclass(frozen=True)
class SeasonJobs:
    """A run that returns early is tried again, as while the host's clock is in doubt."""

    service: TimerService
    registry: TableRegistry
    membership: Membership
    context: PublishContext
    tournaments: Tournaments

    def start(self) -> None:
        for job, handler in (
            (store.NOTICE, self._give_notice),
            (store.END, self._end),
            (store.RESULT, self._post_result),
            (store.CALLED_OFF, self._call_off),
        ):
            self.service.handle(job, handler, retry_seconds=posts.RETRY_SECONDS)

    async def _give_notice(self, timer: Timer) -> None:
        if not await self._truly_due(timer):
            return
        database, guild, day = self.service.database, self._today(timer), int(timer.key)
        channel_id = Terms.of(guild.settings).channel_if_on
        if channel_id is None or guild.now < schedule.notice_at(guild, day):
            await self._plan_again(guild, timer)  # a channel, the zone or the clock has changed
        elif posting.obstacle(self.context.client, channel_id):
            await self.service.finish(timer, again_at=guild.now + _LOOK_AGAIN_SECONDS)
        else:
            number, at = await database.read(tallies.season, guild.id), schedule.end_at(guild, day)
            with audience.posting(guild.settings):
                screen = screens.notice(number, at, guild.settings)
            await self._post(timer, channel_id, screen)
            await database.write(store.announced, timer, number, at)
            self.service.wake()

    async def _end(self, timer: Timer) -> None:
        if not await self._truly_due(timer):
            return
        database, guild = self.service.database, self._today(timer)
        number, at = store.numbers_in(timer)
        read = partial(database.read, seasons.as_it_stands, guild)
        standing = await self.membership.checked(guild.id, read, for_good=True)
        if standing.number != number or guild.now < at or not guild.settings.season_channel:
            await self._plan_again(guild, timer)
            return
        tournament = await database.read(stored.current, guild.id)
        if tournament and tournament.ends <= at:  # after an outage, its prizes are this season's
            await self.tournaments.finish(guild.id, tournament.number)
        assert self.context.client.user is not None
        guild = self._today(timer)  # its admins had time to change the starting chips
        actions = AdminActions(self.registry, guild.id, self.context.client.user.id)
        also = partial(store.ended, guild=guild, end=timer)
        with suppress(Refusal):  # an admin has just ended it, or called the end off
            await actions.end_season(number, reset=guild.settings.season_reset, also=also)
        self.service.wake()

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

    async def _truly_due(self, timer: Timer) -> bool:
        time = await self.service.clock.look()
        return not time.wait and time.seen >= timer.due

    async def _plan_again(self, guild: Guild, timer: Timer) -> None:
        await self.service.database.write(store.plan_again, guild, timer)
        self.service.wake()

    async def _post(self, timer: Timer, channel_id: int, screen: Screen) -> None:
        await announce(self.service, self.context, timer, channel_id, screen)

    def _today(self, timer: Timer) -> Guild:
        return self.registry.context.guild_settings.today(timer.guild_id)
