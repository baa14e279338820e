"""Posts a tournament's announcement, and keeps it up to date until the tournament is over.

Each minute it is worked out again, and is edited only if it would read differently. So a round, a
bar, a deletion or a reset need not report to it.
"""

from contextlib import suppress

import structlog

from bot.features.tournaments.screens import posts
from bot.features.tournaments.store import announcements, results
from bot.features.tournaments.store.announcements import Posted
from bot.features.tournaments.store.results import Top
from bot.jobs.timers import TimerService
from bot.store.db.database import StoreUnavailable
from bot.store.db.timers import Timer
from bot.store.guilds.cache import GuildSettingsCache
from bot.ui import audience
from bot.ui.announcements import REFUSED_SECONDS, announce
from bot.ui.interactions.discord_errors import (
    DISCORD_ERRORS,
    MESSAGE_GONE,
    PLACE_GONE,
    code_of,
    describe,
    may_pass,
)
from bot.ui.interactions.layout import Screen
from bot.ui.publishing.context import PublishContext

log = structlog.get_logger()

REFRESH_SECONDS = 60


class Announcements:
    """The announcements of this process's guilds."""

    def __init__(
        self, timers: TimerService, settings: GuildSettingsCache, context: PublishContext
    ) -> None:
        self._timers = timers
        self._database = timers.database
        self._settings = settings
        self._context = context
        self._refreshing = False
        self._wanted = False  # whether another refresh is to follow this one
        self._refused: dict[int, float] = {}  # when Discord last refused to edit each message

    def keep_refreshing(self) -> None:
        """It waits by the running time, so neither a restart nor a false date hurries an edit."""
        self._wanted = True
        if not self._refreshing:
            self._refreshing = True
            self._timers.tasks.later(REFRESH_SECONDS, self._refresh_all)

    async def post(self, timer: Timer, top: Top) -> bool:
        """Post a timer's announcement. False if its channel is gone."""
        tournament, screen = top.tournament, self._screen(top)
        where = (tournament.guild_id, tournament.number, tournament.channel_id)

        async def note(message_id: int) -> None:
            posted = Posted(*where, message_id, screen.checksum(), top.leader)
            await self._database.write(announcements.save, posted)

        first = posts.notifying(screen, timer.guild_id, self._role(top))
        return await announce(self._timers, self._context, timer, where[2], first, on_posted=note)

    async def _refresh_all(self) -> None:
        """In turn, so that announcements never crowd out the tables' own requests."""
        self._wanted, more = False, True
        try:
            with suppress(StoreUnavailable):
                found = await self._database.read(announcements.every, self._database.shards)
                more = bool(found)
                for posted in found:
                    if not self._timers.tasks.stopping:
                        await self._refresh(posted)
        finally:
            self._refreshing = False
            if more or self._wanted:
                self.keep_refreshing()

    async def _refresh(self, posted: Posted) -> None:
        if abs(self._timers.now() - self._refused.get(posted.message_id, 0)) < REFUSED_SECONDS:
            return
        self._refused.pop(posted.message_id, None)
        top = await self._database.read(results.top, posted.guild_id, posted.number)
        shown = await self._edit(posted, top) if top else None
        if shown is None:
            await self._database.write(announcements.forget, posted)
        elif shown != posted:
            await self._database.write(announcements.save, shown)

    async def _edit(self, posted: Posted, top: Top) -> Posted | None:
        """Edit it if it has changed. Gives what it now shows, or None if no edit is to follow."""
        # The checksum leaves out the news of a new leader, which so stays until the next change.
        checksum, leader = self._screen(top).checksum(), top.leader or posted.leader
        if checksum != posted.checksum:
            screen = self._screen(top, new_leader=leader != posted.leader)
            await self._context.rate_limiter.turn()
            try:
                message = self._context.message(posted.channel_id, posted.message_id)
                await message.edit(**screen.to_edit())
            except DISCORD_ERRORS as error:
                if code_of(error) in (MESSAGE_GONE, *PLACE_GONE):
                    return None
                log.warning("An announcement could not be edited", error=describe(error))
                if may_pass(error):  # it may have landed, so what it shows is unknown
                    return posted._replace(checksum=0)
                if top.tournament.open:
                    self._refused[posted.message_id] = self._timers.now()
                    return posted
        return posted._replace(checksum=checksum, leader=leader) if top.tournament.open else None

    def _screen(self, top: Top, *, new_leader: bool = False) -> Screen:
        with audience.posting(self._settings.of(top.tournament.guild_id)):
            now, role = self._timers.now(), self._role(top)
            return posts.announcement(top, now, role, new_leader=new_leader)

    def _role(self, top: Top) -> int:
        """The role to mention, or 0 if there is none or it has been deleted."""
        role_id = top.tournament.role_id
        guild = self._context.client.get_guild(top.tournament.guild_id) if role_id else None
        return 0 if guild and not guild.unavailable and not guild.get_role(role_id) else role_id
