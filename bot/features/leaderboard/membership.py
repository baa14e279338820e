"""Finds out who has left a guild, without the privileged intent that would tell us.

A leaderboard asks Discord about those it is about to show, and about the richest of those it hides.
"""

from collections import deque
from collections.abc import Awaitable, Callable, Collection

from bot.features.leaderboard.store import presence
from bot.features.leaderboard.store.boards import Page
from bot.store.chips import wallets
from bot.store.db.database import Database
from bot.ui.members import GuildMembers

_ABSENTEES = 80
_ROUNDS = 3
_ROUNDS_WHEN_IT_MATTERS = 12
# The gateway takes 120 commands a minute, and heartbeats need some.
_CALLS_A_MINUTE = 40
_ONE_GUILDS_SHARE = 20


class Membership:
    """Confirms a page's members, within an allowance of gateway calls."""

    def __init__(self, database: Database, members: GuildMembers, now: Callable[[], float]) -> None:
        self._database = database
        self._members = members
        self._now = now
        self._calls: deque[tuple[float, int]] = deque(maxlen=_CALLS_A_MINUTE)

    async def checked(
        self,
        guild_id: int,
        read: Callable[[], Awaitable[Page]],
        *,
        for_good: bool = False,
    ) -> Page:
        """The page, with its members confirmed if Discord answers in time.

        A page that is to be kept ``for_good`` is not held to the allowance of calls.
        """
        page = await read()
        if not self._members.reachable(guild_id):
            return page
        also = set(await self._database.read(presence.absent, guild_id, _ABSENTEES))
        asked: set[int] = set()
        for _ in range(_ROUNDS_WHEN_IT_MATTERS if for_good else _ROUNDS):
            ask = ({standing.user_id for standing in page.standings} | also) - asked
            if (
                not ask
                or not (for_good or self._may_call(guild_id))
                or not await self._call(guild_id, ask)
            ):
                break
            asked |= ask
            page = await read()
        return page

    def _may_call(self, guild_id: int) -> bool:
        recent = [caller for when, caller in self._calls if self._now() - when < 60]
        return len(recent) < _CALLS_A_MINUTE and recent.count(guild_id) < _ONE_GUILDS_SHARE

    async def _call(self, guild_id: int, user_ids: Collection[int]) -> bool:
        """Ask Discord about these members, and store the answer. True if anything changed."""
        self._calls.append((self._now(), guild_id))
        if (found := await self._members.names(guild_id, user_ids)) is None:
            return False
        names = {user_id: found.get(user_id) for user_id in user_ids}
        known = await self._database.read(wallets.find, guild_id, user_ids)
        if all(names[user] == (w.name if w.present else None) for user, w in known.items()):
            return False
        await self._database.write(presence.mark_present, guild_id, names)
        return True
