"""One cog for each feature: its slash commands and button routes, with no rule, SQL or wording."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import nullcontext
from functools import partial, wraps
from inspect import unwrap
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Upcard
from bot.ui.interactions.confirmations import Ask, Tidy, Work
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.language import Words
from bot.ui.text import refusals

_Cog = TypeVar("_Cog", bound="FeatureCog")
_Options = ParamSpec("_Options")


class FeatureCog(commands.Cog):
    """A cog that registers its buttons with the bot's router."""

    for_admins = False
    slow = False  # its work reads history, draws or computes, so each member's is capped
    uncapped: tuple[str, ...] = ()  # except for these verbs, which a turn's clock does not wait for

    def __init__(self, bot: Upcard) -> None:
        self.bot = bot

        async def checked(route: Route, reply: Reply, target: Id) -> None:
            await self._run(lambda reply: route(reply, target), reply)

        routes = self.routes()
        capped = routes.keys() - self.uncapped if self.slow else ()
        verbs = routes.keys() if self.for_admins else capped
        bot.router.add(routes | {verb: partial(checked, routes[verb]) for verb in verbs})

    async def confirm(self, reply: Reply, ask: Ask, tidy: Tidy | None = None) -> bool:
        """Ask a question, and do its work if the member agrees. False if it was not shown."""
        return await self.bot.router.confirmations.ask(reply, ask, self._run, tidy)

    def routes(self) -> dict[str, Route]:
        """The handler for each verb that this feature's buttons and modals carry."""
        return {}

    async def _run(self, work: Work, reply: Reply) -> None:
        if self.for_admins and not reply.interaction.permissions.manage_guild:
            await reply.tell(refusals.ADMINS_ONLY)
            return
        with self.bot.slow_work.hold(reply.member.user_id) if self.slow else nullcontext():
            await work(reply)


class AdminCog(FeatureCog):
    """A cog whose every command, click and modal needs Manage Server.

    It is checked each time: a guild can open a command to anyone, and an admin can lose the role
    with a panel still open.
    """

    for_admins = True

    @property
    def casino_group(self) -> app_commands.Group:
        """/casino, which the admin cog has made. A feature adds its commands in ``cog_load``."""
        casino = self.bot.tree.get_command("casino")
        assert isinstance(casino, app_commands.Group)
        return casino


def answers(
    work: Callable[Concatenate[_Cog, Reply, _Options], Awaitable[object]],
) -> Callable[Concatenate[_Cog, discord.Interaction, _Options], Coroutine[Any, Any, None]]:
    """Make a command of a method that takes a Reply. Whatever goes wrong gets an answer too."""

    @wraps(work)
    async def command(
        cog: _Cog,
        interaction: discord.Interaction,
        /,
        *args: _Options.args,
        **kwargs: _Options.kwargs,
    ) -> None:
        run = partial(cog._run, lambda reply: work(cog, reply, *args, **kwargs))
        await cog.bot.answer(interaction, run)

    return command


async def run_command(command: app_commands.Command[Any, ..., Any], reply: Reply) -> None:
    """Answer a click as if this command had been sent with no options, and in private."""
    reply.as_command()
    reply.may_be_public = False
    cog = command.binding
    assert isinstance(cog, FeatureCog)
    await cog._run(partial(unwrap(command.callback), cog), reply)


def choices(names: Iterable[tuple[str, Words]]) -> list[app_commands.Choice[str]]:
    """A command option's choices, from pairs of a value and its label. The sync translates them."""
    english = ((value, name if isinstance(name, str) else name.english) for value, name in names)
    return [app_commands.Choice(name=name, value=str(value)) for value, name in english]
