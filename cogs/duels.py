"""/duel, and the buttons of its challenges."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Upcard
from bot.core.amounts import in_plain_english
from bot.features.duels import terms
from bot.features.duels.screens import challenge as screens
from bot.features.duels.screens.refusals import SENTENCES
from bot.features.duels.service import Duels
from bot.features.duels.store import challenges, records, stored
from bot.features.duels.store.challenges import Challenge
from bot.store.chips.wallets import Member
from bot.store.db.database import StoreUnavailable
from bot.ui import language
from bot.ui.interactions.discord_errors import DISCORD_ERRORS
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Addition
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.table import permissions
from bot.ui.text import refusals
from cogs import answers
from cogs.betting import BettingCog


class Duel(BettingCog):
    def __init__(self, bot: Upcard) -> None:
        super().__init__(bot)
        self._duels = Duels(bot.registry, bot.timers, bot.publishers.context)
        self._rematches = WeakValueDictionary[int, asyncio.Lock]()  # by the duel's id

    def routes(self) -> dict[str, Route]:
        return {
            "accept": lambda reply, to: self._accept(reply, to.number, clicked=True),
            "refuse": self._decline,
            "rematch": self._rematch,
        }

    async def cog_load(self) -> None:
        self.bot.additions["stats"].append(self._under_stats)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._duels.start()

    @app_commands.command(description=screens.COMMAND)
    @app_commands.describe(**screens.OPTIONS)
    @answers
    async def duel(
        self,
        reply: Reply,
        member: discord.User | None = None,
        stake: str = "",
        rounds: int = terms.USUAL_ROUNDS,
    ) -> None:
        chosen: discord.abc.User | None = member  # a Member, if they are in the guild
        if chosen and chosen.bot:
            return await reply.tell(refusals.BOTS_HAVE_NO_CHIPS)
        if chosen and not isinstance(chosen, discord.Member):
            return await reply.tell(screens.NOT_A_MEMBER)
        target = Member(chosen.id, chosen.display_name) if chosen else None
        return await self._challenge(reply, Challenge(target, in_plain_english(stake), rounds))

    async def _challenge(self, reply: Reply, asked: Challenge) -> None:
        if not await self._has_room_for_a_table(reply):
            return
        where, write = (reply.guild_id, reply.channel_id), self.bot.database.write
        duel = await self._duels.offer(*where, reply.member, reply.ages, asked)
        with self.for_the_channel(reply):
            screen = screens.challenge(duel, reply.member)
        try:
            message_id = await reply.post(screen)
            if message_id is None:  # it has been acknowledged, and a late answer mentions nobody
                await self.bot.publishers.context.rate_limiter.turn()
                channel = self.bot.get_partial_messageable(reply.channel_id)
                message_id = (await channel.send(**screen.to_send())).id
                await reply.tell(screens.POSTED)
        except DISCORD_ERRORS:
            await write(stored.drop, duel)
            await reply.tell(screens.NOT_POSTED)
            return
        with suppress(StoreUnavailable):  # then its buttons stay, and say that it has lapsed
            await write(stored.change, duel, message_id=message_id)

    async def _accept(self, reply: Reply, duel_id: int, *, clicked: bool) -> None:
        if (clicked and self.is_second_tap(reply)) or not await self._has_room_for_a_table(reply):
            return
        duel, other = await self._duels.accept(reply.guild_id, duel_id, reply.member, reply.ages)
        code = language.current().code
        table = await self._duels.seat(duel, reply.place, reply.member, other, code)
        with self.for_the_channel(reply):
            screen = screens.accepted(duel, other, reply.member)
        await (reply.replace(screen) if clicked else self._duels.replace_challenge(duel, screen))
        await self.summon(reply, table)

    async def _decline(self, reply: Reply, target: Id) -> None:
        guild, user_id = self.bot.guild_settings.today(reply.guild_id), reply.member.user_id
        duel = await self.bot.database.write(challenges.decline, guild, target.number, user_id)
        with self.for_the_channel(reply):
            screen = screens.declined(duel, reply.member)
        await reply.replace(screen)

    async def _rematch(self, reply: Reply, target: Id) -> None:
        if self.is_second_tap(reply):
            return
        guild, user_id = self.bot.guild_settings.today(reply.guild_id), reply.member.user_id
        # In turn, so that the second of two presses finds the first one's challenge.
        async with self._rematches.setdefault(target.number, asyncio.Lock()):
            again = await self.bot.database.read(challenges.rematch, guild, target.number, user_id)
            if isinstance(again, Challenge):
                reply.as_command()
                await self._challenge(reply, again)
            else:
                await self._accept(reply, again.id, clicked=False)

    async def _under_stats(self, reply: Reply, user_id: int) -> Addition:
        record = await self.bot.database.read(records.find, reply.guild_id, user_id)
        return screens.under_stats(record)

    async def _has_room_for_a_table(self, reply: Reply) -> bool:
        self.bot.registry.context.check_new_bet(reply.guild_id, reply.places)
        if obstacle := permissions.obstacle(reply.interaction):
            await reply.tell(obstacle)
        return not obstacle


async def setup(bot: Upcard) -> None:
    refusals.register(SENTENCES)
    await bot.add_cog(Duel(bot))
