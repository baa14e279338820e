"""/help and /rules."""

import discord
from discord import app_commands

from bot.client import Upcard
from bot.features.help import screens
from bot.ui.interactions.reply import Reply
from cogs import FeatureCog


class Help(FeatureCog):
    slow = True

    @app_commands.command(description=screens.COMMANDS["rules"])
    async def rules(self, interaction: discord.Interaction) -> None:
        async def work(reply: Reply) -> None:
            settings = self.bot.registry.settings_at(reply.guild_id, reply.place)
            found = await self.bot.strategies.of(settings.rules)
            await reply.show(screens.rules_screen(settings, found.house_edge))

        await self.answer(interaction, work)

    @app_commands.command(description=screens.COMMANDS["help"])
    async def help(self, interaction: discord.Interaction) -> None:
        async def work(reply: Reply) -> None:
            listed = self.bot.tree.get_commands(type=discord.AppCommandType.chat_input)
            described = {command.name: command.description for command in listed}
            starting = self.bot.guild_settings.of(reply.guild_id).opening_chips
            await reply.show(screens.help_screen(starting, described))

        await self.answer(interaction, work)


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Help(bot))
