"""/casino tournament, and its confirmations."""

from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

import discord
from discord import app_commands

from bot.client import Upcard, now
from bot.core.amounts import BadAmount, read_figure, says_free, says_none
from bot.core.refusals import Refusal
from bot.features.tournaments import start_time
from bot.features.tournaments.refusals import Reason
from bot.features.tournaments.screens import admin as screens
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.store import starting, stored
from bot.features.tournaments.store.stored import Status, Tournament
from bot.features.tournaments.terms import Terms
from bot.store.db.database import StoreUnavailable
from bot.ui.interactions.confirmations import Proposal
from bot.ui.interactions.reply import Reply
from bot.ui.language import Words
from bot.ui.table import permissions
from cogs import AdminCog, answers
from cogs.tournaments import TournamentPlay

_USUAL = Terms()


class TournamentAdmin(AdminCog):
    def __init__(self, bot: Upcard, service: Tournaments) -> None:
        super().__init__(bot)
        self.service = service

    async def cog_load(self) -> None:
        group = app_commands.Group(
            name="tournament", description=screens.GROUP, parent=self.casino_group
        )
        for name, description in screens.COMMANDS.items():
            group.command(name=name, description=description)(getattr(self, name))

    @app_commands.describe(**screens.OPTIONS)
    @answers
    async def start(
        self,
        reply: Reply,
        rounds: int = _USUAL.rounds,
        hours: int = _USUAL.hours,
        fee: str = "",
        prize: str = "",
        weekly: bool = False,
        starts: str = "",
        role: discord.Role | None = None,
    ) -> None:
        async def ask(reply: Reply) -> Proposal | Words:
            chips = []
            for option, typed in (("fee", fee), ("prize", prize)):
                try:
                    chips.append(_chips(typed))
                except BadAmount as bad:
                    return screens.not_an_amount(option, bad)
            zone = self.bot.guild_settings.of(reply.guild_id).time_zone
            try:
                start = start_time.read(starts, datetime.fromtimestamp(now(), ZoneInfo(zone)))
            except start_time.BadTime as bad:
                return screens.not_a_time(bad, zone)
            at = int(start.timestamp()) if start else 0
            terms = Terms(rounds, hours, chips[0], chips[1], weekly, at, role.id if role else 0)
            if at_fault := terms.out_of_range():
                return screens.out_of_range(*at_fault)
            if obstacle := permissions.obstacle(reply.interaction):
                return obstacle
            if role and (why_not := screens.cannot_mention(reply.interaction, role)):
                return why_not
            planned = await self.service.plan(reply.guild_id, reply.place, terms)
            series = await self.bot.database.read(starting.series, reply.guild_id)
            question = screens.confirm_start(planned, terms, series, start)
            return question, partial(self._start, terms, planned.ends)

        await self.confirm(reply, ask)

    @answers
    async def end(self, reply: Reply) -> None:
        await self.confirm(reply, partial(self._ask_to_stop, Status.ENDING))

    @answers
    async def cancel(self, reply: Reply) -> None:
        await self.confirm(reply, partial(self._ask_to_stop, Status.CANCELLING))

    @answers
    async def stop(self, reply: Reply) -> None:
        await self.service.stop_series(reply.guild_id, reply.member.user_id)
        await reply.tell(screens.SERIES_STOPPED)

    async def _start(self, terms: Terms, ends: int, reply: Reply) -> None:
        by = (reply.guild_id, reply.member.user_id)
        started = await self.service.start(*by, reply.place, terms, ends)
        await reply.replace(screens.started(started, weekly=terms.weekly))

    async def _ask_to_stop(self, status: Status, reply: Reply) -> Proposal:
        if (tournament := await self.bot.database.read(stored.current, reply.guild_id)) is None:
            raise Refusal(Reason.NO_TOURNAMENT)
        if tournament.yet_to_start(now()):  # it can have no winners to pay
            status = Status.CANCELLING
        question = screens.confirm_stop(tournament, status)
        return question, partial(self._stop_play, tournament, status)

    async def _stop_play(self, tournament: Tournament, status: Status, reply: Reply) -> None:
        guild_id, number = reply.guild_id, tournament.number
        await self.service.stop_play(guild_id, reply.member.user_id, number, status)
        try:
            await self.service.finish(guild_id, number)
            series = await self.bot.database.read(starting.series, guild_id)
        except StoreUnavailable:  # it has been decided, and its timer finishes it
            await reply.replace(screens.still_stopping(number))
        else:
            await reply.replace(screens.stopped(tournament, status, series))


def _chips(typed: str) -> int:
    """A fee or a prize. Raises BadAmount."""
    nothing = typed.strip().lower() in ("", "no") or says_free(typed) or says_none(typed)
    return 0 if nothing else read_figure(typed)


async def setup(bot: Upcard) -> None:
    play = bot.get_cog(TournamentPlay.__name__)
    assert isinstance(play, TournamentPlay)
    await bot.add_cog(TournamentAdmin(bot, play.service))
