"""/casino season, and the jobs that end a season by itself."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Upcard
from bot.features import plugins
from bot.features.leaderboard.screens import season_ended
from bot.features.leaderboard.store import seasons
from bot.features.seasons import schedule, service, store
from bot.features.seasons.jobs import SeasonJobs
from bot.features.seasons.schedule import Terms
from bot.features.seasons.screens import command as screens
from bot.store.guilds import stored
from bot.store.guilds.settings import Guild
from bot.store.play import tallies
from bot.ui import posting
from bot.ui.interactions.confirmations import Proposal
from bot.ui.interactions.reply import Reply
from cogs import AdminCog, answers, choices


class Seasons(AdminCog):
    async def cog_load(self) -> None:
        self.casino_group.command(name="season", description=screens.COMMAND)(self.season)
        self.bot.casino_checks.append(self._checked)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        bot = self.bot
        SeasonJobs(bot.timers, bot.registry, bot.membership, bot.publishers.context).start()

    @app_commands.describe(**screens.OPTIONS)
    @app_commands.choices(
        length=choices(screens.LENGTHS.items()), balances=choices(screens.BALANCES.items())
    )
    @answers
    async def season(
        self,
        reply: Reply,
        balances: str | None = None,
        length: str | None = None,
        channel: discord.TextChannel | None = None,
    ) -> None:
        if length or channel:
            await self._schedule(reply, length, balances, channel.id if channel else None)
        elif balances:
            await self.confirm(reply, partial(self._ask_to_end, balances == "reset"))
        else:
            await self._show(reply)

    async def _ask_to_end(self, reset: bool, reply: Reply) -> Proposal:
        database, guild = self.bot.database, self.bot.guild_settings.today(reply.guild_id)
        if reset:
            await database.read(stored.refuse_with_cashier, guild.id)
        winners = partial(database.read, seasons.as_it_stands, guild)
        # So that nobody who has left takes a place.
        number = (await self.bot.membership.checked(guild.id, winners, for_good=True)).number
        lost = await plugins.lost_to_reset(database, guild.id)
        starting = guild.settings.opening_chips if reset else None
        return screens.confirm_season(number, starting, lost), partial(self._end, number, starting)

    async def _schedule(
        self, reply: Reply, length: str | None, balances: str | None, channel_id: int | None
    ) -> None:
        guild = self.bot.guild_settings.today(reply.guild_id)
        now = Terms.of(guild.settings)
        wanted = guild.settings.changed(
            {
                "season_length": length or now.season_length,
                "season_reset": balances == "reset" if balances else now.season_reset,
                "season_channel": channel_id or now.season_channel or reply.channel_id,
            }
        )
        terms = Terms.of(wanted)
        if terms.season_length == "manual":
            return await (
                self._save(reply, Terms()) if length else reply.tell(screens.NEEDS_LENGTH)
            )
        if terms.season_reset and not terms.only_moves(now) and not self._obstacle(terms):
            await self.confirm(reply, partial(self._ask, terms))
            return None
        return await self._save(reply, terms)

    async def _end(self, number: int, starting: int | None, reply: Reply) -> None:
        season = await service.end(
            self.bot.registry,
            reply.guild_id,
            reply.member.user_id,
            number,
            reset=starting is not None,
            also=partial(store.plan, guild=self.bot.guild_settings.today(reply.guild_id)),
        )
        await reply.replace(screens.season_done(season.number, starting))
        await reply.show(season_ended(season, starting), private=False)

    async def _checked(self, guild_id: int) -> list[str]:
        settings = self.bot.guild_settings.of(guild_id)
        return screens.checked(settings, self._obstacle(Terms.of(settings)))

    async def _ask(self, terms: Terms, reply: Reply) -> Proposal | str:
        read, today = self.bot.database.read, self.bot.guild_settings.today(reply.guild_id)
        wanted = Guild(today.id, today.settings.changed(terms._asdict()), today.now)
        await read(plugins.check_settings, wanted, today.settings)
        number = await read(tallies.season, wanted.id)
        ends = schedule.end_at(wanted, await read(store.next_start, wanted))
        if await read(store.after_fees, wanted, ends) > ends:
            return screens.fees_in_the_way(ends)
        question = screens.confirm_reset(number, ends, wanted.settings)
        return question, lambda reply: self._save(reply, terms)

    async def _save(self, reply: Reply, terms: Terms) -> None:
        if obstacle := self._obstacle(terms):
            return await reply.tell(posting.not_chosen(obstacle))
        await self.bot.guild_settings.choose(
            reply.guild_id,
            reply.member.user_id,
            terms._asdict(),
            deed="seasons",
            prefix="season_",
            also=store.change_terms,
        )
        return await self._show(reply)

    async def _show(self, reply: Reply) -> None:
        guild = self.bot.guild_settings.today(reply.guild_id)
        number = await self.bot.database.read(tallies.season, guild.id)
        ends = await self.bot.database.read(store.ends_at, guild)
        obstacle = self._obstacle(Terms.of(guild.settings))
        await reply.replace(screens.status(number, ends, guild.settings, obstacle))

    def _obstacle(self, terms: Terms) -> str | None:
        return posting.obstacle(self.bot, terms.season_channel) if terms.season_channel else None


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Seasons(bot))
