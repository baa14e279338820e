"""A kill or a lost answer leaves each charge with its role or a refund, and no spare role."""

import asyncio

from discord import Permissions
from sqlalchemy import select

from bot.store.db import schema
from tests.process.stage import BOB, staged, until
from tests.support.loopback import APPLICATION, Count, Fault, eventually


class Sale:
    """A server of its own, with one role on sale, and a member who is about to buy it."""

    def __init__(self, stage, channel):
        self.stage, self.discord = stage, stage.discord
        self.channel, self.guild = channel.id, channel.guild
        self.buyer = 1_000 + channel.id  # one member may wait for only two purchases at once

    async def staffed(self):
        self.staff = await self.discord.add_role(
            self.guild,
            permissions=Permissions(manage_roles=True),
            position=5,
            holders=[APPLICATION, BOB],
        )
        return self

    async def ask(self, **role):
        terms = {"price": "300", "days": Count(7)} | role
        asked = await self.discord.slash(BOB, "casino shop add", self.channel, admin=True, **terms)
        await self.shows(asked, "Sell")
        return asked

    async def agree(self, asked, answer=""):
        await self.discord.click(BOB, "Sell", self.channel, message=asked.message, admin=True)
        await self.shows(asked, answer)

    def names(self):
        return [role.name for role in self.discord.roles(self.guild) if role is not self.staff]

    async def open(self):
        discord = self.discord
        self.role = await discord.add_role(self.guild)
        await self.agree(await self.ask(role=self.role), "is now in")
        self.shop = await discord.slash(self.buyer, "shop", self.channel)
        await self.shows(self.shop, "for 7 days")
        await self.click("Buy")
        await self.shows(self.shop, "will be yours")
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

    async def shows(self, asked, words):
        await self.discord.until(lambda: words in asked.words, self.channel)


async def staffed(stage):
    return await Sale(stage, (await stage.table()).channel).staffed()


async def test_a_kill_while_roles_are_bought_ends_each_charge_once(discord, host):
    async with staged(discord, host, UPCARD_LOOK="text") as stage:

        async def sale():
            return await (await staffed(stage)).open()

        async def all_ended():
            charges = select(schema.roles.member_roles.c.charge)
            return not any(await stage.database.read(lambda c: c.scalars(charges).all()))

        refused, lost, unsent, unheard, deleted, left, promoted = [await sale() for _ in range(7)]
        hidden = await sale()
        await promoted.click("Buy")
        await promoted.shows(promoted.shop, "is yours")
        await discord.add_channel(hidden.guild, permissions=Permissions.none())
        await hidden.click("Buy")
        await hidden.shows(hidden.shop, "is paused")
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
        await discord.edit_role(promoted.role, ban_members=True)

        await host.start("run", UPCARD_LOOK="text")
        await until(all_ended)
        await unheard.click("Buy")  # the kill left its question on show
        await discord.until(lambda: "out of date" in unheard.shop.words, unheard.channel)
        for each in (lost, unsent, unheard):
            assert await each.result() == (True, ["purchase"])
        for each in (refused, deleted, left):
            assert await each.result() == (False, ["purchase", "refund"])
        assert await hidden.result() == (False, [])
        await eventually(lambda: not discord.roles_of(promoted.buyer, promoted.guild))


async def test_one_role_is_made_whatever_happens_on_the_way(discord, host):
    async with staged(discord, host, UPCARD_LOOK="text") as stage:
        sales = [await staffed(stage) for _ in range(6)]
        twice, repeated, lost, lost_renaming, killed, killed_renaming = sales
        never = asyncio.Event()

        async def make(sale, answer, kind, **how):
            fault = discord.inject(Fault((kind,), afterwards=True, **how), sale.channel)
            await sale.agree(await sale.ask(name="VIP"), answer)
            await discord.until(lambda: fault.hits, sale.channel)

        # A double tap on each of two questions, while the first role is being made.
        slow = discord.inject(Fault(("role_create",), wait=asyncio.Event()), twice.channel)
        questions = [await twice.ask(name="VIP") for _ in range(2)]
        await asyncio.gather(*map(twice.agree, questions * 2))
        slow.end()
        for asked in questions:
            await twice.shows(asked, "is now in")
        await make(repeated, "is now in", "role_create", error=502)  # discord.py sends it again
        await make(lost, "did not answer", "role_create", hang_up=True)
        await make(lost_renaming, "did not answer", "role_edit", error=503)
        await eventually(lambda: not lost.names())
        await make(killed, "", "role_create", wait=never)
        await make(killed_renaming, "", "role_edit", wait=never)
        stage.bot.kill()
        await discord.gateway.until(lambda: not discord.gateway.connected())
        never.set()

        await host.start("run", UPCARD_LOOK="text")
        await eventually(lambda: not killed.names())
        for sale in (lost, lost_renaming, killed, killed_renaming):
            await sale.agree(await sale.ask(name="VIP"), "is now in")
        assert [sale.names() for sale in sales] == [["VIP"]] * len(sales)
        listed = select(schema.roles.shop_roles.c.role_id)
        made = {role.id for sale in sales for role in discord.roles(sale.guild)}
        sold = set(await stage.database.read(lambda c: c.scalars(listed).all()))
        assert sold == made - {sale.staff.id for sale in sales}
