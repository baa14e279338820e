"""/break and /mydata."""

import discord
from discord import app_commands

from blackjack.money import CHIP
from bot.client import Route, Upcard, now
from bot.core.amounts import parse_figure
from bot.features.help import screens as guide
from bot.features.limits import screens as care
from bot.features.privacy import export as mydata
from bot.store.chips import limits
from bot.store.guilds.settings import MOST_CHIPS, instant
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.text import refusals
from cogs import FeatureCog

_DAY = 86_400


class Limits(FeatureCog):
    def routes(self) -> dict[str, Route]:
        return {
            "break": self._take_break,
            "rest": self._take_break,
            "limit": lambda reply, _: reply.ask(care.limit_form()),
            "limited": self._set_limit,
            "export": self._export,
            "delete": lambda reply, _: reply.replace(care.confirm_deletion()),
            "forget": self._forget,
            "cancel": lambda reply, _: reply.replace(layout.screen(refusals.CANCELLED)),
        }

    @app_commands.command(name="break", description=guide.COMMANDS["break"])
    async def break_(self, interaction: discord.Interaction) -> None:
        async def work(reply: Reply) -> None:
            guild = self.bot.guild_settings.today(reply.guild_id)
            status = await self.bot.database.read(limits.status, guild, reply.member.user_id)
            await reply.show(care.panel(status))

        await self.bot.answer(interaction, work)

    @app_commands.command(description=guide.COMMANDS["mydata"])
    async def mydata(self, interaction: discord.Interaction) -> None:
        await self.bot.answer(interaction, lambda reply: reply.show(care.my_data()))

    async def _take_break(self, reply: Reply, target: Id) -> None:
        days = target.number
        if days not in care.BREAK_DAYS:
            await reply.tell(refusals.UNKNOWN_BUTTON)
        elif target.verb == "break":
            await reply.replace(care.confirm_break(instant(now() + days * _DAY), days))
        else:
            until = await self.bot.cashier.start_break(reply.member.user_id, days * _DAY)
            await reply.replace(care.break_started(until))

    async def _set_limit(self, reply: Reply, _target: Id) -> None:
        typed, cents = reply.typed(care.LIMIT_FIELD).strip().lower(), None
        if typed not in care.NO_LIMIT:
            chips = parse_figure(typed)
            if chips is None or chips > MOST_CHIPS:
                return await reply.tell(care.NOT_A_LIMIT)
            cents = chips * CHIP
        status = await self.bot.cashier.set_loss_limit(reply.guild_id, reply.member, cents)
        await reply.replace(care.panel(status))
        return None

    async def _export(self, reply: Reply, _target: Id) -> None:
        limit = reply.interaction.filesize_limit
        files = await mydata.export(self.bot.database, reply.member.user_id, limit)
        for name, content in files.items():
            packed = "" if name.endswith(".json") else f" {care.EXPORTED_IN_PARTS}"
            await reply.hand_over(care.EXPORTED + packed, name, content)

    async def _forget(self, reply: Reply, _target: Id) -> None:
        await self.bot.cashier.forget(reply.member.user_id)
        await reply.replace(care.deleted())


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Limits(bot))
