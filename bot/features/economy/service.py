"""What members and admins do with chips away from a table, kept in step with the tables."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import TypeVar

from bot.core.refusals import Refusal
from bot.features.economy import store as economy
from bot.features.privacy import store as personal
from bot.store.chips import limits as care
from bot.store.chips.wallets import Member
from bot.store.db import shard_requests as errands
from bot.store.db.database import Connection
from bot.store.db.shard_requests import Deed
from bot.tables import betting
from bot.tables.bulk_change import sweep
from bot.tables.live import LiveTable
from bot.tables.registry import Casino

_T = TypeVar("_T")


class Cashier:
    def __init__(self, casino: Casino) -> None:
        self._casino = casino
        self._house = casino.house
        self._today = casino.house.servers.today

    async def daily(self, guild_id: int, member: Member) -> economy.Granted:
        work = partial(economy.claim_daily, server=self._today(guild_id), member=member)
        return await self._move(guild_id, {member.user_id}, work)

    async def rescue_on_offer(self, guild_id: int, member: Member, min_bet: int) -> int:
        server = self._today(guild_id)
        return await self._house.database.read(economy.check_rescue, server, member, min_bet)

    async def rescue(self, guild_id: int, member: Member, min_bet: int) -> economy.Granted:
        server = self._today(guild_id)
        work = partial(economy.take_rescue, server=server, member=member, min_bet=min_bet)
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
        server, ages = self._today(guild_id), {"account_made": account_made, "joined": joined}
        return await self._move(
            guild_id,
            {giver.user_id, receiver.user_id},
            lambda connection: economy.give(connection, server, giver, receiver, amount, **ages),
        )

    async def start_break(self, user_id: int, seconds: int) -> datetime:
        now = self._house.now()

        def work(connection: Connection) -> datetime:
            errands.leave(connection, Deed.WITHDRAW, user_id, self._elsewhere(connection, user_id))
            return care.start_break(connection, user_id, now, seconds)

        return await self._withdrawn(user_id, None, work)

    async def set_loss_limit(self, guild_id: int, member: Member, cents: int | None) -> care.Status:
        """A lower limit takes undealt bets back, because they were placed under the old one."""
        server, database = self._today(guild_id), self._house.database
        before = (await database.read(care.status, server, member.user_id)).loss_limit
        work = partial(care.set_loss_limit, server=server, member=member, cents=cents)
        if cents is not None and (before is None or cents < before):
            return await self._withdrawn(member.user_id, guild_id, work)
        return await database.write(work)

    async def forget(self, user_id: int) -> None:
        """Delete a person's data in every server, unless they have a hand in play."""

        def pass_on(connection: Connection) -> None:
            errands.leave(connection, Deed.FORGET, user_id, self._elsewhere(connection, user_id))

        await self._forget(user_id, None, pass_on)

    async def run_errands(self) -> None:
        database = self._house.database
        # On the writer, whose connection then shows that this process is alive.
        for errand in await database.write(errands.waiting, database.shards):
            carry_out = self._forget if errand.deed is Deed.FORGET else self._withdrawn
            with suppress(Refusal):  # a hand is in play, so it waits for the next time
                await carry_out(
                    errand.user_id, errand.guild_id, partial(errands.done, errand=errand)
                )

    async def _forget(
        self, user_id: int, guild_id: int | None, also: Callable[[Connection], None]
    ) -> None:
        database = self._house.database
        leave = partial(betting.forget, user_id=user_id)
        which = partial(self._tables_of, user_id, guild_id)
        await sweep(self._house, which, leave, lambda _: None)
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
        await sweep(self._house, which, leave, finish)
        await database.scrub()

    def _elsewhere(self, connection: Connection, user_id: int) -> list[int]:
        shards = self._house.database.shards
        return [each for each in personal.guilds_of(connection, user_id) if not shards.serves(each)]

    async def _move(self, guild_id: int, users: set[int], work: Callable[[Connection], _T]) -> _T:
        result = await self._house.database.write(work)
        self._casino.chips_moved(guild_id, users)
        return result

    async def _withdrawn(
        self, user_id: int, guild_id: int | None, work: Callable[[Connection], _T]
    ) -> _T:
        withdraw = partial(betting.withdraw, user_id=user_id)
        which = partial(self._tables_of, user_id, guild_id)
        return await sweep(self._house, which, withdraw, work)

    def _tables_of(self, user_id: int, guild_id: int | None) -> list[LiveTable]:
        return [table for table in self._casino.tables(guild_id) if table.knows(user_id)]
