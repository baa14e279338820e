"""Posts lobbies, and keeps them up to date.

Too many things change what a lobby shows for each to report it. So every few minutes each lobby
is worked out again, and is edited only if it would read differently.
"""

from collections.abc import Awaitable, Collection, Mapping
from contextlib import suppress

import structlog

from bot.features.leaderboard.membership import Membership
from bot.features.lobby import screens, store
from bot.jobs import posts
from bot.jobs.timers import TimerService
from bot.store.db.database import Connection, StoreUnavailable
from bot.store.db.timers import Timer
from bot.store.guilds import admin_log
from bot.store.guilds.cache import GuildSettingsCache
from bot.store.guilds.settings import GuildSettings, Lobby
from bot.ui import audience
from bot.ui.announcements import announce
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

REFRESH_SECONDS = 180
_HOUR = 3_600


class Lobbies:
    """The lobbies of this process's guilds."""

    def __init__(
        self,
        timers: TimerService,
        settings: GuildSettingsCache,
        membership: Membership,
        context: PublishContext,
    ) -> None:
        self._timers = timers
        self._settings = settings
        self._membership = membership
        self._context = context
        self._refreshing = False
        # For the hour: each guild's leaders whom Discord has confirmed, and the lobbies that it
        # would not let us edit. Asking at each refresh would count toward its limits.
        self._hour = settings.now() // _HOUR
        self._confirmed: dict[int, set[int]] = {}
        self._refused: set[int] = set()

    async def start(self) -> None:
        self._timers.handle(store.JOB, self._post, retry_seconds=posts.RETRY_SECONDS)
        if any(settings.lobbies for settings in self._settings.in_use()):
            await self._keep_refreshing()

    async def saw_deletion(self, guild_id: int, channel_id: int, gone: Collection[int]) -> None:
        lobby = self._settings.of(guild_id).lobbies.get(channel_id)
        if lobby and lobby.message_id in gone:
            with suppress(StoreUnavailable):  # its next edit finds that it has gone
                await self._note(guild_id, channel_id, lobby, None)

    async def _post(self, timer: Timer) -> None:
        guild_id, (channel_id, left) = timer.guild_id, store.channels_of(timer)
        screen = await self._screen(guild_id)

        async def take_over(message_id: int) -> None:
            def decide(settings: GuildSettings) -> Mapping[str, object]:
                others = {c: lobby for c, lobby in settings.lobbies.items() if c != left}
                return {"lobbies": others | {channel_id: Lobby(message_id, screen.checksum())}}

            before, _ = await self._settings.change(guild_id, decide, lambda *_: None)
            for where in before.lobbies.keys() & {channel_id, left}:
                if (earlier := before.lobbies[where].message_id) != message_id:
                    with suppress(*DISCORD_ERRORS):  # if it stays, its buttons still work
                        await self._context.message(where, earlier).delete()

        await announce(self._timers, self._context, timer, channel_id, screen, on_posted=take_over)
        await self._timers.finish(timer)
        await self._keep_refreshing()

    async def _keep_refreshing(self) -> None:
        if not self._refreshing:
            self._refreshing = True
            await self._timers.repeat("lobbies", self._refresh_all, REFRESH_SECONDS)

    async def _refresh_all(self) -> float:
        """In turn, so that lobbies never crowd out the tables' own requests."""
        if (hour := self._settings.now() // _HOUR) != self._hour:
            self._hour, self._confirmed, self._refused = hour, {}, set()
        for guild in self._context.client.guilds:
            if self._settings.of(guild.id).lobbies and not self._timers.tasks.stopping:
                with suppress(StoreUnavailable):
                    await self._refresh(guild.id)
        return REFRESH_SECONDS

    async def _refresh(self, guild_id: int) -> None:
        screen = await self._screen(guild_id)
        checksum = screen.checksum()
        for channel_id, lobby in self._settings.of(guild_id).lobbies.items():
            if lobby.checksum == checksum or lobby.message_id in self._refused:
                continue
            edited: Lobby | None = lobby._replace(checksum=checksum)
            await self._context.rate_limiter.turn()
            try:
                await self._context.message(channel_id, lobby.message_id).edit(**screen.to_edit())
            except DISCORD_ERRORS as error:
                if code_of(error) not in (MESSAGE_GONE, *PLACE_GONE):
                    log.warning("A lobby could not be edited", error=describe(error))
                    if not may_pass(error):
                        self._refused.add(lobby.message_id)
                    continue
                edited = None
            await self._note(guild_id, channel_id, lobby, edited)

    async def _screen(self, guild_id: int) -> Screen:
        guild = self._settings.today(guild_id)

        def read() -> Awaitable[store.News]:
            return self._timers.database.read(store.read, guild)

        news = await read()
        if not {each.user_id for each in news.standings} <= self._confirmed.get(guild_id, set()):
            news = await self._membership.checked(guild_id, read)
            self._confirmed[guild_id] = {each.user_id for each in news.standings}
        with audience.posting(guild.settings):
            return screens.lobby(news, guild.settings)

    async def _note(self, guild_id: int, channel_id: int, old: Lobby, new: Lobby | None) -> None:
        """Store what became of a lobby, unless another has taken its place meanwhile."""

        def decide(settings: GuildSettings) -> Mapping[str, object]:
            lobbies: dict[int, Lobby | None] = dict(settings.lobbies)
            if (known := lobbies.get(channel_id)) and known.message_id == old.message_id:
                lobbies[channel_id] = new
            return {"lobbies": {c: lobby for c, lobby in lobbies.items() if lobby}}

        await self._settings.change(guild_id, decide, lambda *_: None)


async def move_home(
    settings: GuildSettingsCache, guild_id: int, admin_id: int, channel_id: int
) -> None:
    """Make this the guild's home channel, and bring the lobby here from the last one."""
    guild = settings.today(guild_id)

    def follow(connection: Connection, before: GuildSettings, _after: GuildSettings) -> None:
        if channel_id in before.lobbies:  # it stays, since it may be pinned
            admin_log.note(connection, guild, admin_id, "home", channel=channel_id)
        else:
            store.schedule(connection, guild, admin_id, channel_id, before.home_channel)

    await settings.change(guild_id, lambda _: {"home_channel": channel_id}, follow)
