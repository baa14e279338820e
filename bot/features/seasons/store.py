"""The timers behind a season that ends by itself: its notice, then its end, then its result.

Only a notice that has been posted sets the timer for the end.
"""

from collections.abc import Sequence

from sqlalchemy import Connection, func, select

from bot.core.refusals import Refusal, Why
from bot.features import plugins
from bot.features.seasons import schedule
from bot.features.seasons.schedule import Terms
from bot.store.db import schema, timers
from bot.store.db.timers import Timer
from bot.store.guilds import season_timers, stored
from bot.store.guilds.season_timers import END, NOTICE
from bot.store.guilds.settings import Guild, GuildSettings

RESULT = "season_result"  # its key is the season's number and, after a reset, the starting chips
CALLED_OFF = "season_called_off"  # the season's number, and the channel of its notice


def numbers_in(timer: Timer) -> Sequence[int]:
    return [int(part) for part in timer.key.split(":")]


def plan(connection: Connection, guild: Guild) -> None:
    """Set the timer for the next notice, in place of any notice or end that was due."""
    season_timers.cancel(connection, guild.id)
    # As stored, because an admin may have changed them since the caller looked.
    settings = guild.settings.changed(stored.chosen(connection, guild.id))
    if Terms.of(settings).channel_if_on:
        guild = Guild(guild.id, settings, guild.now)
        day = next_start(connection, guild)
        due = schedule.notice_at(guild, day)
        timers.schedule(connection, Timer(NOTICE, guild.id, due, key=str(day)))


def plan_again(connection: Connection, guild: Guild, timer: Timer) -> None:
    """Replace a timer that no longer holds, unless something else just has."""
    if timers.is_pending(connection, timer):
        plan(connection, guild)


def change_terms(connection: Connection, guild: Guild, before: GuildSettings) -> None:
    """Follow new terms. An end that was announced is announced anew, or called off."""
    if Terms.of(guild.settings).only_moves(Terms.of(before)):
        return
    was = season_timers.find(connection, guild.id)
    plan(connection, guild)
    now = season_timers.find(connection, guild.id)
    if was and was.job == END and before.season_channel and not (now and now.due <= guild.now):
        key = f"{numbers_in(was)[0]}:{before.season_channel}"
        timers.schedule(connection, Timer(CALLED_OFF, guild.id, int(guild.now), key=key))


def announced(connection: Connection, notice: Timer, number: int, at: int) -> None:
    if timers.finish(connection, notice, None):
        timers.schedule(connection, Timer(END, notice.guild_id, at, key=f"{number}:{at}"))


def ended(connection: Connection, guild: Guild, end: Timer) -> None:
    """Run in the transaction that ends the season, which it refuses if the end was called off."""
    if not timers.finish(connection, end, None):
        raise Refusal(Why.SEASON_OVER)
    key = str(numbers_in(end)[0])
    if guild.settings.season_reset:
        key += f":{guild.settings.opening_chips}"
    timers.schedule(connection, Timer(RESULT, guild.id, end.due, key=key))
    plan(connection, guild)


def next_start(connection: Connection, guild: Guild) -> int:
    """The day at whose start this season would end, if it were planned now."""
    latest = select(func.max(schema.seasons.c.ended)).where(schema.seasons.c.guild_id == guild.id)
    return schedule.next_start(guild, connection.scalar(latest) or 0)


def ends_at(connection: Connection, guild: Guild) -> int | None:
    """When this season ends by itself, if it does."""
    if not Terms.of(guild.settings).channel_if_on:
        return None
    if (timer := season_timers.find(connection, guild.id)) is None:
        return None
    if timer.job == END:
        return after_fees(connection, guild, timer.due)
    return end_at(connection, guild, int(timer.key))


def end_at(connection: Connection, guild: Guild, day: int) -> int:
    """The time that a notice posted now would give, for an end on this day."""
    return after_fees(connection, guild, schedule.end_at(guild, day))


def after_fees(connection: Connection, guild: Guild, at: int) -> int:
    """This time, or later if a reset then would take fees that another feature holds."""
    waits = (plugin.reset_waits_for(connection, guild.id) for plugin in plugins.every())
    return (
        max([at, *(until + 1 for until in waits if until)]) if guild.settings.season_reset else at
    )
