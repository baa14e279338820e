"""/tournament, and the buttons that enter one and share a result."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Upcard, now
from bot.core.refusals import Refusal, Why
from bot.features.help.screens.rules import rules_screen
from bot.features.tournaments.bank import table_settings
from bot.features.tournaments.jobs import TournamentJobs
from bot.features.tournaments.refusals import Reason
from bot.features.tournaments.screens import entrants as screens
from bot.features.tournaments.screens import posts
from bot.features.tournaments.screens.refusals import SENTENCES
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.store import results, stored
from bot.features.tournaments.store.stored import Tournament
from bot.ui.interactions.confirmations import Proposal
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import Screen
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.text import currency, refusals
from cogs import FeatureCog, answers


class TournamentPlay(FeatureCog):
    tournament = app_commands.Group(name="tournament", description=screens.GROUP)

    def __init__(self, bot: Upcard, service: Tournaments) -> None:
        super().__init__(bot)
        self.service = service
        self._jobs = TournamentJobs(bot.timers, service, bot.guild_settings, bot.publishers.context)

    def routes(self) -> dict[str, Route]:
        return {
            "tplay": self._play_apart,
            "standings": lambda reply, to: self._standings(reply, to.number),
            "places": self._turn_page,
            "trules": self._rules,
            "tshare": self._share,
        }

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._jobs.start()

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.service.channel_gone(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.service.channel_gone(event.guild_id, event.thread_id)

    @tournament.command(description=screens.COMMANDS["play"])
    @answers
    async def play(self, reply: Reply) -> None:
        await self._play(reply)

    @tournament.command(description=screens.COMMANDS["standings"])
    @answers
    async def standings(self, reply: Reply) -> None:
        await self._standings(reply, private=False)

    async def _play_apart(self, reply: Reply, target: Id) -> None:
        reply.as_command()  # the table must not take the announcement's place
        await self._play(reply, target.number, seen_terms=target.scope == screens.UNDER_TERMS)

    async def _play(self, reply: Reply, number: int = 0, *, seen_terms: bool = False) -> None:
        try:
            tournament, entry = await self.service.look(reply.guild_id, reply.member, reply.ages)
        except Refusal as refusal:
            if refusal.why is not Reason.NO_TOURNAMENT:
                raise
            return await self._none_running(reply, clicked=bool(number))
        settings = self.bot.guild_settings.of(reply.guild_id)
        has_table = self.service.table_of(reply.guild_id, reply.member.user_id)
        here = settings.allows(reply.places, private=True) or tournament.channel_id in reply.places
        if number not in (0, tournament.number):
            await reply.tell(screens.superseded(number))
        elif not (entry or here):
            raise Refusal(
                Why.WRONG_CHANNEL, channels=tuple({tournament.channel_id, *settings.channels})
            )
        elif entry and entry.finished and not has_table:
            await reply.show(screens.finished(tournament))
        elif entry:
            await self._show_table(reply, tournament)
        elif tournament.fee:
            await self.confirm(reply, partial(self._ask_fee, seen_terms))
        else:
            await self._enter(tournament.number, reply)
        return None

    async def _none_running(self, reply: Reply, *, clicked: bool = False) -> None:
        guild = self.bot.guild_settings.today(reply.guild_id)
        if coming := await self.bot.database.read(results.upcoming, guild):
            return await reply.tell(screens.next_weekly(coming))
        raise Refusal(Reason.TOURNAMENT_OVER if clicked else Reason.NO_TOURNAMENT)

    async def _ask_fee(self, seen_terms: bool, reply: Reply) -> Proposal:
        tournament, _ = await self.service.look(reply.guild_id, reply.member, reply.ages)
        question = screens.confirm_fee(tournament, seen_terms=seen_terms)
        return question, partial(self._enter, tournament.number)

    async def _enter(self, number: int, reply: Reply) -> None:
        entered = await self.service.enter(reply.guild_id, number, reply.member, reply.ages)
        await self._show_table(reply, entered)

    async def _show_table(self, reply: Reply, tournament: Tournament) -> None:
        if tournament.yet_to_start(now()):
            await reply.replace(screens.entered_early(tournament))
            return
        table = await self.service.seat(tournament, reply.place, reply.member)
        await self.bot.publishers.of(table).answer(reply)

    async def _share(self, reply: Reply, target: Id) -> None:
        member = reply.member
        found = await self.bot.database.read(results.standings, reply.guild_id, 1, member.user_id)
        if found is None or found.tournament.number != target.number:
            return await reply.tell(screens.superseded(target.number))
        if (own := found.result) is None:
            raise Refusal(Reason.NOTHING_TO_SHARE)

        async def forms() -> list[Screen]:
            return [posts.shared(found.tournament, own, member.name, now())]

        return await self.share(reply, forms)

    async def _rules(self, reply: Reply, target: Id) -> None:
        tournament = await self.bot.database.read(stored.find, reply.guild_id, target.number)
        if tournament is None:
            raise Refusal(Reason.NO_TOURNAMENT)
        settings = table_settings(tournament)
        found = await self.bot.strategies.of(settings.rules)
        with currency.none():
            await reply.show(rules_screen(settings, found.house_edge))

    async def _turn_page(self, reply: Reply, target: Id) -> None:
        """A page shows its owner's place, so anyone else gets a private copy."""
        number = int(target.scope) if target.scope.isdigit() else 0
        own = reply.owns_message or reply.from_private_message
        await self._standings(reply, number, target.number, in_place=own)

    async def _standings(
        self,
        reply: Reply,
        number: int = 0,
        page: int = 1,
        *,
        private: bool = True,
        in_place: bool = False,
    ) -> None:
        if not private:
            reply.expect_public()
        viewer = reply.member
        found = await self.bot.database.read(
            results.standings, reply.guild_id, page, viewer.user_id
        )
        if found is None:
            await self._none_running(reply)
        elif number not in (0, found.tournament.number):
            await reply.tell(screens.superseded(number))
        else:
            screen = screens.standings(found, viewer.name, now())
            await (reply.replace(screen) if in_place else reply.show(screen, private=private))


async def setup(bot: Upcard) -> None:
    refusals.register(SENTENCES)
    service = Tournaments(bot.registry)
    await bot.add_cog(TournamentPlay(bot, service))
