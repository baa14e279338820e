"""/stats and /history."""

import asyncio

import discord
from discord import app_commands

from bot.client import Upcard
from bot.features.stats import screens, store
from bot.store.backup import pruning
from bot.store.chips import wallets
from bot.store.play import rounds, tallies
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.text import currency, refusals
from cogs import FeatureCog, answers


class Stats(FeatureCog):
    slow = True

    def routes(self) -> dict[str, Route]:
        return {"history": self._history, "round": self._round}

    @app_commands.command(description=screens.COMMANDS["stats"])
    @app_commands.describe(member=screens.MEMBER_OPTION)
    @answers
    async def stats(self, reply: Reply, member: discord.User | None = None) -> None:
        user, read = member or reply.interaction.user, self.bot.database.read
        guild, name = self.bot.guild_settings.today(reply.guild_id), user.display_name
        tally = await read(tallies.find, guild, user.id, tallies.Period.ALL)
        added = await self.additions("stats", reply, user.id)
        if not tally.rounds:
            return await reply.show(layout.screen(screens.no_rounds(name)).plus(added))
        curve = await read(store.profit_curve, guild.id, user.id, screens.CHART_POINTS)
        picture = None
        if len(curve) > 1 and reply.interaction.app_permissions.attach_files:
            async with self.bot.drawing_large:
                picture = await asyncio.to_thread(screens.profit_chart, name, curve)
        plain = screens.stats(name, tally, None).plus(added)
        return await reply.show(screens.stats(name, tally, picture).plus(added), otherwise=plain)

    @app_commands.command(description=screens.COMMANDS["history"])
    @answers
    async def history(self, reply: Reply) -> None:
        await self._history(reply, Id("history"))

    async def _history(self, reply: Reply, target: Id) -> None:
        user_id = reply.member.user_id
        found = await self.bot.database.read(store.history, reply.guild_id, user_id, target.number)
        if found.played:
            await reply.replace(screens.history(found, user_id))
        else:
            await reply.tell(screens.ALL_PRUNED if found.pruned else screens.NO_HISTORY)

    async def _round(self, reply: Reply, target: Id) -> None:
        round_id, _, back = (reply.selected or target.scope).partition("_")
        filed = await self.bot.database.read(rounds.find, reply.guild_id, round_id)
        if filed is None:
            pruned_to = await self.bot.database.read(pruning.pruned_to, reply.guild_id)
            return await reply.tell(refusals.no_such_round(pruned_to))
        players = [int(player) for player in filed.record["players"]]
        found = await self.bot.database.read(wallets.find, reply.guild_id, players)
        names = {user_id: wallet.name for user_id, wallet in found.items()}
        page = int(back) if back.isdecimal() else 1
        with currency.for_round(filed.notes.bank):
            account = screens.account(filed.record, names, page, target.number)
        await reply.replace(account)
        return None


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Stats(bot))
