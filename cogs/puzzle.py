"""The daily puzzle's buttons. The coach only ever runs in a thread."""

import asyncio
import secrets

from blackjack.actions import Action
from bot.client import Upcard
from bot.features.coach import training
from bot.features.puzzle import hands, screens, store
from bot.features.puzzle.hands import HANDS, Puzzle
from bot.store.guilds.settings import Guild
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from cogs import FeatureCog


class DailyPuzzle(FeatureCog):
    slow = True

    def routes(self) -> dict[str, Route]:
        return {screens.VERB: self._open, "solve": self._answer, "solved": self._share}

    async def cog_load(self) -> None:
        self.bot.additions["daily"].append(self._under_daily)

    async def _under_daily(self, reply: Reply, user_id: int) -> layout.Addition:
        if await self.must_not_nudge(reply):
            return layout.Addition([], [])
        guild = self.bot.guild_settings.today(reply.guild_id)
        return screens.under_daily(await self.bot.database.read(store.play_of, guild, user_id))

    async def _open(self, reply: Reply, _target: Id) -> None:
        database, guild = self.bot.database, self.bot.guild_settings.today(reply.guild_id)
        if (puzzle := await database.read(store.current, guild)) is None:
            rules = self.bot.registry.context.settings.under(guild.settings, 0).rules
            await self.bot.strategies.of(rules)
            drawn = await asyncio.to_thread(hands.draw, guild.day, rules, secrets.SystemRandom())
            puzzle = await database.write(store.keep, guild, drawn)
        play = await database.read(store.play_of, guild, reply.member.user_id)
        await reply.show(await self._screen(reply, puzzle, play, guild, at_length=True))

    async def _answer(self, reply: Reply, target: Id) -> None:
        database, guild = self.bot.database, self.bot.guild_settings.today(reply.guild_id)
        if self.is_second_tap(reply):
            return None
        day, _, word = target.scope.partition("_")
        puzzle = await database.read(store.current, guild)
        if puzzle is None or day != str(puzzle.day) or target.number >= HANDS:
            return await reply.tell(screens.OVER)
        drill = puzzle.hands[target.number]
        given = await asyncio.to_thread(training.mark, drill, Action(word), puzzle.rules)
        play = await database.write(store.answer, guild, reply.member, target.number, given)
        await reply.replace(await self._screen(reply, puzzle, play, guild, at_length=False))
        return None

    async def _share(self, reply: Reply, target: Id) -> None:
        read, guild = self.bot.database.read, self.bot.guild_settings.today(reply.guild_id)
        puzzle = await read(store.current, guild)
        play = await read(store.play_of, guild, reply.member.user_id)
        if puzzle is None or puzzle.day != target.number or not play.finished:
            return await reply.tell(screens.OVER)
        answers = await asyncio.to_thread(hands.marked, puzzle, play.moves)

        async def screen() -> list[layout.Screen]:
            return [screens.shared(reply.member.name, answers, play)]

        return await self.share(reply, screen)

    async def _screen(
        self, reply: Reply, puzzle: Puzzle, play: store.Play, guild: Guild, *, at_length: bool
    ) -> layout.Screen:
        answers = await asyncio.to_thread(hands.marked, puzzle, play.moves)
        if not play.finished:
            return screens.asking(puzzle, answers)
        result = screens.result(puzzle, answers, play, guild, at_length=at_length)
        return result.plus(await self.additions("puzzle", reply))


async def setup(bot: Upcard) -> None:
    await bot.add_cog(DailyPuzzle(bot))
