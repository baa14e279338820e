"""What members and admins do with chips away from a table, kept in step with the tables."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import TypeVar

from bot.core.refusals import Refusal
from bot.features.economy import store as economy
from bot.features.privacy import store as personal
from bot.store.chips import limits
from bot.store.chips.wallets import Member
from bot.store.db import shard_requests
from bot.store.db.database import Connection
from bot.store.db.shard_requests import Request
from bot.tables import betting
from bot.tables.bulk_change import change_in_bulk
from bot.tables.live import LiveTable
from bot.tables.registry import TableRegistry

_T = TypeVar("_T")


class Cashier:
    def __init__(self, registry: TableRegistry) -> None:
        self._registry = registry
        self._context = registry.context
        self._today = registry.context.guild_settings.today

    async def daily(self, guild_id: int, member: Member) -> economy.Granted:
        work = partial(economy.claim_daily, guild=self._today(guild_id), member=member)
        return await self._move(guild_id, {member.user_id}, work)

    async def rescue_on_offer(self, guild_id: int, member: Member, min_bet: int) -> int:
        guild = self._today(guild_id)
        return await self._context.database.read(economy.check_rescue, guild, member, min_bet)

    async def rescue(self, guild_id: int, member: Member, min_bet: int) -> economy.Granted:
        guild = self._today(guild_id)
        work = partial(economy.take_rescue, guild=guild, member=member, min_bet=min_bet)
        return await self._move(guild_id, {member.user_id}, work)

    async def give(
        self,
        guild_id: int,
        giver: Member,
        receiver: Member,
        amount: str,
        *,
        account_made: float,
        joined: float,
    ) -> int:
        guild, ages = self._today(guild_id), {"account_made": account_made, "joined": joined}
        return await self._move(
            guild_id,
            {giver.user_id, receiver.user_id},
            lambda connection: economy.give(connection, guild, giver, receiver, amount, **ages),
        )

    async def start_break(self, user_id: int, seconds: int) -> datetime:
        now = self._context.now()

        def work(connection: Connection) -> datetime:
            shard_requests.leave(
                connection, Request.WITHDRAW, user_id, self._elsewhere(connection, user_id)
            )
            return limits.start_break(connection, user_id, now, seconds)

        return await self._withdrawn(user_id, None, work)

    async def set_loss_limit(
        self, guild_id: int, member: Member, cents: int | None
    ) -> limits.Status:
        """A lower limit takes undealt bets back, because they were placed under the old one."""
        guild, database = self._today(guild_id), self._context.database
        before = (await database.read(limits.status, guild, member.user_id)).loss_limit
        work = partial(limits.set_loss_limit, guild=guild, member=member, cents=cents)
        if cents is not None and (before is None or cents < before):
            return await self._withdrawn(member.user_id, guild_id, work)
        return await database.write(work)

    async def forget(self, user_id: int) -> None:
        """Delete a person's data in every server, unless they have a hand in play."""

        def pass_on(connection: Connection) -> None:
            shard_requests.leave(
                connection, Request.FORGET, user_id, self._elsewhere(connection, user_id)
            )

        await self._forget(user_id, None, pass_on)

    async def run_shard_requests(self) -> None:
        database = self._context.database
        # On the writer, whose connection then shows that this process is alive.
        for request in await database.write(shard_requests.waiting, database.shards):
            carry_out = self._forget if request.deed is Request.FORGET else self._withdrawn
            with suppress(Refusal):  # a hand is in play, so it waits for the next time
                await carry_out(
                    request.user_id, request.guild_id, partial(shard_requests.done, request=request)
                )

    async def _forget(
        self, user_id: int, guild_id: int | None, also: Callable[[Connection], None]
    ) -> None:
        database = self._context.database
        leave = partial(betting.forget, user_id=user_id)
        which = partial(self._tables_of, user_id, guild_id)
        await change_in_bulk(self._context, which, leave, lambda _: None)
        everywhere = await database.read(personal.guilds_of, user_id)
        guilds = [g for g in everywhere if database.shards.serves(g) and guild_id in (None, g)]
        for each in guilds:
            while await database.write(personal.leave_rounds, each, user_id):
                pass

        def finish(connection: Connection) -> None:
            also(connection)
            for each in guilds:
                personal.forget(connection, self._today(each), user_id)

        # Again, in case they sat down while their rounds were being cleared.
        await change_in_bulk(self._context, which, leave, finish)
        await database.scrub()

    def _elsewhere(self, connection: Connection, user_id: int) -> list[int]:
        shards = self._context.database.shards
        return [each for each in personal.guilds_of(connection, user_id) if not shards.serves(each)]

    async def _move(self, guild_id: int, users: set[int], work: Callable[[Connection], _T]) -> _T:
        result = await self._context.database.write(work)
        self._registry.chips_moved(guild_id, users)
        return result

    async def _withdrawn(
        self, user_id: int, guild_id: int | None, work: Callable[[Connection], _T]
    ) -> _T:
        withdraw = partial(betting.withdraw, user_id=user_id)
        which = partial(self._tables_of, user_id, guild_id)
        return await change_in_bulk(self._context, which, withdraw, work)

    def _tables_of(self, user_id: int, guild_id: int | None) -> list[LiveTable]:
        return [table for table in self._registry.tables(guild_id) if table.knows(user_id)]
