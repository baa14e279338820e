"""Moves a member's cash to chips and back: taking first, and giving only when that is certain.

No lock or transaction is held across a request. A transfer that is stored, and that this process is
not working on, waits for an admin. So a kill leaves one waiting, and never sends it again.
"""

import asyncio
import secrets
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from bot.core.caps import Cap
from bot.core.refusals import Refusal
from bot.features.cashier.refusals import Reason
from bot.features.cashier.store import transfers
from bot.features.cashier.store.transfers import Step, Transfer
from bot.features.cashier.unbelievaboat import UnbelievaBoat, Unknown
from bot.store.chips.wallets import Member
from bot.store.db.database import Connection, StoreUnavailable
from bot.tables.registry import TableRegistry

_T = TypeVar("_T")
_RETRY_SECONDS = 2
_PUT_BACK_TRIES = 60


class Receipt(NamedTuple):
    """A transfer that is done, and both balances after it."""

    transfer: Transfer
    balance: int
    cash: int | None


class Cashier:
    """Every guild's transfers."""

    def __init__(self, registry: TableRegistry, boat: UnbelievaBoat) -> None:
        self._registry = registry
        self._boat = boat
        self._database = registry.context.database
        self._today = registry.context.guild_settings.today
        self._members = Cap(1, Reason.ONE_AT_A_TIME)
        self._under_way: set[str] = set()

    async def transfer(self, guild_id: int, member: Member, step: Step, typed: str) -> Receipt:
        user_id, new_id = member.user_id, secrets.token_hex(4)
        with self._members.hold(user_id):
            await self._database.read(transfers.check, self._today(guild_id), user_id, step)
            if (cash := await self._boat.cash(guild_id, user_id)) is None:
                raise Refusal(Reason.UNLIMITED_CASH)
            guild, asked = self._today(guild_id), (step, typed, cash)
            begin = partial(transfers.begin, guild=guild, new_id=new_id, member=member, asked=asked)
            self._under_way.add(new_id)
            try:
                return await self._send(await self._registry.move_chips(guild_id, {user_id}, begin))
            except Unknown:
                raise Refusal(Reason.WAITING, id=new_id) from None
            finally:
                self._under_way.remove(new_id)

    async def waiting(self, guild_id: int) -> list[Transfer]:
        under_way = set(self._under_way)  # or one that ends during the read would be listed
        found = await self._database.read(transfers.find, guild_id)
        return [each for each in found if each.id not in under_way | self._under_way]

    async def settle(self, guild_id: int, admin_id: int, its_id: str, *, happened: bool) -> None:
        """Take an admin's word for whether a waiting transfer's request took effect."""
        transfer = next((each for each in await self.waiting(guild_id) if each.id == its_id), None)
        if transfer is None:
            raise Refusal(Reason.SETTLED)
        guild = self._today(guild_id)
        await self._registry.move_chips(
            guild_id,
            {transfer.user_id},
            lambda c: transfers.settle(c, guild, admin_id, transfer, happened=happened),
        )

    async def _send(self, transfer: Transfer) -> Receipt:
        try:
            cash = await self._request(transfer)
        except Refusal:
            await self._finish(transfer, happened=False)
            raise
        if transfer.step == Step.SELL or (cash is not None and cash >= 0):
            return Receipt(transfer, await self._finish(transfer, happened=True), cash)
        transfer = await self._store(transfer, partial(transfers.put_back, transfer=transfer))
        for _ in range(_PUT_BACK_TRIES):
            try:
                await self._request(transfer)
            except Refusal as refusal:
                if refusal.why is not Reason.UNREACHABLE or self._registry.context.tasks.stopping:
                    break
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                await self._finish(transfer, happened=True)
                raise Refusal(Reason.SPENT_MEANWHILE)
        raise Unknown  # their cash is still taken, so an admin must see to it

    async def _request(self, transfer: Transfer) -> int | None:
        whose = (transfer.guild_id, transfer.user_id)
        return await self._boat.add_cash(*whose, transfer.change, transfer.reason)

    async def _finish(self, transfer: Transfer, *, happened: bool) -> int:
        guild = self._today(transfer.guild_id)
        work = partial(transfers.finish, guild=guild, transfer=transfer, happened=happened)
        return await self._store(transfer, work)

    async def _store(self, transfer: Transfer, work: Callable[[Connection], _T]) -> _T:
        """What UnbelievaBoat has answered outlasts a failure of the database."""
        while True:
            try:
                return await self._registry.move_chips(transfer.guild_id, {transfer.user_id}, work)
            except StoreUnavailable:
                if self._registry.context.tasks.stopping:
                    raise Unknown from None
                await asyncio.sleep(_RETRY_SECONDS)
