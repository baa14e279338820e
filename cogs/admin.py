"""/casino, for members with Manage Server."""

import asyncio
from functools import partial
from typing import Any

import discord
from discord import app_commands

from blackjack.coach.strategy import strategy
from blackjack.money import CHIP
from bot.client import Upcard
from bot.core.amounts import parse_figure
from bot.features.admin import settings_form, store
from bot.features.admin.screens import commands, panel, rules_editor
from bot.features.admin.service import AdminActions, Where
from bot.features.admin.store import How
from bot.features.leaderboard.screens import season_ended
from bot.features.leaderboard.store import boards, seasons
from bot.store.chips.wallets import Member
from bot.store.guilds.settings import MOST_CHIPS
from bot.store.play import tallies
from bot.store.play.tallies import Period
from bot.ui.interactions import ids
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.text import refusals
from cogs import AdminCog, choices


def _described(*names: str) -> dict[str, str]:
    return {name: commands.OPTIONS[name] for name in names}


class Admin(AdminCog):
    casino = app_commands.Group(
        name="casino",
        description=commands.GROUP,
        default_permissions=discord.Permissions(manage_guild=True),
    )

    def admin_routes(self) -> dict[str, Route]:
        return {
            "panel": lambda reply, _: self._show(reply, reply.selected or "table"),
            "edit": self._edit,
            "edited": self._edited,
            "choose": self._choose,
            "channels": self._channels,
            "rules": self._rules,
            "ruled": self._save_rules,
            "season": self._end_season,
            "log": self._log,
        }

    @casino.command(description=commands.COMMANDS["settings"])
    async def settings(self, interaction: discord.Interaction) -> None:
        await self.answer_admin(interaction, lambda reply: self._show(reply, "table"))

    @casino.command(description=commands.COMMANDS["rules"])
    async def rules(self, interaction: discord.Interaction) -> None:
        await self.answer_admin(interaction, lambda reply: self._rules(reply, Id("rules")))

    @casino.command(description=commands.COMMANDS["chips"])
    @app_commands.describe(**_described("action", "member", "amount"))
    @app_commands.choices(action=choices(commands.ACTIONS.items()))
    async def chips(
        self, interaction: discord.Interaction, action: str, member: discord.User, amount: str
    ) -> None:
        async def work(reply: Reply) -> None:
            chips, whose = parse_figure(amount), Member(member.id, member.display_name)
            if member.bot:
                return await reply.tell(refusals.BOTS_HAVE_NO_CHIPS)
            if chips is None or chips > MOST_CHIPS:
                return await reply.tell(commands.NOT_AN_AMOUNT)
            result = await self._actions(reply).adjust(whose, How(action), chips * CHIP)
            return await reply.tell(commands.adjusted(whose.name, result))

        await self.answer_admin(interaction, work)

    @casino.command(description=commands.COMMANDS["bar"])
    @app_commands.describe(**_described("member", "barred"))
    async def bar(
        self, interaction: discord.Interaction, member: discord.User, barred: bool = True
    ) -> None:
        async def work(reply: Reply) -> None:
            if member.bot:
                return await reply.tell(refusals.BOTS_HAVE_NO_CHIPS)
            await self._actions(reply).bar(Member(member.id, member.display_name), barred)
            return await reply.tell(commands.barred(member.display_name, barred))

        await self.answer_admin(interaction, work)

    @casino.command(description=commands.COMMANDS["close"])
    async def close(self, interaction: discord.Interaction) -> None:
        async def work(reply: Reply) -> None:
            await self._actions(reply).close_table(reply.channel_id)
            await reply.tell(commands.CLOSED)

        await self.answer_admin(interaction, work)

    @casino.command(description=commands.COMMANDS["season"])
    @app_commands.describe(**_described("balances"))
    @app_commands.choices(balances=choices(commands.BALANCES.items()))
    async def season(self, interaction: discord.Interaction, balances: str) -> None:
        async def work(reply: Reply) -> None:
            number = await self.bot.database.read(tallies.season, reply.guild_id)
            starting = self.bot.guild_settings.of(reply.guild_id).opening_chips
            await reply.show(commands.confirm_season(number, balances, starting))

        await self.answer_admin(interaction, work)

    @casino.command(description=commands.COMMANDS["check"])
    async def check(self, interaction: discord.Interaction) -> None:
        async def work(reply: Reply) -> None:
            allowed = self.bot.guild_settings.of(reply.guild_id).allows(reply.places)
            await reply.tell(commands.permissions(interaction.app_permissions, allowed))

        await self.answer_admin(interaction, work)

    @casino.command(description=commands.COMMANDS["log"])
    async def log(self, interaction: discord.Interaction) -> None:
        await self.answer_admin(interaction, lambda reply: self._log(reply, Id("log")))

    async def _show(self, reply: Reply, page: str) -> None:
        settings = self.bot.guild_settings.of(reply.guild_id)
        page = page if page in panel.PAGES else "table"
        await reply.replace(panel.panel(page, self._values(reply), settings))

    async def _edit(self, reply: Reply, target: Id) -> None:
        if target.scope not in panel.FIELDS:
            return await reply.tell(refusals.UNKNOWN_BUTTON)
        return await reply.ask(panel.form(target.scope, self._values(reply)))

    async def _edited(self, reply: Reply, target: Id) -> None:
        page, context = target.scope, self.bot.registry.context
        typed = {name: reply.typed(name) for name in panel.FIELDS.get(page, ())}
        try:
            changes = settings_form.changes(context, reply.guild_id, reply.channel_id, typed)
        except settings_form.BadForm as bad:
            return await reply.tell(panel.refused(page, bad))
        if changes:
            await self._actions(reply).configure(**changes)
        return await self._show(reply, page)

    async def _choose(self, reply: Reply, target: Id) -> None:
        for value in panel.MENUS.get(target.scope, ()):
            if str(value) == reply.selected:
                await self._actions(reply).configure(**{target.scope: value})
        self.bot.publishers.prepare(self.bot.guild_settings.of(reply.guild_id))
        for table in self.bot.registry.tables(reply.guild_id):
            self.bot.publishers.of(table).redraw()
        await self._show(reply, "look")

    async def _channels(self, reply: Reply, _target: Id) -> None:
        await self._actions(reply).configure(channels=[int(value) for value in reply.selections])
        await self._show(reply, "channels")

    async def _rules(self, reply: Reply, _target: Id) -> None:
        chosen = ids.parse(reply.selected or "") or Id("rules")
        here = self.bot.registry.context.settings_for(reply.guild_id, reply.channel_id)
        rules = rules_editor.decode(chosen.scope) or here.rules
        edge = (await asyncio.to_thread(strategy, rules)).house_edge
        has_own = reply.channel_id in self.bot.guild_settings.of(reply.guild_id).channel_rules
        await reply.replace(rules_editor.editor(rules, edge, chosen.number, has_own))

    async def _save_rules(self, reply: Reply, target: Id) -> None:
        rules = rules_editor.decode(target.scope)
        if rules is None or target.number not in list(Where):
            return await reply.tell(refusals.UNKNOWN_BUTTON)
        await self._actions(reply).save_rules(reply.channel_id, rules, Where(target.number))
        await reply.replace(rules_editor.saved(Where(target.number)))
        return None

    async def _log(self, reply: Reply, target: Id) -> None:
        found = await self.bot.database.read(store.log_page, reply.guild_id, target.number)
        await reply.replace(commands.log(found))

    async def _end_season(self, reply: Reply, target: Id) -> None:
        guild, reset = self.bot.guild_settings.today(reply.guild_id), target.scope == "reset"
        for board in seasons.HONOURED:  # so that nobody who has left takes a place
            read = partial(self.bot.database.read, boards.page, guild, board, Period.SEASON, 1)
            await self.bot.membership.checked(guild.id, read, for_good=True)
        season = await self._actions(reply).end_season(target.number, reset=reset)
        starting = guild.settings.opening_chips if reset else None
        await reply.show(season_ended(season, starting), private=False)

    def _actions(self, reply: Reply) -> AdminActions:
        return AdminActions(self.bot.registry, reply.guild_id, reply.member.user_id)

    def _values(self, reply: Reply) -> dict[str, Any]:
        return settings_form.in_force(self.bot.registry.context, reply.guild_id, reply.channel_id)


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Admin(bot))
