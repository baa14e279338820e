"""A channel in SimCord, with the real bot in it."""

import json
import re
from functools import partialmethod

import discord
import simcord
from simcord.actors import _component_interaction
from simcord.backend.models import Overwrite

from bot.cli.demo.locales import Locales
from bot.client import Upcard
from bot.features.admin.screens import panel
from bot.store.chips import wallets
from bot.store.chips.audit import faults
from bot.store.play import rounds
from bot.tables.snapshot import held_by
from tests.support import messages
from tests.support.hidden_channels import hide_channels

UNDER_MORE = ("Clear", "Leave", "Review", "Verify")
NO_WELCOME = ("bot.features.welcome.store.unwelcomed", lambda *_: set())  # to patch


def words(result):
    """The private answer to an interaction."""
    private = [m for m in (result.response, *result.followups) if m and m.ephemeral]
    assert len(private) == 1
    return text_of(private[0])


def text_of(message):
    return messages.plain(message.content or messages.raw_text(components_of(message)))


def components_of(message):
    return [part if isinstance(part, dict) else part.to_dict() for part in message.components]


class QuickEnv(simcord.Env):
    """Looks more often than every 50 ms for whether the bot has finished."""

    _settle_internal = partialmethod(simcord.Env._settle_internal, idle=0.005)


async def in_english(bot):
    """The commands without their translations, which are half of a start's work."""
    return bot.command_payload()


class Room:
    def __init__(self, env, database, settings, defaults, locale="en-US"):
        self.locales = Locales(env, locale)
        self.defaults = defaults
        self.env, self.database, self.settings = env, database, settings
        hide_channels(env.backend)
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("blackjack")
        self.ann, self.bob, self.cat = map(self.member, ("Ann", "Bob", "Cat"))

    def member(self, name, locale=None):
        member = self.guild.add_member(self.env.create_user(name))
        return self.speaks(member, locale) if locale else member

    def speaks(self, member, locale):
        """Set the language of a member's Discord."""
        self.locales.by_user[member.id] = locale
        return member

    def admin(self):
        role = self.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        return self.guild.add_member(self.env.create_user("Admin"), roles=[role])

    def forbid(self, who, permission, channel=None):
        """Take a permission from a user in a channel."""
        overwrite = Overwrite(
            who.id, 1, allow=0, deny=discord.Permissions(**{permission: True}).value
        )
        self.env.backend.set_overwrite((channel or self.channel).id, overwrite)

    async def panel(self, page, admin=None):
        admin = admin or self.admin()
        shown = (await self.slash(admin, "casino settings")).response
        await admin.select(shown, [page], custom_id="u1:panel::0")
        return admin, shown

    async def configure(self, **changes):
        """Change one page of settings through the panel, and return the answer's text."""
        name = next(iter(changes))
        if name in panel.MENUS:
            admin, shown = await self.panel("look")
            await admin.select(shown, [str(changes[name])], custom_id=f"u1:choose:{name}:0")
            return text_of(shown)
        admin, shown = await self.panel(next(p for p in panel.FIELDS if name in panel.FIELDS[p]))
        form = await admin.click(shown, label="Edit…")
        inputs = [label["component"] for label in form.modal["components"]]
        filled = {field["custom_id"]: field["value"] for field in inputs} | changes
        return words(await admin.submit_modal(form, filled))

    def picture(self, message=None):
        """The alt text and the bytes of a message's picture, or None."""
        message = message or self.table
        galleries = [part for part in components_of(message) if part["type"] == 12]
        assert len(galleries) == len(message.attachments)
        if not galleries:
            return None
        (item,) = galleries[0]["items"]
        return item["description"], self.env.backend.cdn.get(message.attachments[0].url)

    def tables(self, channel=None):
        history = (channel or self.channel).history()
        return [m for m in history if "More…" in messages.buttons(components_of(m))]

    @property
    def table(self):
        (only,) = self.tables()
        return only

    @property
    def text(self):
        return text_of(self.table)

    @property
    def live(self):
        return messages.live(components_of(self.table))

    def button_id(self, label, message=None):
        return messages.buttons(components_of(message or self.table))[label]["custom_id"]

    async def slash(self, who, name, /, **options):
        result = await who.slash(self.channel, name, **options)
        assert result.acknowledged
        return result

    async def join(self, who, bet=None):
        return await self.slash(who, "blackjack", **({} if bet is None else {"bet": str(bet)}))

    async def click(self, who, *labels):
        for label in labels:
            message = await self.more(who) if label in UNDER_MORE else self.table
            result = await who.click(message, label=label)
            assert result.acknowledged
        return result

    async def more(self, who, table=None):
        """The member's own panel."""
        result = await who.click(table or self.table, label="More…")
        return (result.followups or [result.response])[-1]  # a private table is redrawn first

    async def click_id(self, who, custom_id, message=None):
        """What a client with an old copy of the message sends. SimCord's own click refuses to."""
        message = message or self.table
        stored = self.env.backend.get_message(message.channel.id, message.id)
        data = {"custom_id": custom_id, "component_type": 2}
        return await _component_interaction(who, stored, data)

    async def play(self, rig, who, result, bet=100):
        """One whole round for a lone player, who then leaves the table."""
        hand = {"win": "T T", "push": "T 9", "lose": "T 8", "natural": "A K"}[result]
        rig(hand, dealer="T 9")
        await self.deal(who, bet=bet)
        await self.click(who, *(["Stand"] if result != "natural" else []), "Leave")

    async def stand_out(self, *players):
        """One whole round on the real shuffle, in which everybody stands."""
        await self.deal(*players, bet=5)
        while "Deal" not in self.live:
            due = re.search(r"It is (\w+)'s turn|Waiting for (\w+)", self.text)
            (player,) = [player for player in players if player.name in due.groups()]
            await self.click(player, "Stand" if due[1] else "No insurance")

    async def deal(self, *players, bet=100):
        for player in players:
            await self.join(player, bet)
        for player in players:
            await self.click(player, "Deal")

    async def chat(self, count):
        for _ in range(count):
            await self.cat.send(self.channel, "hello")

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self, away=0):
        """A new bot that shares only the database. The old one gets no warning."""
        await self.env.bot.tasks.stop()
        await self.wait(away)
        kept = {"unbelievaboat": self.env.bot.unbelievaboat}
        await self.env.restart_bot(Upcard(self.database, self.settings, self.defaults, **kept))

    async def wallet(self, who):
        return (await self.database.read(wallets.find, self.guild.id, [who.id]))[who.id]

    async def free(self, *players):
        return [(await self.wallet(player)).free / 100 for player in players]

    async def records(self):
        stored = await self.database.read(lambda c: list(rounds.oldest_first(c, self.guild.id)))
        return [json.loads(record) for record in stored]

    async def sql(self, statement):
        await self.database.write(lambda connection: connection.exec_driver_sql(statement))

    async def audit(self):
        return await self.database.read(faults, held_by)
