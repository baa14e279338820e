"""Finds out who has left a server, without the privileged intent that would tell us.

Any bot may ask the gateway about 100 members at once, by id. So a leaderboard asks about those it
is about to show, and about the richest of those it hides.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Collection

import aiohttp
import discord

from bot.features.leaderboard.store.boards import Page
from bot.store.chips import wallets
from bot.store.db.database import Database

_ABSENTEES = 80
_ROUNDS = 3
_ROUNDS_WHEN_IT_MATTERS = 12
_PATIENCE_SECONDS = 0.8
# The gateway takes 120 commands a minute, and heartbeats need some.
_CALLS_A_MINUTE = 40
_ONE_SERVERS_SHARE = 20


class Membership:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now
        self._calls: deque[tuple[float, int]] = deque(maxlen=_CALLS_A_MINUTE)

    async def checked(
        self,
        guild: discord.Guild | None,
        read: Callable[[], Awaitable[Page]],
        *,
        for_good: bool = False,
    ) -> Page:
        """The page, with its members confirmed if Discord answers in time.

        A page that is to be kept ``for_good`` is not held to the allowance of calls.
        """
        page = await read()
        if guild is None:
            return page
        also = set(await self._database.read(wallets.absent, guild.id, _ABSENTEES))
        asked: set[int] = set()
        for _ in range(_ROUNDS_WHEN_IT_MATTERS if for_good else _ROUNDS):
            ask = ({standing.user_id for standing in page.standings} | also) - asked
            if (
                not ask
                or not (for_good or self._may_call(guild.id))
                or not await self._call(guild, ask)
            ):
                break
            asked |= ask
            page = await read()
        return page

    def _may_call(self, guild_id: int) -> bool:
        recent = [caller for when, caller in self._calls if self._now() - when < 60]
        return len(recent) < _CALLS_A_MINUTE and recent.count(guild_id) < _ONE_SERVERS_SHARE

    async def _call(self, guild: discord.Guild, user_ids: Collection[int]) -> bool:
        """True if anything changed."""
        self._calls.append((self._now(), guild.id))
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                found = await guild.query_members(user_ids=list(user_ids), limit=100, cache=False)
        except (OSError, RuntimeError, KeyError, aiohttp.ClientError, discord.DiscordException):
            return False  # a timeout is an OSError; a shard that is down raises the others
        names: dict[int, str | None] = dict.fromkeys(user_ids)
        names |= {member.id: member.display_name for member in found}
        known = await self._database.read(wallets.find, guild.id, user_ids)
        if all(names[user] == (w.name if w.present else None) for user, w in known.items()):
            return False
        await self._database.write(wallets.mark_present, guild.id, names)
        return True
