"""/casino, for members with Manage Server."""

from collections.abc import Callable
from functools import partial
from typing import Any

import discord
from discord import app_commands

from blackjack.rules import Rules
from bot.client import Upcard
from bot.core.amounts import BadAmount
from bot.core.refusals import Refusal
from bot.features.admin import adjustment, channels, rule_edits, settings_form, store
from bot.features.admin.editors import Editors
from bot.features.admin.rule_edits import Where
from bot.features.admin.screens import channels as picker
from bot.features.admin.screens import commands, lists, log, panel, problems, rules_editor
from bot.features.admin.service import AdminActions
from bot.features.admin.store import How
from bot.features.leaderboard.screens import season_ended
from bot.features.leaderboard.store import boards, seasons
from bot.store.chips.wallets import Member
from bot.store.guilds.settings import GuildSettings
from bot.store.play import tallies
from bot.store.play.tallies import Period
from bot.tables.settings import TableSettings
from bot.ui.interactions import ids, layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.text import refusals
from cogs import AdminCog, choices
from cogs.deleted_channels import DeletedChannels


def _described(*names: str) -> dict[str, str]:
    return {name: commands.OPTIONS[name] for name in names}


class Admin(AdminCog):
    casino = app_commands.Group(
        name="casino",
        description=commands.GROUP,
        default_permissions=discord.Permissions(manage_guild=True),
    )

    def __init__(self, bot: Upcard, deletions: DeletedChannels) -> None:
        super().__init__(bot)
        self._deletions = deletions
        self._editors = Editors(bot.strategies)

    def admin_routes(self) -> dict[str, Route]:
        return {
            "panel": lambda reply, to: self._show(reply, reply.selected or to.scope, to.number),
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
            how, whose = How(action), Member(member.id, member.display_name)
            if member.bot:
                return await reply.tell(refusals.BOTS_HAVE_NO_CHIPS)
            try:
                cents = adjustment.read(how, amount)
            except BadAmount as error:
                return await reply.tell(commands.not_an_amount(error))
            except adjustment.BadAdjustment as bad:
                return await reply.tell(commands.BAD_ADJUSTMENTS[bad.fault])
            result = await self._actions(reply).adjust(whose, how, cents)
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
            changed = await self._actions(reply).bar(Member(member.id, member.display_name), barred)
            return await reply.tell(commands.barred(member.display_name, barred, changed))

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
            await self._deletions.look_for(reply.guild_id, self._settings(reply).channels)
            settings, values = self._settings(reply), self._values(reply)
            warnings = problems.warnings(values, values)
            await reply.tell(commands.checked(interaction, settings, reply.places, warnings))

        await self.answer_admin(interaction, work)

    @casino.command(description=commands.COMMANDS["log"])
    async def log(self, interaction: discord.Interaction) -> None:
        await self.answer_admin(interaction, lambda reply: self._log(reply, Id("log")))

    async def _show(self, reply: Reply, page: str, number: int = 1) -> None:
        match page:
            case "look":
                screen = panel.look(self._values(reply))
            case "channels":
                await self._deletions.look_for(reply.guild_id, self._settings(reply).channels)
                screen = picker.page(self._settings(reply))
            case "own_rules":
                listed = channels.with_own_rules(self._settings(reply), number)
                await self._deletions.look_for(reply.guild_id, listed.entries)
                screen = lists.own_rules(self._host, self._settings(reply), number)
            case "barred":
                found = await self.bot.database.read(store.barred_page, reply.guild_id, number)
                screen = lists.barred(found)
            case _:
                page = page if page in panel.FIELDS else "table"
                screen = panel.fields(page, self._values(reply))
        await reply.replace(screen)

    async def _edit(self, reply: Reply, target: Id) -> None:
        if target.scope not in panel.FIELDS:
            return await reply.tell(refusals.UNKNOWN_BUTTON)
        return await reply.ask(panel.form(target, self._values(reply), reply.interaction.message))

    async def _edited(self, reply: Reply, target: Id) -> None:
        page, marks = panel.opened_with(target, reply.interaction.message)
        typed = {name: reply.typed(name) for name in panel.FIELDS.get(page, ())}
        try:
            if edits := settings_form.edits(typed, marks):
                await self._actions(reply).save_form(edits)
        except settings_form.BadForm as bad:
            return await reply.tell(problems.refused(panel.FIELDS[page][bad.field], bad))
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
        picked, shown = list(map(int, reply.selections)), picker.shown(reply.interaction.message)
        if shown is None:
            shown = list(self._settings(reply).channels)
        try:
            await self._actions(reply).pick_channels(shown, picked)
        except channels.BadPick as bad:
            notice = picker.refused(bad)
        else:
            notice = "" if set(self._settings(reply).channels) == set(picked) else picker.MERGED
        await reply.replace(picker.page(self._settings(reply), notice))

    async def _rules(self, reply: Reply, _target: Id) -> None:
        chosen, settings = ids.parse(reply.selected or "") or Id("rules"), self._settings(reply)
        fresh = rule_edits.begin(self._host, settings, reply.channel_id)
        edit = rules_editor.decode(chosen.scope) or fresh
        if edit.channel_was is None:  # an editor of 0.1.0 counts as opened now
            edit = fresh._replace(rules=edit.rules)
        has_own = reply.channel_id in settings.channel_rules
        await self._show_rules(
            reply, edit.rules, lambda edge: rules_editor.editor(edit, edge, chosen.number, has_own)
        )

    async def _save_rules(self, reply: Reply, target: Id) -> None:
        edit = rules_editor.decode(target.scope)
        if edit is None or target.number not in list(Where):
            return await reply.tell(refusals.UNKNOWN_BUTTON)
        saved = await self._actions(reply).save_rules(reply.channel_id, edit, Where(target.number))
        return await self._show_rules(reply, saved.rules, partial(rules_editor.saved, saved, edit))

    async def _show_rules(
        self, reply: Reply, rules: Rules, screen: Callable[[float | None], layout.Screen]
    ) -> None:
        message = reply.interaction.message
        await self._editors.show(
            reply.member.user_id,
            message.id if message else None,
            rules,
            lambda edge: reply.replace(screen(edge)),
        )

    async def _log(self, reply: Reply, target: Id) -> None:
        found = await self.bot.database.read(store.log_page, reply.guild_id, target.number)
        await reply.replace(log.log(found))

    async def _end_season(self, reply: Reply, target: Id) -> None:
        guild = self.bot.guild_settings.today(reply.guild_id)
        for board in seasons.HONOURED:  # so that nobody who has left takes a place
            read = partial(
                self.bot.database.read,
                boards.page,
                guild,
                board,
                Period.SEASON,
                1,
                without_barred=True,
            )
            await self.bot.membership.checked(guild.id, read, for_good=True)
        reset, promised = commands.season_choice(target)
        starting = self._settings(reply).opening_chips if reset else None
        if starting is not None and promised is not None and promised != starting:
            await reply.replace(commands.season_kept(target.number, promised, starting))
            return
        try:
            season = await self._actions(reply).end_season(target.number, reset=reset)
        except Refusal as refusal:
            await reply.replace(layout.screen(refusals.refusal(refusal)))
            return
        await reply.replace(commands.season_done(season.number, starting))
        await reply.show(season_ended(season, starting), private=False)

    @property
    def _host(self) -> TableSettings:
        return self.bot.registry.context.settings

    def _settings(self, reply: Reply) -> GuildSettings:
        return self.bot.guild_settings.of(reply.guild_id)

    def _actions(self, reply: Reply) -> AdminActions:
        return AdminActions(self.bot.registry, reply.guild_id, reply.member.user_id)

    def _values(self, reply: Reply) -> dict[str, Any]:
        return settings_form.in_force(self._host, self._settings(reply))


async def setup(bot: Upcard) -> None:
    await bot.add_cog(deletions := DeletedChannels(bot))
    await bot.add_cog(Admin(bot, deletions))
