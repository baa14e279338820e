"""A kill between the ledger and Discord leaves each charge with its role or its refund."""

import asyncio

from discord import Permissions
from sqlalchemy import select

from bot.store.db import schema
from tests.process.stage import BOB, staged, until
from tests.support.loopback import APPLICATION, Count, Fault


class Sale:
    """A server of its own, with one role on sale, and a member who is about to buy it."""

    def __init__(self, stage, channel):
        self.stage, self.discord = stage, stage.discord
        self.channel, self.guild = channel.id, channel.guild
        self.buyer = 1_000 + channel.id  # one member may wait for only two purchases at once

    async def open(self):
        discord, powers = self.discord, Permissions(manage_roles=True)
        self.staff = await discord.add_role(
            self.guild, permissions=powers, position=5, holders=[APPLICATION, BOB]
        )
        self.role = await discord.add_role(self.guild)
        terms = {"role": self.role, "price": "300", "days": Count(7)}
        asked = await discord.slash(BOB, "casino shop add", self.channel, admin=True, **terms)
        await self._shows(asked, "Sell")
        await discord.click(BOB, "Sell", self.channel, message=asked.message, admin=True)
        await self._shows(asked, "is now in")
        self.shop = await discord.slash(self.buyer, "shop", self.channel)
        await self._shows(self.shop, "for 7 days")
        await self.click("Buy")
        await self._shows(self.shop, "will be yours")
        return self

    async def click(self, label):
        await self.discord.click(self.buyer, label, self.channel, message=self.shop.message)

    async def buy_into(self, **how):
        fault = self.discord.inject(Fault(("role_add",), **how), self.channel)
        await self.click("Buy")
        await self.discord.until(lambda: fault.hits, self.channel)
        return fault

    async def result(self):
        """Whether the buyer has the role, and the shop's entries in the ledger."""
        entries = select(schema.ledger.c.reason).filter_by(guild_id=self.guild)
        reasons = await self.stage.database.read(lambda c: c.scalars(entries).all())
        has = self.role.id in self.discord.roles_of(self.buyer, self.guild)
        return has, sorted(reason for reason in reasons if reason != "opening")

    async def _shows(self, asked, words):
        await self.discord.until(lambda: words in asked.words, self.channel)


async def test_a_kill_while_roles_are_bought_ends_each_charge_once(discord, host):
    async with staged(discord, host, UPCARD_LOOK="text") as stage:

        async def sale():
            return await Sale(stage, (await stage.table()).channel).open()

        async def all_ended():
            charges = select(schema.roles.member_roles.c.charge)
            return not any(await stage.database.read(lambda c: c.scalars(charges).all()))

        refused, lost, unsent, unheard, deleted, left = [await sale() for _ in range(6)]
        await discord.edit_role(refused.staff, heard=False, manage_roles=False)
        await refused.click("Buy")
        await discord.until(lambda: "refunded 300" in refused.shop.words, refused.channel)
        never = asyncio.Event()
        await asyncio.gather(
            lost.buy_into(afterwards=True, hang_up=True),
            unheard.buy_into(afterwards=True, wait=never),
            *(each.buy_into(wait=never, error=500) for each in (unsent, deleted, left)),
        )
        stage.bot.kill()
        await discord.gateway.until(lambda: not discord.gateway.connected())
        never.set()
        await discord.delete_role(deleted.role)
        discord.leave(left.buyer, left.guild)

        await host.start("run", UPCARD_LOOK="text")
        await until(all_ended)
        await unheard.click("Buy")  # the kill left its question on show
        await discord.until(lambda: "already bought" in unheard.shop.words, unheard.channel)
        for each in (lost, unsent, unheard):
            assert await each.result() == (True, ["purchase"])
        for each in (refused, deleted, left):
            assert await each.result() == (False, ["purchase", "refund"])
