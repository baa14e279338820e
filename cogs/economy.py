"""/balance, /daily, /give and the buttons that a broke player is offered."""

import discord
from discord import app_commands

from bot.client import Upcard
from bot.core.amounts import in_plain_english
from bot.core.refusals import Refusal, Why
from bot.features.economy import screens, service
from bot.store.chips import wallets
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.text import refusals
from cogs import FeatureCog, answers


class Economy(FeatureCog):
    def routes(self) -> dict[str, Route]:
        return {"rescue": self._rescue, "daily": lambda reply, _: self._daily(reply)}

    @app_commands.command(description=screens.COMMANDS["balance"])
    @app_commands.describe(member=screens.MEMBER_OPTION)
    @answers
    async def balance(self, reply: Reply, member: discord.User | None = None) -> None:
        user = member or reply.interaction.user
        if user.bot:
            return await reply.tell(refusals.BOTS_HAVE_NO_CHIPS)
        own = user.id == reply.interaction.user.id
        whose = reply.member if own else wallets.Member(user.id, user.display_name)
        found = await service.balance(self.bot.registry, reply.guild_id, whose, own=own)
        return await reply.tell(screens.balance(found, own=own))

    @app_commands.command(description=screens.COMMANDS["daily"])
    @answers
    async def daily(self, reply: Reply) -> None:
        await self._daily(reply)

    @app_commands.command(description=screens.COMMANDS["give"])
    @app_commands.describe(member=screens.RECEIVER_OPTION, amount=screens.AMOUNT_OPTION)
    @answers
    async def give(self, reply: Reply, member: discord.User, amount: str) -> None:
        chosen: discord.abc.User = member  # a Member, if they are in the guild
        if chosen.bot:
            return await reply.tell(refusals.BOTS_HAVE_NO_CHIPS)
        if not isinstance(chosen, discord.Member):
            return await reply.tell(screens.NOT_A_MEMBER)
        receiver = wallets.Member(chosen.id, chosen.display_name)
        cents = await service.give(
            self.bot.registry,
            reply.guild_id,
            reply.member,
            receiver,
            in_plain_english(amount),
            **reply.ages._asdict(),
        )
        given = screens.gift(reply.member, receiver, cents)
        return await reply.show(given, private=False)

    async def _daily(self, reply: Reply) -> None:
        try:
            words = screens.daily(
                await service.daily(self.bot.registry, reply.guild_id, reply.member)
            )
        except Refusal as refusal:
            if refusal.why not in (Why.DAILY_CLAIMED, Why.NO_DAILY, Why.WALLET_FULL):
                raise
            words = refusals.refusal(refusal)
        await reply.replace(await self.with_additions("daily", reply, words))

    async def _rescue(self, reply: Reply, _target: Id) -> None:
        registry = self.bot.registry
        min_bet = registry.settings_at(reply.guild_id, reply.place).min_bet
        granted = await service.rescue(registry, reply.guild_id, reply.member, min_bet)
        await reply.replace(screens.rescued(granted))


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Economy(bot))
