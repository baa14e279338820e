"""/help and /rules."""

from typing import Any

import discord
from discord import app_commands

from bot.client import Upcard
from bot.features.help import screens
from bot.ui.interactions.reply import Reply
from cogs import FeatureCog, answers

_Listed = app_commands.Command[Any, ..., Any] | app_commands.Group


class Help(FeatureCog):
    slow = True

    @app_commands.command(description=screens.COMMANDS["rules"])
    @answers
    async def rules(self, reply: Reply) -> None:
        settings = self.bot.registry.settings_at(reply.guild_id, reply.place)
        found = await self.bot.strategies.of(settings.rules)
        await reply.show(screens.rules_screen(settings, found.house_edge))

    @app_commands.command(description=screens.COMMANDS["help"])
    @answers
    async def help(self, reply: Reply) -> None:
        listed = self.bot.tree.get_commands(type=discord.AppCommandType.chat_input)
        described = {
            command.qualified_name: command.description
            for top in listed
            for command in _for_players(top)
        }
        starting = self.bot.guild_settings.of(reply.guild_id).opening_chips
        await reply.show(screens.help_screen(starting, described))


def _for_players(command: _Listed) -> list[_Listed]:
    """A group's own commands are listed, unless they are for admins."""
    if isinstance(command, app_commands.Group) and command.default_permissions is None:
        return command.commands
    return [command]


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Help(bot))
