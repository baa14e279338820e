"""A server where one new member after another buys a role, which Discord sometimes refuses."""

import asyncio
from collections import Counter

from discord import Permissions
from sqlalchemy import text

from tests.soak.clients import Client
from tests.support.loopback import APPLICATION

_ADMIN, _FIRST_BUYER = 40, 1_000
_PRICE, _OPENING = 30_000, 100_000  # cents
_BELOW_THE_BOT, _ABOVE_THE_BOT = 1, 9
_PAUSE_SECONDS = 0.05  # or buyers would make most of the clicks that lead to a kill


class Shoppers:
    def __init__(self, discord, channel, chance, count_answer):
        self.guild, self.counts = channel.guild, Counter()
        self.closing = False  # so no more buyers come
        self._discord, self._channel, self._chance = discord, channel.id, chance
        self._count, self._listed = count_answer, False
        self._buyers, self._told = [], {}

    async def add_roles(self):
        staff = {"permissions": Permissions(manage_roles=True), "position": 5}
        await self._discord.add_role(self.guild, holders=[APPLICATION, _ADMIN], **staff)
        self._role = await self._discord.add_role(self.guild)

    def play(self):
        return [self._shop()]

    def read(self, connection):
        def rows(sql):
            return connection.execute(text(sql), {"guild": self.guild}).all()

        return (
            dict(rows("SELECT user_id, balance FROM wallets WHERE guild_id = :guild")),
            dict(rows("SELECT user_id, charge FROM member_roles WHERE guild_id = :guild")),
        )

    def unfinished(self, stored):
        return any(stored[1].values())

    def faults(self, stored):
        (balances, charges), self.counts = stored, Counter()
        for user in (buyer.user for buyer in self._buyers):
            has = self._role.id in self._discord.roles_of(user, self.guild)
            paid, told = _OPENING - balances.get(user, _OPENING), self._told.get(user, "")
            if paid != (_PRICE if has or charges.get(user) else 0):
                yield f"Buyer {user} has paid {paid} cents, and has {'the' if has else 'no'} role."
            if ("is yours" in told and not has) or ("refunded" in told and paid):
                yield f"Buyer {user} was told what is not so: {told}"
            self.counts.update({"roles bought": has, "roles refunded": "refunded" in told})

    async def _shop(self):
        if not self._listed:
            admin = Client(self._discord, self._channel, _ADMIN, self._count, admin=True)
            await admin.command("casino shop add", role=self._role, price=str(_PRICE // 100))
            await admin.click("Sell")
            self._listed = True
        if self._buyers and (last := self._buyers[-1]).live == ["Cancel", "Buy"]:
            await self._confirm(last)  # again, if the kill took the answer
        while not self.closing:
            user = _FIRST_BUYER + len(self._buyers)
            self._buyers.append(buyer := Client(self._discord, self._channel, user, self._count))
            await buyer.command("shop")
            await buyer.click("Buy")
            await self._confirm(buyer)
            await asyncio.sleep(_PAUSE_SECONDS)

    async def _confirm(self, buyer):
        """The bot is not told that the role has moved, so it learns only after the charge."""
        self._role.position = self._chance.choice((_BELOW_THE_BOT, _BELOW_THE_BOT, _ABOVE_THE_BOT))
        try:
            await buyer.click("Buy")
        finally:
            self._role.position = _BELOW_THE_BOT
        self._told[buyer.user] = buyer.words
