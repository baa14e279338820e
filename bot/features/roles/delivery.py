"""Gives and takes roles until Discord matches the store.

The store says who should have a role. Each request is recorded before it is sent, and each try
starts by asking Discord what the member has. So a try can die at any point and be run again.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

import structlog

from bot.core.roles import Cause, Problem, RoleMember, Roles, Unreachable
from bot.features.roles.store import holdings, listings
from bot.features.roles.store.holdings import Holding, Key, Outcome
from bot.store.db.database import Connection, StoreUnavailable
from bot.store.db.timers import Timer
from bot.store.guilds.settings import Guild
from bot.tables.registry import TableRegistry

log = structlog.get_logger()
_T = TypeVar("_T")
_Rest = ParamSpec("_Rest")

_ROWS_A_RUN = 20  # then other guilds have their turn
_TRIES_BEFORE_REFUND = 6


class Delivery:
    """The only code that changes members' roles."""

    def __init__(self, registry: TableRegistry, roles: Roles) -> None:
        self._registry = registry
        self._database = registry.context.database
        self._roles = roles
        self._locks: WeakValueDictionary[Key, asyncio.Lock] = WeakValueDictionary()

    def lock(self, key: Key) -> asyncio.Lock:
        """Orders the changes to one role of one member. One process serves a guild."""
        return self._locks.setdefault(key, asyncio.Lock())

    async def run(self, timer: Timer) -> None:
        """The handler of ``holdings.JOB``."""
        for key in await self._database.read(holdings.due, self._today(timer), _ROWS_A_RUN):
            if self._registry.context.tasks.stopping:
                return
            if (lock := self.lock(key)).locked():  # a request can hang for minutes
                await self._write(holdings.try_later, key)
                continue
            try:
                async with lock:
                    await self.attempt(key)
            except StoreUnavailable:
                raise
            except Exception:  # it must not hold up the guild's other rows
                log.exception("A role could not be changed, and will be tried again")
                await self._write(holdings.try_later, key)
        await self._database.write(holdings.end_run, timer)

    async def attempt(self, key: Key, member: RoleMember | None = None) -> Outcome:
        """One try, under the key's lock. ``member`` must have been read under that lock too."""
        if (held := await self._database.read(holdings.find, key)) is None:
            return Outcome(done=True)
        try:
            if held.wanted(self._today(key).now):
                return await self._give(key, held, member)
            return await self._take(key, held)
        except Unreachable:
            return await self._write(holdings.try_later, key)

    async def _give(self, key: Key, held: Holding, member: RoleMember | None) -> Outcome:
        origin = await self._database.read(listings.origin, key.guild_id, key.role_id)
        check = partial(self._roles.problem_giving, key.guild_id, key.role_id, origin)
        finish = partial(holdings.end, giving=True, unsure_until=held.unsure_until)

        async def end(joined_ms: int | None, problem: Problem | None = None) -> Outcome:
            return await self._write(finish, key, joined_ms, problem)

        if (problem := check()) and problem.cause is Cause.DELETED:
            return await self._write(holdings.end_deleted, key)
        if problem and held.joined_ms is None and held.charge is None:  # still waiting for it
            return await self._write(holdings.note_stuck, key, problem)
        member = member or await self._roles.member(key.guild_id, key.user_id)
        if member is None:
            return await end(None, Problem(Cause.MEMBER_GONE))
        has, problem = member.has(key.role_id), check()
        if has and held.joined_ms != member.joined_ms:  # someone else gave it
            return await end(None)
        powerful = problem and problem.is_power
        if has and not powerful:
            # An extension of a paused role is refunded. A first purchase has already been given.
            return await end(held.joined_ms, problem if held.bought else None)
        if has:  # it has gained power, so it is taken back until it loses that again
            refusal = self._roles.problem_taking(key.guild_id, key.role_id)
            if refusal := refusal or await member.change(key.role_id, giving=False):
                return await self._write(holdings.note_stuck, key, refusal)
        elif powerful and held.joined_ms is not None and not self._unsure(key, held):
            return await end(None, problem)  # they lost it some other way, so it stays lost
        if held.charge is not None and held.tries >= _TRIES_BEFORE_REFUND:
            problem = problem or Problem(Cause.NO_ANSWER)
        if problem is None:
            if not await self._write(holdings.note_request, key, member.joined_ms, giving=True):
                return Outcome(done=False)
            # The role may have changed during that commit.
            if (problem := check() or await self._request(key, member, giving=True)) is None:
                return await end(member.joined_ms)
            # discord.py repeats a request that fails, so an earlier one may have taken effect.
            again = await self._roles.member(key.guild_id, key.user_id)
            if again and again.has(key.role_id) and again.joined_ms == member.joined_ms:
                return await end(member.joined_ms)
        if problem.cause is Cause.DELETED:
            return await self._write(holdings.end_deleted, key)
        if self._unsure(key, held):
            return await self._write(holdings.try_later, key, unsure_until=held.unsure_until)
        if held.charge is not None or problem.cause is Cause.MEMBER_GONE:
            return await end(None, problem)
        return await self._write(holdings.note_stuck, key, problem, joined_ms=None, unsure_until=0)

    async def _take(self, key: Key, held: Holding) -> Outcome:
        # A request that was never answered may yet give the role, so the bot must look again.
        may_return = held.joined_ms if self._unsure(key, held) else None
        problem, unsure = None, held.unsure_until
        if held.joined_ms is not None:
            problem = self._roles.problem_taking(key.guild_id, key.role_id)
            member = None if problem else await self._roles.member(key.guild_id, key.user_id)
            if member and member.has(key.role_id) and member.joined_ms == held.joined_ms:
                if not await self._write(
                    holdings.note_request, key, member.joined_ms, giving=False
                ):
                    return Outcome(done=False)
                problem = await self._request(key, member, giving=False)
        if problem and problem.cause is Cause.DELETED:
            return await self._write(holdings.end_deleted, key)
        if problem and problem.cause is not Cause.MEMBER_GONE:
            return await self._write(holdings.note_stuck, key, problem, unsure_until=unsure)
        return await self._write(holdings.end, key, may_return, giving=False, unsure_until=unsure)

    async def _request(self, key: Key, member: RoleMember, *, giving: bool) -> Problem | None:
        try:
            return await member.change(key.role_id, giving=giving)
        except Unreachable:
            # discord.py may have been repeating it for longer than the first record allows for.
            await self._write(holdings.note_request, key, member.joined_ms, giving=giving)
            raise

    async def _write(
        self,
        work: Callable[Concatenate[Connection, Guild, Key, _Rest], _T],
        key: Key,
        /,
        *args: _Rest.args,
        **kwargs: _Rest.kwargs,
    ) -> _T:
        """Commit a change to a holding, and show any refund at the member's tables."""
        guild = self._today(key)
        return await self._registry.move_chips(
            guild.id, {key.user_id}, lambda c: work(c, guild, key, *args, **kwargs)
        )

    def _unsure(self, key: Key, held: Holding) -> bool:
        return held.unsure_until > self._today(key).now

    def _today(self, of: Key | Timer) -> Guild:
        return self._registry.context.guild_settings.today(of.guild_id)
