"""/preferences, and the pings that it turns on."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Upcard
from bot.features.preferences import messages, screens
from bot.features.preferences.pings import Pings
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.text import refusals
from cogs import FeatureCog


class Preferences(FeatureCog):
    def __init__(self, bot: Upcard) -> None:
        super().__init__(bot)
        self._messages = messages.PingMessages(bot.publishers.context, bot.timers.wake)
        self._pings = Pings(bot.registry, bot.publishers, self._messages)
        bot.publishers.context.on_shown.append(self._pings.shown)

    def routes(self) -> dict[str, Route]:
        return {"prefer": self._choose}

    @app_commands.command(description=screens.COMMAND)
    async def preferences(self, interaction: discord.Interaction) -> None:
        async def work(reply: Reply) -> None:
            chosen = self.bot.guild_settings.preferences.of(reply.guild_id, reply.member.user_id)
            await reply.show(screens.panel(chosen))

        await self.answer(interaction, work)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.bot.timers.handle(
            messages.JOB, self._messages.delete_left_over, retry_seconds=messages.RETRY_SECONDS
        )
        await self._pings.load()

    async def _choose(self, reply: Reply, target: Id) -> None:
        if target.scope != "ping" or target.number not in (0, 1):
            await reply.tell(refusals.UNKNOWN_BUTTON)
            return
        guild, changes = self.bot.guild_settings.today(reply.guild_id), {"ping": target.number == 1}
        chosen = await self.bot.guild_settings.preferences.change(guild, reply.member, **changes)
        if chosen.ping:
            self._pings.follow(reply.guild_id)
        await reply.replace(screens.panel(chosen))


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Preferences(bot))
