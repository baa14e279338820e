"""The Verify button, /verify and /seed."""

import asyncio
import re
from functools import partial

from discord import app_commands

from bot.client import Upcard
from bot.features.fairness import screens, service, verifier
from bot.features.fairness.service import Sound, examine
from bot.features.fairness.store import evidence, phrases, returns
from bot.store.backup import pruning
from bot.tables.live import LiveTable
from bot.tables.state import ID_DIGITS
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Screen
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.text import refusals
from cogs import FeatureCog, answers

_ROUND = re.compile(rf"[0-9a-f]{{{evidence.FEWEST_DIGITS},64}}")
_AROUND_DIGITS = re.compile(r"commitment:?|round|[\s`#.…]")  # what is copied along with them


class Fairness(FeatureCog):
    slow = True

    def routes(self) -> dict[str, Route]:
        return {
            "verify": lambda reply, target: self._verify(reply, target.scope, None),
            "verifier": self._hand_over_page,
            "unseed": self._remove_phrase,
        }

    @app_commands.command(description=screens.COMMANDS["verify"])
    @app_commands.describe(round=screens.ROUND_OPTION)
    @answers
    async def verify(self, reply: Reply, round: str | None = None) -> None:
        read, guild_id = self.bot.database.read, reply.guild_id
        total = await read(returns.find, guild_id)
        asked = round or await read(evidence.latest_round, guild_id, reply.member.user_id)
        if asked is None:
            return await reply.show(screens.report((), None, total))
        digits = _AROUND_DIGITS.sub("", asked.lower())
        return await self._verify(reply, digits, total, typed=bool(round))

    @app_commands.command(description=screens.COMMANDS["seed"])
    @app_commands.describe(phrase=screens.PHRASE_OPTION)
    @answers
    async def seed(self, reply: Reply, phrase: str | None = None) -> None:
        # Before any wait, since from now on the host knows the phrase.
        shown = self._round_shown(reply)
        words, reused = service.as_stored(phrase or ""), False
        if len(words) > phrases.LONGEST:
            return await reply.tell(screens.phrase_too_long())
        if words:
            registry = self.bot.registry
            reused = await service.set_phrase(registry, reply.guild_id, reply.member, words, shown)
        return await reply.show(await self._phrase_status(reply, reused=reused))

    async def _remove_phrase(self, reply: Reply, _: Id) -> None:
        await service.remove_phrase(self.bot.registry, reply.guild_id, reply.member)
        await reply.replace(await self._phrase_status(reply))

    async def _phrase_status(self, reply: Reply, *, reused: bool = False) -> Screen:
        database, user_id = self.bot.database, reply.member.user_id
        held = await database.read(phrases.find, reply.guild_id, user_id)
        view = next(
            (t.view() for t in self._tables(reply) if t.channel_id == reply.channel_id), None
        )
        new = view is not None and await service.is_new_in(database, user_id, held, view.round_id)
        return screens.phrase_status(held, view, new=new, reused=reused)

    def _round_shown(self, reply: Reply) -> str | None:
        """The round that is taking bets here, or else at a table where this member sits."""
        publishers = map(self.bot.publishers.of, self._tables(reply))
        return next(filter(None, (p.open_round_shown for p in publishers)), None)

    def _tables(self, reply: Reply) -> list[LiveTable]:
        """The member's tables here, then this channel's, and then theirs elsewhere."""
        registry, user_id = self.bot.registry, reply.member.user_id
        seated = [table for table in registry.tables(reply.guild_id) if table.seats(user_id)]
        here = [table for table in seated if table.channel_id == reply.channel_id]
        return [*here, *filter(None, [registry.at(reply.channel_id)]), *seated]

    async def _hand_over_page(self, reply: Reply, _: Id) -> None:
        await reply.hand_over(screens.PAGE(), verifier.FILENAME, verifier.page())

    async def _verify(
        self, reply: Reply, asked: str, total: returns.Return | None, *, typed: bool = False
    ) -> None:
        if not _ROUND.fullmatch(asked):
            return await reply.tell(screens.not_a_round())
        database, guild_id, start = self.bot.database, reply.guild_id, asked[:ID_DIGITS]
        if len(start) < ID_DIGITS and await database.read(evidence.is_ambiguous, guild_id, start):
            return await reply.tell(screens.AMBIGUOUS)
        found = await database.read(evidence.gather, guild_id, start)
        if found is None:
            tables = self.bot.registry.tables(guild_id)
            if any(table.view().commitment.startswith(asked) for table in tables):
                return await reply.tell(screens.IN_PLAY)
            missing = screens.not_found if typed else refusals.no_such_round
            return await reply.tell(missing(await database.read(pruning.pruned_to, guild_id)))
        verdict = await asyncio.to_thread(examine, found)
        if isinstance(verdict, Sound):
            if not (commitment := verdict.record["proof"]["commitment"]).startswith(asked):
                return await reply.tell(screens.near_miss(asked, commitment))
            seed = await service.own_seed(database, guild_id, reply.member.user_id, found, verdict)
            parts = screens.verified(found, verdict, seed)
        else:
            parts = screens.failed(found, verdict)
        report = partial(screens.report, parts, guild=total, sound=isinstance(verdict, Sound))
        return await reply.show(report(evidence=found), otherwise=report(evidence=None))


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Fairness(bot))
