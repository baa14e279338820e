"""The job that posts a guild's welcome."""

from dataclasses import dataclass

from bot.features.welcome import screens, store
from bot.jobs import posts
from bot.jobs.timers import TimerService
from bot.store.db import timers
from bot.store.db.timers import Timer
from bot.store.guilds.cache import GuildSettingsCache
from bot.ui import audience
from bot.ui.announcements import announce
from bot.ui.publishing.context import PublishContext


@dataclass(frozen=True)
class WelcomeJob:
    """Posts once. Where the bot may not post, it gives up: a late welcome would be noise."""

    service: TimerService
    settings: GuildSettingsCache
    context: PublishContext

    def start(self) -> None:
        self.service.handle(store.JOB, self._run, retry_seconds=posts.RETRY_SECONDS)

    async def _run(self, timer: Timer) -> None:
        guild = self.context.client.get_guild(timer.guild_id)
        if guild and guild.unavailable:
            return  # it is tried again
        if guild and (channel_id := screens.channel_in(guild)):
            with audience.posting(self.settings.of(guild.id), screens.language_of(guild)):
                screen = screens.welcome()
            await announce(self.service, self.context, timer, channel_id, screen)
        await self.service.database.write(timers.cancel, store.JOB, timer.guild_id)
