"""/break, and its buttons."""

import discord
from discord import app_commands

from blackjack.money import CHIP
from bot.client import Upcard, now
from bot.core.amounts import BadAmount, read_amount, says_none
from bot.features.limits import screens, service, store
from bot.store.chips import wallets
from bot.store.chips.limits import break_until
from bot.store.guilds.settings import MOST_CHIPS, instant
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.text import refusals
from cogs import FeatureCog

_DAY = 86_400


class Limits(FeatureCog):
    def routes(self) -> dict[str, Route]:
        return {
            "break": self._take_break,
            "rest": self._take_break,
            "limit": lambda reply, _: reply.ask(screens.limit_form()),
            "limited": self._set_limit,
        }

    @app_commands.command(name="break", description=screens.COMMAND)
    async def break_(self, interaction: discord.Interaction) -> None:
        async def work(reply: Reply) -> None:
            guild = self.bot.guild_settings.today(reply.guild_id)
            status = await self.bot.database.read(store.status, guild, reply.member.user_id)
            await reply.show(screens.panel(status))

        await self.answer(interaction, work)

    async def _take_break(self, reply: Reply, target: Id) -> None:
        days = target.number
        if days not in screens.BREAK_DAYS:
            await reply.tell(refusals.UNKNOWN_BUTTON)
        elif target.verb == "break":
            until = instant(now() + days * _DAY)
            current = await self.bot.database.read(break_until, reply.member.user_id, now())
            if current and current >= until:
                await reply.tell(screens.already_longer(current))
            else:
                await reply.replace(screens.confirm_break(until, days))
        else:
            until = await service.start_break(self.bot.registry, reply.member.user_id, days * _DAY)
            await reply.replace(screens.break_started(until))

    async def _set_limit(self, reply: Reply, _target: Id) -> None:
        typed, cents = reply.typed(screens.LIMIT_FIELD).strip().lower(), None
        if typed not in screens.NO_LIMIT and not says_none(typed):
            guild = self.bot.guild_settings.today(reply.guild_id)
            wallet = await self.bot.database.read(wallets.peek, guild, reply.member)
            try:
                chips = read_amount(typed, have=wallet.balance // CHIP)
            except BadAmount as bad:
                return await reply.tell(screens.not_a_limit(bad))
            if chips > MOST_CHIPS:
                return await reply.tell(screens.not_a_limit())
            cents = chips * CHIP
        status = await service.set_loss_limit(
            self.bot.registry, reply.guild_id, reply.member, cents
        )
        await reply.replace(screens.panel(status))
        return None


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Limits(bot))
