"""The Verify button, /verify and /seed."""

import asyncio
import re
from functools import partial

import discord
from discord import app_commands

from bot.client import Upcard
from bot.features.fairness import screens, service
from bot.features.fairness.service import Sound, examine
from bot.features.fairness.store import evidence, phrases, returns
from bot.store.backup import pruning
from bot.store.chips.wallets import Phrase
from bot.tables.state import ID_DIGITS
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.text import refusals
from cogs import FeatureCog

_ROUND = re.compile(rf"[0-9a-f]{{{evidence.FEWEST_DIGITS},64}}")


class Fairness(FeatureCog):
    def routes(self) -> dict[str, Route]:
        return {"verify": lambda reply, target: self._verify(reply, target.scope, None)}

    @app_commands.command(description=screens.COMMANDS["verify"])
    @app_commands.describe(round=screens.ROUND_OPTION)
    async def verify(self, interaction: discord.Interaction, round: str | None = None) -> None:
        async def work(reply: Reply) -> None:
            read, guild_id = self.bot.database.read, reply.guild_id
            total = await read(returns.find, guild_id)
            asked = round or await read(evidence.latest_round, guild_id, reply.member.user_id)
            if asked is None:
                return await reply.show(screens.report((), None, total))
            return await self._verify(reply, asked.strip(" `#").lower(), total)

        await self.bot.answer(interaction, work)

    @app_commands.command(description=screens.COMMANDS["seed"])
    @app_commands.describe(phrase=screens.PHRASE_OPTION)
    async def seed(self, interaction: discord.Interaction, phrase: str | None = None) -> None:
        async def work(reply: Reply) -> None:
            words = " ".join((phrase or "").split())  # as it will be shown
            if len(words) > phrases.LONGEST:
                return await reply.tell(screens.PHRASE_TOO_LONG)
            held = await self.bot.database.read(phrases.find, reply.guild_id, reply.member.user_id)
            # The host already knew a repeated phrase, so it does not count as a fresh one.
            if words and words != held.words:
                held = await self._set(reply, words)
            table = self.bot.registry.at(reply.channel_id)
            return await reply.tell(screens.phrase_status(held, table.view() if table else None))

        await self.bot.answer(interaction, work)

    async def _set(self, reply: Reply, words: str) -> Phrase:
        user_id = reply.member.user_id
        seated = [
            t.channel_id for t in self.bot.registry.tables(reply.guild_id) if t.seats(user_id)
        ]
        publishers = filter(None, map(self.bot.publishers.at, (reply.channel_id, *seated)))
        phrase = Phrase(words, next(filter(None, (p.open_round_shown for p in publishers)), None))
        await service.set_phrase(self.bot.registry, reply.guild_id, reply.member, phrase)
        return phrase

    async def _verify(self, reply: Reply, asked: str, total: returns.Return | None) -> None:
        if not _ROUND.fullmatch(asked):
            return await reply.tell(screens.NOT_A_ROUND)
        read, user_id, start = self.bot.database.read, reply.member.user_id, asked[:ID_DIGITS]
        found = await read(evidence.gather, reply.guild_id, start)
        if found is None:
            tables = self.bot.registry.tables(reply.guild_id)
            sealed = any(table.view().round_id.startswith(start) for table in tables)
            missing = refusals.no_such_round(await read(pruning.pruned_to, reply.guild_id))
            return await reply.tell(screens.IN_PLAY if sealed else missing)
        verdict = await asyncio.to_thread(examine, found, asked)
        if isinstance(verdict, Sound):
            phrase = await read(phrases.find, reply.guild_id, user_id)
            parts = screens.verified(found, verdict, user_id, phrase)
        else:
            parts = screens.failed(found, verdict)
        report = partial(screens.report, parts, guild=total, sound=isinstance(verdict, Sound))
        return await reply.show(report(evidence=found), otherwise=report(evidence=None))


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Fairness(bot))
