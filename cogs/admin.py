"""/casino, for members with Manage Server."""

import discord
from discord import app_commands

from bot.client import Upcard
from bot.core.amounts import BadAmount
from bot.features.admin import adjustment, settings_form, store
from bot.features.admin.screens import commands, log, problems
from bot.features.admin.store import How
from bot.store.chips.wallets import Member
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.text import refusals
from cogs import answers, choices
from cogs.admin_base import CasinoCog
from cogs.admin_panel import Panel
from cogs.admin_rules import RulesEditor
from cogs.deleted_channels import DeletedChannels


def _described(*names: str) -> dict[str, str]:
    return {name: commands.OPTIONS[name] for name in names}


class Admin(CasinoCog):
    casino = app_commands.Group(
        name="casino",
        description=commands.GROUP,
        default_permissions=discord.Permissions(manage_guild=True),
    )

    def __init__(
        self, bot: Upcard, deletions: DeletedChannels, panel: Panel, editor: RulesEditor
    ) -> None:
        super().__init__(bot)
        self._deletions = deletions
        self._panel = panel
        self._editor = editor

    def routes(self) -> dict[str, Route]:
        return {"log": self._log}

    @casino.command(description=commands.COMMANDS["settings"])
    @answers
    async def settings(self, reply: Reply) -> None:
        await self._panel.show(reply, "table")

    @casino.command(description=commands.COMMANDS["rules"])
    @answers
    async def rules(self, reply: Reply) -> None:
        await self._editor.show(reply)

    @casino.command(description=commands.COMMANDS["chips"])
    @app_commands.describe(**_described("action", "member", "amount"))
    @app_commands.choices(action=choices(commands.ACTIONS.items()))
    @answers
    async def chips(self, reply: Reply, action: str, member: discord.User, amount: str) -> None:
        how, whose = How(action), Member(member.id, member.display_name)
        if member.bot:
            return await reply.tell(refusals.BOTS_HAVE_NO_CHIPS)
        try:
            cents = adjustment.read(how, amount)
        except BadAmount as error:
            return await reply.tell(commands.not_an_amount(error))
        result = await self._actions(reply).adjust(whose, how, cents)
        return await reply.tell(commands.adjusted(whose.name, result))

    @casino.command(description=commands.COMMANDS["bar"])
    @app_commands.describe(**_described("member", "barred"))
    @answers
    async def bar(self, reply: Reply, member: discord.User, barred: bool = True) -> None:
        if member.bot:
            return await reply.tell(refusals.BOTS_HAVE_NO_CHIPS)
        changed = await self._actions(reply).bar(Member(member.id, member.display_name), barred)
        return await reply.tell(commands.barred(member.display_name, barred, changed))

    @casino.command(description=commands.COMMANDS["close"])
    @app_commands.describe(member=commands.OPTIONS["owner"])
    @answers
    async def close(self, reply: Reply, member: discord.User | None = None) -> None:
        if member is None:
            await self._actions(reply).close_table(reply.channel_id)
            return await reply.tell(commands.CLOSED)
        await self._actions(reply).close_private_table(Member(member.id, member.display_name))
        return await reply.tell(commands.closed_private(member.display_name))

    @casino.command(description=commands.COMMANDS["check"])
    @answers
    async def check(self, reply: Reply) -> None:
        await self._deletions.look_for(reply.guild_id, self._settings(reply).channels)
        settings = self._settings(reply)
        values = settings_form.in_force(self._host, settings)
        warnings = problems.warnings(values, values) + self._panel.clashes(reply)
        for check in self.bot.casino_checks:
            warnings += await check(reply.guild_id)
        found = commands.checked(reply.interaction, settings, reply.places, warnings)
        await reply.show(found.plus(await self.additions("check", reply)))

    @casino.command(description=commands.COMMANDS["log"])
    @answers
    async def log(self, reply: Reply) -> None:
        await self._log(reply, Id("log"))

    async def _log(self, reply: Reply, target: Id) -> None:
        found = await self.bot.database.read(store.log_page, reply.guild_id, target.number)
        await reply.replace(log.log(found))


async def setup(bot: Upcard) -> None:
    refusals.register(commands.REFUSALS)
    await bot.add_cog(deletions := DeletedChannels(bot))
    await bot.add_cog(panel := Panel(bot, deletions))
    await bot.add_cog(editor := RulesEditor(bot))
    await bot.add_cog(Admin(bot, deletions, panel, editor))
