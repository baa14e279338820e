"""/balance and /leaderboard."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.client import Route, Upcard, now
from bot.store import leaderboard, wallets
from bot.ui import guide, standings
from bot.ui.ids import Id
from bot.ui.layout import Screen
from bot.ui.reply import Reply
from cogs import Topic


class Chips(Topic):
    def routes(self) -> dict[str, Route]:
        return {"board": self._turn_page}

    @app_commands.command(description=guide.COMMANDS["balance"])
    @app_commands.describe(member=guide.MEMBER_OPTION)
    async def balance(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        async def work(reply: Reply) -> None:
            user = member or interaction.user
            if user.bot:
                return await reply.tell(standings.BOTS_HAVE_NO_CHIPS)
            own = user.id == interaction.user.id
            if own:
                await self._welcome(reply)
            whose = wallets.Member(user.id, user.display_name)
            wallet = await self.bot.database.read(wallets.peek, reply.guild_id, whose)
            return await reply.tell(standings.balance(replace(wallet, name=whose.name), own=own))

        await self.bot.answer(interaction, work)

    @app_commands.command(description=guide.COMMANDS["leaderboard"])
    async def leaderboard(self, interaction: discord.Interaction) -> None:
        async def work(reply: Reply) -> None:
            await reply.show(await self._page(reply, 1), private=False)

        await self.bot.answer(interaction, work)

    async def _turn_page(self, reply: Reply, target: Id) -> None:
        """The board shows its owner's rank, so anyone else gets a private copy."""
        page = await self._page(reply, target.number)
        await (reply.update(page) if reply.owns_message else reply.show(page))

    async def _page(self, reply: Reply, number: int) -> Screen:
        await self._welcome(reply)
        viewer = reply.member.user_id
        page = await self.bot.database.read(leaderboard.page, reply.guild_id, number, viewer)
        return standings.leaderboard(page)

    async def _welcome(self, reply: Reply) -> None:
        await self.bot.database.write(wallets.welcome, reply.guild_id, reply.member, now())


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Chips(bot))
