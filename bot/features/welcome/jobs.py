"""The job that posts a guild's welcome."""

from dataclasses import dataclass
from functools import partial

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
    """Posts once. Where the bot may post nowhere, it waits for its next start or invitation."""

    service: TimerService
    settings: GuildSettingsCache
    context: PublishContext

    def start(self) -> None:
        self.service.handle(store.JOB, self._run, retry_seconds=posts.RETRY_SECONDS)

    async def _run(self, timer: Timer) -> None:
        guild = self.context.client.get_guild(timer.guild_id)
        if guild and guild.unavailable:
            return  # it is tried again
        if not (guild and (channel_id := screens.channel_in(guild))):
            await self.service.finish(timer, partial(store.put_off, guild_id=timer.guild_id))
            return
        with audience.posting(self.settings.of(guild.id), screens.language_of(guild)):
            screen = screens.welcome()
        await announce(self.service, self.context, timer, channel_id, screen)
        # Not finish: a refusal has moved the timer, and would be met again.
        await self.service.database.write(timers.cancel, store.JOB, timer.guild_id)
