"""Slash commands and button routes. They hold no rule of the game, no SQL and no wording."""

from collections.abc import Iterable

from discord import app_commands
from discord.ext import commands

from bot.client import Route, Upcard


class FeatureCog(commands.Cog):
    def __init__(self, bot: Upcard) -> None:
        self.bot = bot
        bot.routes |= self.routes()

    def routes(self) -> dict[str, Route]:
        """The handler for each verb that this topic's buttons and modals carry."""
        return {}


def choices(names: Iterable[tuple[str, str]]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=str(value)) for value, name in names]
