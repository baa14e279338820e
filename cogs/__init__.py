"""One cog for each feature: its slash commands and button routes, with no rule, SQL or wording."""

from collections.abc import Iterable
from contextlib import nullcontext
from functools import partial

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


class FeatureCog(commands.Cog):
    """A cog that registers its buttons with the bot's router."""

    slow = False  # its work reads history, draws or computes, so each member's is capped
    uncapped: tuple[str, ...] = ()  # except for these verbs, which a turn's clock does not wait for

    def __init__(self, bot: Upcard) -> None:
        self.bot = bot

        async def capped(route: Route, reply: Reply, target: Id) -> None:
            await self._run(lambda reply: route(reply, target), reply)

        routes = self.routes()
        slow = routes.keys() - self.uncapped if self.slow else ()
        bot.router.add(routes | {verb: partial(capped, routes[verb]) for verb in slow})

    async def answer(self, interaction: discord.Interaction, work: Work) -> None:
        """Run a command's work, and answer for whatever goes wrong."""
        await self.bot.answer(interaction, partial(self._run, work))

    async def confirm(self, reply: Reply, ask: Ask, tidy: Tidy | None = None) -> bool:
        """Ask a question, and do its work if the member agrees. False if it was not shown."""
        return await self.bot.router.confirmations.ask(reply, ask, self._run, tidy)

    def routes(self) -> dict[str, Route]:
        """The handler for each verb that this feature's buttons and modals carry."""
        return {}

    async def _run(self, work: Work, reply: Reply) -> None:
        with self.bot.slow_work.hold(reply.member.user_id) if self.slow else nullcontext():
            await work(reply)


class AdminCog(FeatureCog):
    """A cog whose every command, click and modal needs Manage Server.

    It is checked each time: a guild can open a command to anyone, and an admin can lose the role
    with a panel still open.
    """

    @property
    def casino_group(self) -> app_commands.Group:
        """/casino, which the admin cog has made. A feature adds its commands in ``cog_load``."""
        casino = self.bot.tree.get_command("casino")
        assert isinstance(casino, app_commands.Group)
        return casino

    def admin_routes(self) -> dict[str, Route]:
        return {}

    def routes(self) -> dict[str, Route]:
        async def guarded(route: Route, reply: Reply, target: Id) -> None:
            await _if_admin(lambda reply: route(reply, target), reply)

        return {verb: partial(guarded, route) for verb, route in self.admin_routes().items()}

    async def answer_admin(self, interaction: discord.Interaction, work: Work) -> None:
        await self.answer(interaction, partial(_if_admin, work))

    async def confirm(self, reply: Reply, ask: Ask, tidy: Tidy | None = None) -> bool:
        return await self.bot.router.confirmations.ask(
            reply, ask, lambda work, reply: self._run(partial(_if_admin, work), reply), tidy
        )


def choices(names: Iterable[tuple[str, Words]]) -> list[app_commands.Choice[str]]:
    """A command option's choices, from pairs of a value and its label. The sync translates them."""
    english = ((value, name if isinstance(name, str) else name.english) for value, name in names)
    return [app_commands.Choice(name=name, value=str(value)) for value, name in english]


async def _if_admin(work: Work, reply: Reply) -> None:
    if reply.interaction.permissions.manage_guild:
        await work(reply)
    else:
        await reply.tell(refusals.ADMINS_ONLY)
