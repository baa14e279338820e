"""/leaderboard."""

from functools import partial

from discord import app_commands

from bot.client import Upcard
from bot.features.leaderboard import screens
from bot.features.leaderboard.store import boards, seasons
from bot.features.seasons.store import ends_at
from bot.store.chips import wallets
from bot.store.play.tallies import Period
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Screen
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from cogs import FeatureCog, answers, choices


class Leaderboard(FeatureCog):
    slow = True

    def routes(self) -> dict[str, Route]:
        return {"board": self._turn}

    @app_commands.command(description=screens.COMMAND)
    @app_commands.describe(board=screens.BOARD_OPTION, period=screens.PERIOD_OPTION)
    @app_commands.choices(
        board=choices([*screens.BOARDS.items(), (screens.FAME, screens.FAME_TITLE)]),
        period=choices(screens.PERIODS.items()),
    )
    @answers
    async def leaderboard(
        self, reply: Reply, board: str = "chips", period: str = Period.ALL.value
    ) -> None:
        reply.expect_public()
        await reply.show(await self._screen(reply, f"{board}_{period}", 1), private=False)

    async def _turn(self, reply: Reply, target: Id) -> None:
        """Turn the page. It shows its owner's rank, so anyone else gets a private copy."""
        screen = await self._screen(reply, reply.selected or target.scope, target.number)
        await (reply.replace(screen) if reply.owns_message else reply.show(screen))

    async def _screen(self, reply: Reply, scope: str, number: int) -> Screen:
        database, guild = self.bot.database, self.bot.guild_settings.today(reply.guild_id)
        board, period = screens.parse_scope(scope)
        if board is None:
            return screens.hall_of_fame(await database.read(seasons.hall, guild.id, number), period)
        await database.write(wallets.welcome, guild, reply.member)
        viewer = reply.member
        read = partial(database.read, boards.page, guild, board, period, number, viewer.user_id)
        page = await self.bot.membership.checked(guild.id, read)
        ends = await database.read(ends_at, guild)
        return screens.leaderboard(page, viewer.name, guild.settings.accuracy_decisions, ends)


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Leaderboard(bot))
