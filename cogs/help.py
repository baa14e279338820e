"""/help and /rules, the practice hand, and the buttons that run a command."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import discord
from discord import app_commands

from blackjack.view import view
from bot.client import Upcard
from bot.features.help import practice
from bot.features.help.screens import guide, rules
from bot.features.help.screens import practice as steps
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.text import refusals
from bot.ui.text.plain import plain_words
from cogs import FeatureCog, answers, run_command

_Command = app_commands.Command[Any, ..., Any]


class Help(FeatureCog):
    slow = True
    uncapped = ("run",)  # the command's own cog decides

    def routes(self) -> dict[str, Route]:
        return {
            "learn": lambda reply, _: reply.show(steps.introduction()),
            "practice": self._practise,
            "menu": self._menu,
            "run": self._run_command,
        }

    @app_commands.command(description=rules.COMMAND)
    @answers
    async def rules(self, reply: Reply) -> None:
        settings = self.bot.registry.settings_at(reply.guild_id, reply.place)
        found = await self.bot.strategies.of(settings.rules)
        await reply.show(rules.rules_screen(settings, found.house_edge))

    @app_commands.command(description=guide.COMMAND)
    @answers
    async def help(self, reply: Reply) -> None:
        settings = self.bot.guild_settings.of(reply.guild_id)
        await reply.show(guide.help_screen(settings, self.bot.links))

    async def _practise(self, reply: Reply, target: Id) -> None:
        if target.number + (stood := bool(target.scope)) > practice.MOST_HITS:
            await reply.tell(refusals.OUT_OF_DATE)
        elif not self.is_second_tap(reply):
            seen, name = view(practice.played(target.number, stood=stood)), reply.member.name
            settings = self.bot.guild_settings.of(reply.guild_id).at(*reply.place)
            drawn = settings.look == "picture" and not plain_words()
            scene = steps.scene(seen, name, settings.four_colours) if drawn else None
            step = partial(steps.step, seen, name, self.bot.links)
            await self.replace_with_scene(reply, scene, step)

    async def _menu(self, reply: Reply, _target: Id) -> None:
        runnable = {name: each.description for name, each in self._runnable().items()}
        listed = {each.qualified_name: each.description for each in self._listed()}
        typed = {name: words for name, words in listed.items() if name not in runnable}
        await reply.show(guide.menu(runnable, typed, self.bot.links))

    async def _run_command(self, reply: Reply, target: Id) -> None:
        command = self._runnable().get((reply.selected or target.scope).replace("_", " "))
        await (run_command(command, reply) if command else reply.tell(refusals.OUT_OF_DATE))

    def _listed(self) -> Iterator[_Command | app_commands.Group]:
        """A group's own commands are listed, unless they are for admins."""
        for top in self.bot.tree.get_commands(type=discord.AppCommandType.chat_input):
            for_players = isinstance(top, app_commands.Group) and top.default_permissions is None
            yield from top.commands if for_players else [top]  # type: ignore[union-attr]

    def _runnable(self) -> dict[str, _Command]:
        """The commands that need no option."""
        return {
            each.qualified_name: each
            for each in self._listed()
            if isinstance(each, app_commands.Command)
            and not any(option.required for option in each.parameters)
        }


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Help(bot))
