"""Finds out who has left a guild, without the privileged intent that would tell us.

A leaderboard asks Discord about those it is about to show, and about the richest of those it hides.
Imported members are confirmed in the background, richest first, by a stored timer.
"""

from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Protocol, TypeVar

from bot.core.refusals import Refusal, Why
from bot.features.leaderboard.store import presence
from bot.features.leaderboard.store.boards import Standing
from bot.store.db.database import Database
from bot.store.db.timers import Timer
from bot.ui.members import MOST_IDS, GuildMembers

JOB = presence.JOB
RETRY_SECONDS = 10
_ABSENTEES = 80
_ROUNDS = 3
_ROUNDS_WHEN_IT_MATTERS = 12
# The gateway takes 120 commands a minute, and heartbeats need some.
_CALLS_A_MINUTE = 40
_ONE_GUILDS_SHARE = 20
_BACKGROUND_CALLS = 10  # in any RETRY_SECONDS, which makes 60 a minute
_PATIENCE_SECONDS = 0.8
_BACKGROUND_PATIENCE_SECONDS = 10
_LONGEST_PATIENCE_SECONDS = 90  # past the gateway's limit, discord.py holds a call for up to 60


class Listing(Protocol):
    """Anything that names members by their places, such as a page of a board."""

    @property
    def standings(self) -> Sequence[Standing]: ...


_Page = TypeVar("_Page", bound=Listing)


class Membership:
    """Confirms a page's members, within an allowance of gateway calls."""

    def __init__(self, database: Database, members: GuildMembers, now: Callable[[], float]) -> None:
        self._database = database
        self._members = members
        self._now = now
        self._calls: deque[tuple[float, int]] = deque(maxlen=_CALLS_A_MINUTE)
        self._background_calls: deque[float] = deque(maxlen=_BACKGROUND_CALLS)

    async def checked(
        self,
        guild_id: int,
        read: Callable[[], Awaitable[_Page]],
        *,
        for_good: bool = False,
    ) -> _Page:
        """The page, with its members confirmed if Discord answers in time.

        A page that is to be kept ``for_good`` waits for Discord, and is refused without its answer.
        """
        page = await read()
        absentees = await self._database.read(presence.absent, guild_id, _ABSENTEES)
        patience = _LONGEST_PATIENCE_SECONDS if for_good else _PATIENCE_SECONDS
        asked: set[int] = set()
        for _ in range(_ROUNDS_WHEN_IT_MATTERS if for_good else _ROUNDS):
            listed = dict.fromkeys([*(each.user_id for each in page.standings), *absentees])
            if not (ask := [each for each in listed if each not in asked][:MOST_IDS]):
                return page
            if not (self.reachable(guild_id) and (for_good or self._may_call(guild_id))):
                break
            self._calls.append((self._now(), guild_id))
            if (names := await self._members.names(guild_id, ask, patience)) is None:
                break
            asked.update(ask)
            if await self._database.write(presence.mark_present, guild_id, names):
                page = await read()
        if for_good:
            raise Refusal(Why.MEMBERS_UNKNOWN)
        return page

    def reachable(self, guild_id: int) -> bool:
        return self._members.reachable(guild_id)

    async def confirm_imported(self, timer: Timer) -> None:
        """Ask about the next imported members. A run that returns early is tried again."""
        guild_id, calls = timer.guild_id, self._background_calls
        used_up = len(calls) == calls.maxlen and 0 <= self._now() - calls[0] < RETRY_SECONDS
        if used_up or not self.reachable(guild_id):
            return
        calls.append(self._now())
        user_ids, next_key = await self._database.read(presence.next_imported, timer, MOST_IDS)
        names = await self._members.names(guild_id, user_ids, _BACKGROUND_PATIENCE_SECONDS)
        if names is not None:
            following = replace(timer, key=next_key, due=int(self._now())) if next_key else None
            await self._database.write(presence.confirmed, timer, names, following)

    def _may_call(self, guild_id: int) -> bool:
        recent = [caller for when, caller in self._calls if abs(self._now() - when) < 60]
        return len(recent) < _CALLS_A_MINUTE and recent.count(guild_id) < _ONE_GUILDS_SHARE
