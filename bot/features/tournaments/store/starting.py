"""Starts a tournament, and keeps the weekly series."""

import json
from datetime import datetime, timedelta
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, delete, insert, select, update

from blackjack.money import CHIP
from blackjack.rules import Rules
from bot.core.refusals import Refusal
from bot.features.tournaments.refusals import Reason
from bot.features.tournaments.store import jobs, stored
from bot.features.tournaments.store.stored import Status, Tournament
from bot.features.tournaments.terms import MIN_BET, Terms
from bot.store.db import rows, timers
from bot.store.db.schema import timers as timer_rows
from bot.store.db.schema.tournaments import tournament_series, tournaments
from bot.store.db.timers import Timer
from bot.store.guilds import season_timers
from bot.store.guilds import stored as guilds
from bot.store.guilds.settings import Guild, GuildSettings, instant
from bot.tables.state import Place

HOUR = 3_600
_WEEK = 7 * 24 * HOUR
_TERMS = ("rounds", "hours", "fee", "prize", "role_id")


class Series(NamedTuple):
    """A tournament that starts again each week."""

    place: Place
    terms: Terms
    next_start: int
    began: int

    def start_after(self, guild: Guild, when: int) -> int:
        """The next time at its weekday and hour in the guild's zone, through summer time too."""
        began = datetime.fromtimestamp(self.began, ZoneInfo(guild.settings.time_zone))
        # Adding days to a date that has a zone keeps its hour.
        weeks = (began + timedelta(weeks=n) for n in count((when - self.began) // _WEEK))
        return next(at for each in weeks if (at := int(each.timestamp())) > when)


def usual_end(guild: Guild, terms: Terms) -> int:
    return (terms.starts or int(guild.now)) + terms.hours * HOUR


def plan(
    connection: Connection, guild: Guild, channel_id: int, terms: Terms, rules: Rules, ends: int
) -> Tournament:
    """The tournament on these terms, or a refusal. ``ends`` is 0 for its usual end."""
    ends = ends or usual_end(guild, terms)
    latest = stored.latest(connection, guild.id)
    if latest and latest.open:
        raise Refusal(Reason.TOURNAMENT_RUNNING, when=instant(latest.ends))
    if terms.prize != guild.settings.free(terms.prize):
        raise Refusal(Reason.NO_PRIZES)
    if terms.fee and (reset := season_timers.reset_by(connection, guild, ends)):
        raise Refusal(Reason.SPANS_RESET, when=instant(reset))
    return Tournament(
        guild_id=guild.id,
        number=latest.number + 1 if latest else 1,
        status=Status.RUNNING,
        channel_id=channel_id,
        ends=ends,
        rounds=terms.rounds,
        stack=terms.stack,
        min_bet=MIN_BET,
        max_bet=terms.max_bet,
        fee=terms.fee * CHIP,
        prize=terms.prize * CHIP,
        rules=json.dumps(rules.switches()),
        starts=terms.starts,
        role_id=terms.role_id,
    )


def start(connection: Connection, guild: Guild, planned: Tournament) -> None:
    """Store a tournament, with the timers that announce it, make its last call and end it."""
    guilds.register(connection, guild.id)
    connection.execute(insert(tournaments).values(planned._asdict()))
    now, ends = int(guild.now), planned.ends
    last_call = ends - min(HOUR, (ends - (planned.starts or now)) // 4)
    for job, due in ((jobs.ANNOUNCE, now), (jobs.LAST_CALL, last_call), (jobs.END, ends)):
        timers.schedule(connection, Timer(job, guild.id, due, key=str(planned.number)))


def check_settings(connection: Connection, guild: Guild, _before: GuildSettings) -> None:
    """A prize that has been promised must stay payable."""
    if guild.settings.cashier_rate and (now := stored.current(connection, guild.id)) and now.prize:
        raise Refusal(Reason.PRIZE_PROMISED)


def repeat_weekly(connection: Connection, guild: Guild, place: Place, terms: Terms) -> None:
    """Have these terms start again each week at their time, in place of any other series."""
    began = terms.starts or int(guild.now)
    values = place._asdict() | {name: getattr(terms, name) for name in _TERMS} | {"began": began}
    rows.put(connection, tournament_series, {"guild_id": guild.id}, values)
    following = Series(place, terms, began, began).start_after(guild, began)
    timers.schedule(connection, Timer(jobs.SERIES, guild.id, following, _WEEK))


def series(connection: Connection, guild_id: int) -> Series | None:
    row = rows.get(connection, tournament_series, {"guild_id": guild_id})
    timer = rows.matching(timer_rows, {"job": jobs.SERIES, "guild_id": guild_id})
    due = connection.scalar(select(timer_rows.c.due).where(*timer))
    if row is None or due is None:
        return None
    terms = Terms(**{name: row[name] for name in _TERMS}, weekly=True)
    return Series(Place(row["channel_id"], row["parent_id"]), terms, due, row["began"])


def note_channel_gone(connection: Connection, guild_id: int, channel_id: int) -> None:
    """Stop a series that could never be announced again."""
    if (found := series(connection, guild_id)) and found.place.channel_id == channel_id:
        stop_series(connection, guild_id)


def move_series(connection: Connection, guild_id: int, series: Series, place: Place) -> None:
    """A tournament that is open in its channel moves too, so that its result is posted there."""
    theirs = update(tournament_series).where(tournament_series.c.guild_id == guild_id)
    connection.execute(theirs.values(place._asdict()))
    if (now := stored.current(connection, guild_id)) and now.channel_id == series.place.channel_id:
        stored.change(connection, now, channel_id=place.channel_id)


def stop_series(connection: Connection, guild_id: int) -> bool:
    """False if there was none."""
    timers.cancel(connection, jobs.SERIES, guild_id)
    theirs = delete(tournament_series).where(tournament_series.c.guild_id == guild_id)
    return bool(connection.execute(theirs).rowcount)
