"""/casino, for members with Manage Server."""

from functools import partial

import discord
from discord import app_commands

from bot.client import Upcard
from bot.core.amounts import BadAmount
from bot.features.admin import adjustment, settings_form, store
from bot.features.admin.screens import commands, log, problems
from bot.features.admin.store import How
from bot.features.leaderboard.screens import season_ended
from bot.features.leaderboard.store import seasons
from bot.features.recap.screens import command as recap
from bot.features.seasons import store as automatic
from bot.features.seasons.screens import command as seasons_screens
from bot.features.tournaments.screens import losses
from bot.store.chips.wallets import Member
from bot.store.guilds.settings import GuildSettings
from bot.store.tournaments import stored as tournaments
from bot.ui import posting
from bot.ui.interactions.confirmations import Proposal
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.text import refusals
from cogs import choices, roles_admin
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

    def admin_routes(self) -> dict[str, Route]:
        return {"log": self._log}

    @casino.command(description=commands.COMMANDS["settings"])
    async def settings(self, interaction: discord.Interaction) -> None:
        await self.answer_admin(interaction, lambda reply: self._panel.show(reply, "table"))

    @casino.command(description=commands.COMMANDS["rules"])
    async def rules(self, interaction: discord.Interaction) -> None:
        await self.answer_admin(interaction, self._editor.show)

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
                return await reply.tell(commands.bad_adjustment(bad.fault))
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
    @app_commands.describe(member=commands.OPTIONS["owner"])
    async def close(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        async def work(reply: Reply) -> None:
            if member is None:
                await self._actions(reply).close_table(reply.channel_id)
                return await reply.tell(commands.CLOSED)
            await self._actions(reply).close_private_table(Member(member.id, member.display_name))
            return await reply.tell(commands.closed_private(member.display_name))

        await self.answer_admin(interaction, work)

    @casino.command(description=commands.COMMANDS["season"])
    @app_commands.describe(**_described("balances"))
    @app_commands.choices(balances=choices(commands.BALANCES.items()))
    async def season(self, interaction: discord.Interaction, balances: str) -> None:
        async def ask(reply: Reply) -> Proposal:
            read, guild = self.bot.database.read, self.bot.guild_settings.today(reply.guild_id)
            winners = partial(read, seasons.as_it_stands, guild)
            # So that nobody who has left takes a place.
            number = (await self.bot.membership.checked(guild.id, winners, for_good=True)).number
            taken = losses.to_a_reset(await read(tournaments.current, guild.id))
            starting = self._settings(reply).opening_chips if balances == "reset" else None
            question = commands.confirm_season(number, starting, taken)
            return question, partial(self._end_season, number, starting)

        await self.answer_admin(interaction, partial(self.confirm, ask=ask))

    @casino.command(description=commands.COMMANDS["check"])
    async def check(self, interaction: discord.Interaction) -> None:
        async def work(reply: Reply) -> None:
            await self._deletions.look_for(reply.guild_id, self._settings(reply).channels)
            settings = self._settings(reply)
            values = settings_form.in_force(self._host, settings)
            warnings = problems.warnings(values, values) + self._panel.clashes(reply)
            warnings += self._posts_checked(settings)
            warnings += await roles_admin.checked(self.bot, reply.guild_id)
            await reply.show(commands.checked(interaction, settings, reply.places, warnings))

        await self.answer_admin(interaction, work)

    @casino.command(description=commands.COMMANDS["log"])
    async def log(self, interaction: discord.Interaction) -> None:
        await self.answer_admin(interaction, lambda reply: self._log(reply, Id("log")))

    def _posts_checked(self, settings: GuildSettings) -> list[str]:
        """Whether the weekly recap and the seasons' notices can be posted."""
        recap_in, seasons_in = settings.recap_channel, settings.season_channel
        lines = [recap.checked(recap_in, posting.obstacle(self.bot, recap_in))] if recap_in else []
        obstacle = posting.obstacle(self.bot, seasons_in) if seasons_in else None
        return lines + seasons_screens.checked(settings, obstacle)

    async def _log(self, reply: Reply, target: Id) -> None:
        found = await self.bot.database.read(store.log_page, reply.guild_id, target.number)
        await reply.replace(log.log(found))

    async def _end_season(self, number: int, starting: int | None, reply: Reply) -> None:
        plan_next = partial(automatic.plan, guild=self.bot.guild_settings.today(reply.guild_id))
        reset = starting is not None
        season = await self._actions(reply).end_season(number, reset=reset, also=plan_next)
        self.bot.timers.wake()
        await reply.replace(commands.season_done(season.number, starting))
        await reply.show(season_ended(season, starting), private=False)


async def setup(bot: Upcard) -> None:
    await bot.add_cog(deletions := DeletedChannels(bot))
    await bot.add_cog(panel := Panel(bot, deletions))
    await bot.add_cog(editor := RulesEditor(bot))
    await bot.add_cog(Admin(bot, deletions, panel, editor))
