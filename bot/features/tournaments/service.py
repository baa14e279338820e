"""Starts, enters and ends tournaments, in step with their open tables."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.core.refusals import Refusal
from bot.features.tournaments.bank import Stacks, table_settings
from bot.features.tournaments.refusals import Reason
from bot.features.tournaments.store import ending, entering, starting, stored
from bot.features.tournaments.store.entries import Entry
from bot.features.tournaments.store.starting import HOUR
from bot.features.tournaments.store.stored import Status, Tournament
from bot.features.tournaments.terms import Terms
from bot.store.chips.limits import Ages
from bot.store.chips.wallets import Member
from bot.store.db import timers
from bot.store.db.database import Connection, StoreUnavailable
from bot.store.db.timers import Timer
from bot.store.guilds import admin_log, season_timers
from bot.store.guilds.settings import Guild
from bot.tables.draft import new_table
from bot.tables.live import LiveTable
from bot.tables.registry import TableRegistry
from bot.tables.state import Place

_TABLES_AT_ONCE = 20  # closed in one commit, between which other guilds' clicks get theirs


class Tournaments:
    """Every guild's tournaments."""

    def __init__(self, registry: TableRegistry) -> None:
        self._registry = registry
        self._context = registry.context
        self._database = registry.context.database
        self._today = registry.context.guild_settings.today
        self._finishing: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def plan(self, guild_id: int, place: Place, terms: Terms) -> Tournament:
        """The tournament that these terms would start. Raises if they cannot."""
        return await self._database.read(self._plan, self._today(guild_id), place, terms)

    async def start(
        self, guild_id: int, admin_id: int, place: Place, terms: Terms, ends: int = 0
    ) -> Tournament:
        """Start one. ``ends`` is the time that the admin was shown, if they were."""
        guild = self._today(guild_id)

        def work(connection: Connection) -> Tournament:
            started = self._plan(connection, guild, place, terms, ends)
            starting.start(connection, guild, started)
            if terms.weekly:
                starting.repeat_weekly(connection, guild, place, terms)
            facts = {"number": started.number, "weekly": terms.weekly}
            stakes = {"fee": started.fee, "prize": started.prize}
            admin_log.note(connection, guild, admin_id, "tournament_start", **facts, **stakes)
            return started

        return await self._database.write(work)

    async def start_weekly(self, timer: Timer) -> None:
        """Run the series' timer. A week is skipped while another runs, or if it has gone by."""
        guild = self._today(timer.guild_id)

        def work(connection: Connection) -> None:
            series = starting.series(connection, guild.id)
            following = series.start_after(guild, timer.due) if series else None
            due = timers.finish(connection, timer, following)
            if not (due and series and following) or stored.current(connection, guild.id):
                return
            # One that starts late has all its hours, unless that would cost the next its start.
            place, terms = series.place, series.terms
            terms = terms._replace(prize=guild.settings.free(terms.prize))
            ends = min(starting.usual_end(guild, terms), following - HOUR)
            if ends < int(guild.now) + HOUR:
                return
            if terms.fee and (reset := season_timers.reset_by(connection, guild, ends)):
                timers.schedule(connection, replace(timer, due=max(reset, timer.due) + 1))
            else:
                starting.start(connection, guild, self._plan(connection, guild, place, terms, ends))

        await self._database.write(work)

    async def hold_weekly(self, guild_id: int, admin_id: int, channel_id: int) -> None:
        """Move the series to this channel, or begin one there on the usual terms."""
        guild, place, terms = self._today(guild_id), Place(channel_id), Terms(weekly=True)

        def work(connection: Connection) -> None:
            if before := starting.series(connection, guild_id):
                starting.move_series(connection, guild_id, before, place)
            else:
                starting.repeat_weekly(connection, guild, place, terms)
                if not stored.current(connection, guild_id):
                    starting.start(connection, guild, self._plan(connection, guild, place, terms))
            admin_log.note(connection, guild, admin_id, "tournament_weekly", channel=channel_id)

        await self._database.write(work)

    async def stop_series(self, guild_id: int, admin_id: int) -> None:
        def work(connection: Connection) -> None:
            if not starting.stop_series(connection, guild_id):
                raise Refusal(Reason.NO_SERIES)
            admin_log.note(connection, self._today(guild_id), admin_id, "tournament_stop")

        await self._database.write(work)

    async def channel_gone(self, guild_id: int, channel_id: int) -> None:
        """Stop a series whose channel has been deleted."""
        # Safe to ignore: the next weekly post detects the deleted channel too.
        with suppress(StoreUnavailable):
            await self._database.write(starting.note_channel_gone, guild_id, channel_id)

    async def look(
        self, guild_id: int, member: Member, ages: Ages
    ) -> tuple[Tournament, Entry | None]:
        """The running tournament and the member's entry. Without one, they are free to enter."""
        return await self._database.read(entering.look, self._today(guild_id), member, ages)

    async def enter(self, guild_id: int, number: int, member: Member, ages: Ages) -> Tournament:
        guild = self._today(guild_id)
        work = partial(entering.enter, guild=guild, number=number, member=member, ages=ages)
        return await self._registry.move_chips(guild_id, {member.user_id}, work)

    async def seat(self, tournament: Tournament, place: Place, member: Member) -> LiveTable:
        """An entrant's table, which is opened if need be."""
        if table := self.table_of(tournament.guild_id, member.user_id):
            await table.move_to(place)
            return table
        key = entering.table_key(tournament.guild_id, member.user_id)
        new = partial(
            new_table,
            tournament.guild_id,
            place.channel_id,
            table_settings(tournament),
            key=key,
            parent_id=place.parent_id,
            private_to=member.user_id,
            bank=Stacks(tournament.number).name,
        )
        return await self._registry.seat(key, new, place, member)

    def table_of(self, guild_id: int, user_id: int) -> LiveTable | None:
        return self._registry.at(entering.table_key(guild_id, user_id).id)

    async def stop_play(self, guild_id: int, admin_id: int, number: int, status: Status) -> None:
        """Decide to end or cancel. From here ``finish`` completes it, or else its timer does."""
        guild = self._today(guild_id)
        deed = "tournament_cancel" if status is Status.CANCELLING else "tournament_end"

        def work(connection: Connection) -> None:
            ending.stop_play(connection, guild, number, status)
            admin_log.note(connection, guild, admin_id, deed, number=number)

        await self._database.write(work)

    async def finish(self, guild_id: int, number: int) -> None:
        """End a tournament, from whichever step it has reached. Each step is a short commit."""
        async with self._finishing[guild_id]:
            write, guild = self._database.write, self._today(guild_id)
            with suppress(Refusal):
                await write(ending.stop_play, guild, number, Status.ENDING)
            tournament = await self._database.read(stored.find, guild_id, number)
            if tournament is None or not tournament.open:
                return
            tables = self._registry.open_or_opening(guild_id, Stacks(number))
            for start in range(0, len(tables), _TABLES_AT_ONCE):
                await asyncio.gather(*(t.close() for t in tables[start : start + _TABLES_AT_ONCE]))
            while await write(ending.empty_stacks, guild, tournament):
                pass
            while await write(ending.drop_earlier, tournament):
                pass
            more = True
            while more:
                more = await write(ending.pay_out, guild, number)
                self._registry.chips_moved(guild_id, None)

    def _plan(
        self, connection: Connection, guild: Guild, place: Place, terms: Terms, ends: int = 0
    ) -> Tournament:
        rules = self._context.settings_for(guild.id, place).rules
        return starting.plan(connection, guild, place.channel_id, terms, rules, ends)
