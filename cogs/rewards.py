"""Challenges under /daily, badges under /stats, and felts under /preferences."""

import asyncio
from collections.abc import Sequence
from functools import partial

from bot.client import Upcard
from bot.features.economy.screens import granted as granted_words
from bot.features.leaderboard.store import boards
from bot.features.rewards import badges, challenges, service
from bot.features.rewards.badges import FELTS, Badge
from bot.features.rewards.counting import Count, Counts
from bot.features.rewards.plugin import CONSUMER
from bot.features.rewards.screens import badges as badge_screens
from bot.features.rewards.screens import card, felts
from bot.features.rewards.screens import challenges as screens
from bot.features.rewards.store import progress
from bot.features.stats.screens import CHART_POINTS, NO_HISTORY
from bot.features.stats.store import profit_curve
from bot.store.play import tallies
from bot.store.play.tallies import Period
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Addition, Screen
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from cogs import FeatureCog

_NEWS_SECONDS = 60  # what an older round earns, as after an upgrade, is not announced


class Rewards(FeatureCog):
    slow = True
    uncapped = ("collect",)

    def routes(self) -> dict[str, Route]:
        return {
            "collect": self._collect,
            "badges": self._every_badge,
            "felt": self._felt,
            "showoff": self._share_record,
        }

    async def cog_load(self) -> None:
        self.bot.feed.listen(CONSUMER, self._note_at_tables)
        self.bot.additions["daily"].append(self._under_daily)
        self.bot.additions["puzzle"].append(self._under_puzzle)
        self.bot.additions["stats"].append(self._under_stats)
        self.bot.additions["preferences"].append(self._under_preferences)

    def _note_at_tables(self, reached: Sequence[progress.Reached]) -> None:
        registry = self.bot.registry
        for guild_id, user_id, ended, goal in reached:
            guild = self.bot.guild_settings.today(guild_id)
            if guild.now - ended > _NEWS_SECONDS:
                continue
            if isinstance(goal, Badge):
                note = badge_screens.note(goal)
            elif goal in challenges.of_day(guild, registry.context.settings):
                note = screens.DONE
            else:
                continue
            for table in registry.tables_of(user_id, guild_id):
                if not table.bank.name:
                    self.bot.publishers.of(table).look.notes.add(user_id, note)

    async def _under_daily(self, reply: Reply, user_id: int) -> Addition:
        if await self.must_not_nudge(reply):
            return Addition([], [])
        day = await service.today(self.bot.registry, reply.guild_id, user_id)
        return screens.under_daily(day, self.bot.guild_settings.today(reply.guild_id))

    async def _collect(self, reply: Reply, _target: Id) -> None:
        if self.is_second_tap(reply):
            return
        if granted := await service.collect(self.bot.registry, reply.guild_id, reply.member):
            await reply.replace(await self.with_additions("daily", reply, granted_words(granted)))
        else:
            await reply.tell(screens.NOTHING_TO_COLLECT)

    async def _under_stats(self, reply: Reply, user_id: int) -> Addition:
        counts, own = await self._counts(reply, user_id), user_id == reply.member.user_id
        nudging = own and not await self.must_not_nudge(reply)
        sharing = own and Count.ROUNDS in counts
        return badge_screens.under_stats(counts, user_id, nudging=nudging, sharing=sharing)

    async def _every_badge(self, reply: Reply, target: Id) -> None:
        counts = await self._counts(reply, int(target.scope))
        await reply.show(badge_screens.every(counts, nudging=not await self.must_not_nudge(reply)))

    async def _under_puzzle(self, reply: Reply, user_id: int) -> Addition:
        return badge_screens.under_puzzle(await self._counts(reply, user_id))

    async def _share_record(self, reply: Reply, _target: Id) -> None:
        read, guild = self.bot.database.read, self.bot.guild_settings.today(reply.guild_id)
        user_id, name = reply.member.user_id, reply.member.name
        if len(curve := await read(profit_curve, guild.id, user_id, CHART_POINTS)) == 1:
            return await reply.tell(NO_HISTORY)
        own = (await read(boards.page, guild, boards.Board.CHIPS, Period.ALL, 1, user_id)).own
        tally = await read(tallies.find, guild, user_id, Period.ALL)
        held = badges.held(await self._counts(reply, user_id))
        felt = self.bot.guild_settings.preferences.of(guild.id, user_id).felt
        record = card.Card(name, own.rank if own else None, tally, curve, held, felt)

        async def forms() -> list[Screen]:
            if not reply.interaction.app_permissions.attach_files:
                return [card.post(record, None)]
            async with self.bot.drawing_large:
                drawn = await asyncio.to_thread(card.draw, record)
            return [card.post(record, drawn), card.post(record, None)]

        return await self.share(reply, forms)

    async def _under_preferences(self, _reply: Reply, _user_id: int) -> Addition:
        return felts.in_preferences()

    async def _felt(self, reply: Reply, _target: Id) -> None:
        guild, member = self.bot.guild_settings.today(reply.guild_id), reply.member
        preferences = self.bot.guild_settings.preferences
        held = len(badges.held(await self._counts(reply, member.user_id)))
        felt = reply.selected or preferences.of(guild.id, member.user_id).felt
        felt = felt if felt in FELTS else ""
        if reply.selected and held >= FELTS[felt]:
            await preferences.change(guild, member, felt=felt)
        scene = felts.sample(felt, member.name, guild.settings.four_colours)
        await self.replace_with_scene(reply, scene, partial(felts.chooser, felt, held))

    async def _counts(self, reply: Reply, user_id: int) -> Counts:
        guild = self.bot.guild_settings.today(reply.guild_id)
        return await self.bot.database.read(progress.for_badges, guild, user_id)


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Rewards(bot))
