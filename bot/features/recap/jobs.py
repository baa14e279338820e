"""The job that posts a guild's weekly recap."""

from dataclasses import dataclass
from functools import partial

from bot.core.refusals import Refusal
from bot.features.leaderboard.membership import Membership
from bot.features.recap import store
from bot.features.recap.screens import post
from bot.jobs import posts
from bot.jobs.timers import TimerService
from bot.store.db.timers import Timer
from bot.store.guilds.cache import GuildSettingsCache
from bot.store.guilds.settings import WEEK, Guild
from bot.ui import audience
from bot.ui.announcements import announce
from bot.ui.publishing.context import PublishContext


@dataclass(frozen=True)
class RecapJob:
    """Posts each week once it is over and graded. A run that returns early is tried again."""

    service: TimerService
    settings: GuildSettingsCache
    membership: Membership
    context: PublishContext

    def start(self) -> None:
        self.service.handle(store.JOB, self._run, retry_seconds=posts.RETRY_SECONDS)

    async def _run(self, timer: Timer) -> None:
        database, week = self.service.database, store.week_of(timer)
        if not self.membership.reachable(timer.guild_id) or (await self.service.clock.look()).wait:
            return
        guild = self.settings.today(timer.guild_id)
        if guild.settings.recap_channel is None:
            await database.write(store.stop, timer)
        elif guild.now < (due := store.due_at(guild, week)):  # the time zone has changed
            await self.service.finish(timer, again_at=due)
        elif await database.read(store.is_graded, guild.id, week):
            try:
                await self._post(timer, guild, week, guild.settings.recap_channel)
            except Refusal:  # Discord has not said who is still in the guild
                return
            # Nobody played in the weeks for which the bot was down.
            following = max(week + WEEK, guild.week - WEEK)
            await self.service.finish(timer, again_at=store.due_at(guild, following))

    async def _post(self, timer: Timer, guild: Guild, week: int, channel_id: int) -> None:
        read = partial(self.service.database.read, store.read, guild, week)
        if (await read()).empty:
            return
        recap = await self.membership.checked(guild.id, read, for_good=True)
        if not recap.empty:
            with audience.posting(guild.settings):
                screen = post.recap(recap)
            await announce(self.service, self.context, timer, channel_id, screen)
