"""One cog for each feature: its slash commands and button routes, with no rule, SQL or wording."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import nullcontext
from functools import partial, wraps
from inspect import unwrap
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Upcard, now
from bot.core.scope import Scope
from bot.store.chips.limits import break_until, check_bar  # `limits` here is cogs.limits
from bot.ui import audience, language
from bot.ui.art.scene import Scene
from bot.ui.art.table import render
from bot.ui.interactions import layout
from bot.ui.interactions.confirmations import Ask, Tidy, Work
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Addition, Screen
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.language import Words
from bot.ui.table import permissions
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

    async def additions(self, command: str, reply: Reply, about: int = 0) -> list[Addition]:
        """What other features add under a command's answer, about this member or another."""
        user_id = about or reply.member.user_id
        return [await add(reply, user_id) for add in self.bot.additions[command]]

    async def with_additions(self, command: str, reply: Reply, words: Words) -> Screen:
        return layout.screen(words).plus(await self.additions(command, reply))

    async def must_not_nudge(self, reply: Reply) -> bool:
        """Whether the member is on a break, and so must be given no reason to play."""
        return bool(await self.bot.database.read(break_until, reply.member.user_id, now()))

    def is_second_tap(self, reply: Reply) -> bool:
        """Whether a click is the second half of a double tap. If not, it is noted as a first."""
        message, taps = reply.interaction.message, self.bot.double_taps
        if message and taps.is_second(message.id, reply):
            return True
        taps.note(message.id if message else 0, reply)
        return False

    def for_the_channel(self, reply: Reply) -> Scope:
        """Write what everyone in the channel is to read, in the block."""
        return audience.posting(self.bot.guild_settings.of(reply.guild_id), language.current().code)

    async def share(self, reply: Reply, forms: Callable[[], Awaitable[list[Screen]]]) -> None:
        """Post the first of these screens that Discord takes, in the channel's own language."""
        if self.is_second_tap(reply):
            return
        guild = self.bot.guild_settings.today(reply.guild_id)
        await self.bot.database.read(check_bar, guild, reply.member.user_id)
        if permissions.read_only(reply.interaction) or not reply.may_be_public:
            await reply.tell(refusals.CANNOT_SHARE_HERE)
            return
        reply.as_command()
        reply.expect_public()
        with self.for_the_channel(reply):
            first, *others = await forms()
        await reply.show(first, private=False, otherwise=others[0] if others else None)

    async def replace_with_scene(
        self, reply: Reply, scene: Scene | None, screen: Callable[[bytes | None], Screen]
    ) -> None:
        """Show a screen with this scene drawn, or without where pictures cannot be sent."""
        drawn = None
        if scene and reply.interaction.app_permissions.attach_files:
            drawn = await self.bot.painter.paint(partial(render, scene))
        if not await reply.replace(screen(drawn)) and drawn:
            await reply.replace(screen(None))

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
