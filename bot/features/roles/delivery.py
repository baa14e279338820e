"""Gives and takes roles until Discord matches the store.

The store says who should have a role. Each request is recorded before it is sent, and each try
starts by asking Discord what the member has. So a try can die at any point and be run again.
"""

import asyncio
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

import structlog

from bot.core.roles import Cause, Problem, RoleMember, Roles, Unreachable
from bot.features.roles.store import holdings, listings
from bot.features.roles.store.holdings import Holding, Key
from bot.store.db.database import StoreUnavailable
from bot.store.db.timers import Timer
from bot.store.guilds.settings import Guild
from bot.tables.registry import TableRegistry

log = structlog.get_logger()

_ROWS_A_RUN = 20  # then other guilds have their turn
_TRIES_BEFORE_REFUND = 6


class Outcome(NamedTuple):
    """How a try ended. Amounts are cents."""

    done: bool  # false if it will be tried again
    problem: Problem | None = None
    theirs: bool = False
    until: int | None = None
    refunded: int | None = None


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
                await self._database.write(holdings.try_later, self._today(key), key)
                continue
            try:
                async with lock:
                    await self.attempt(key)
            except StoreUnavailable:
                raise
            except Exception:  # it must not hold up the guild's other rows
                log.exception("A role could not be changed, and will be tried again")
                await self._later(key)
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
            return await self._later(key)

    async def _give(self, key: Key, held: Holding, member: RoleMember | None) -> Outcome:
        origin = await self._database.read(listings.origin, key.guild_id, key.role_id)
        check = partial(self._roles.problem_giving, key.guild_id, key.role_id, origin)
        end = partial(self._end, key, held, giving=True)
        if (problem := check()) and problem.cause is Cause.DELETED:
            return await self._deleted(key)
        if problem and held.joined_ms is None and held.charge is None:  # still waiting for it
            return await self._stuck(key, problem)
        member = member or await self._roles.member(key.guild_id, key.user_id)
        if member is None:
            return await end(None, Problem(Cause.MEMBER_GONE))
        has, problem = member.has(key.role_id), check()
        if has and held.joined_ms != member.joined_ms:  # someone else gave it
            return await end(None)
        if has and not (problem and problem.is_power):
            # An extension of a paused role is refunded. A first purchase has already been given.
            return await end(held.joined_ms, problem if held.bought else None)
        if has:  # it has gained power, so it is taken back until it loses that again
            refusal = self._roles.problem_taking(key.guild_id, key.role_id)
            if refusal := refusal or await member.take(key.role_id):
                return await self._stuck(key, refusal)
        elif (
            problem
            and problem.is_power
            and held.joined_ms is not None
            and not self._unsure(key, held)
        ):
            return await end(None, problem)  # they lost it some other way, so it stays lost
        if held.charge is not None and held.tries >= _TRIES_BEFORE_REFUND:
            problem = problem or Problem(Cause.NO_ANSWER)
        if problem is None:
            if not await self._note_request(key, member, giving=True):
                return Outcome(done=False)
            # The role may have changed during that commit.
            if (problem := check() or await self._answer(key, member, giving=True)) is None:
                return await end(member.joined_ms)
            # discord.py repeats a request that fails, so an earlier one may have taken effect.
            again = await self._roles.member(key.guild_id, key.user_id)
            if again and again.has(key.role_id) and again.joined_ms == member.joined_ms:
                return await end(member.joined_ms)
        if problem.cause is Cause.DELETED:
            return await self._deleted(key)
        if self._unsure(key, held):
            return await self._later(key, unsure_until=held.unsure_until)
        if held.charge is not None or problem.cause is Cause.MEMBER_GONE:
            return await end(None, problem)
        return await self._stuck(key, problem, joined_ms=None, unsure_until=0)

    async def _take(self, key: Key, held: Holding) -> Outcome:
        # A request that was never answered may yet give the role, so the bot must look again.
        may_return = held.joined_ms if self._unsure(key, held) else None
        problem = None
        if held.joined_ms is not None:
            problem = self._roles.problem_taking(key.guild_id, key.role_id)
            member = None if problem else await self._roles.member(key.guild_id, key.user_id)
            if member and member.has(key.role_id) and member.joined_ms == held.joined_ms:
                if not await self._note_request(key, member, giving=False):
                    return Outcome(done=False)
                problem = await self._answer(key, member, giving=False)
        if problem and problem.cause is Cause.DELETED:
            return await self._deleted(key)
        if problem and problem.cause is not Cause.MEMBER_GONE:
            return await self._stuck(key, problem, unsure_until=held.unsure_until)
        return await self._end(key, held, may_return, giving=False)

    async def _note_request(self, key: Key, member: RoleMember, *, giving: bool) -> bool:
        note = partial(holdings.note_request, giving=giving)
        return await self._database.write(note, self._today(key), key, member.joined_ms)

    async def _answer(self, key: Key, member: RoleMember, *, giving: bool) -> Problem | None:
        try:
            return await (member.give if giving else member.take)(key.role_id)
        except Unreachable:
            # discord.py may have been repeating it for longer than the first record allows for.
            await self._note_request(key, member, giving=giving)
            raise

    async def _end(
        self,
        key: Key,
        held: Holding,
        joined_ms: int | None,
        problem: Problem | None = None,
        *,
        giving: bool,
    ) -> Outcome:
        work = partial(
            holdings.end,
            guild=self._today(key),
            key=key,
            giving=giving,
            joined_ms=joined_ms,
            unsure_until=held.unsure_until,
            refused=problem is not None,
        )
        ended = await self._registry.move_chips(key.guild_id, {key.user_id}, work)
        return Outcome(True, problem, *ended)

    async def _deleted(self, key: Key) -> Outcome:
        work = partial(holdings.end_deleted, guild=self._today(key), key=key)
        ended = await self._registry.move_chips(key.guild_id, {key.user_id}, work)
        return Outcome(True, Problem(Cause.DELETED), *ended)

    async def _stuck(self, key: Key, problem: Problem, **state: int | None) -> Outcome:
        guild = self._today(key)
        await self._database.write(holdings.note_stuck, guild, key.role_id, problem.cause)
        return (await self._later(key, **state))._replace(problem=problem)

    async def _later(self, key: Key, **state: int | None) -> Outcome:
        guild = self._today(key)
        await self._database.write(lambda c: holdings.try_later(c, guild, key, **state))
        return Outcome(done=False)

    def _unsure(self, key: Key, held: Holding) -> bool:
        return held.unsure_until > self._today(key).now

    def _today(self, of: Key | Timer) -> Guild:
        return self._registry.context.guild_settings.today(of.guild_id)
