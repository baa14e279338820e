"""What a week's recap says, and the timer that posts it.

A guild has one timer, which is due on a Monday and stands for the week before. It only ever moves
on, so no week is posted twice.
"""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import Connection, func, select

from bot.features import plugins
from bot.features.leaderboard.store import boards
from bot.features.leaderboard.store.boards import Board, Standing
from bot.features.tournaments.store import results
from bot.store.db import rows, schema, timers
from bot.store.db.timers import Timer
from bot.store.guilds import stored
from bot.store.guilds.settings import WEEK, Guild, instant
from bot.store.play import cursors
from bot.store.play.tallies import Period

JOB = "weekly_recap"
_DAY = 86_400
_SETTLING_SECONDS = 60  # for rounds that ended just before midnight to be committed
_MOST_TOURNAMENTS = 2
_PLACES = {Board.PROFIT: 3, Board.BETS: 3, Board.WIN: 1, Board.ACCURACY: 1}


@dataclass(frozen=True, slots=True)
class Recap:
    """One week's play, by the members who are still in the guild."""

    monday: date
    players: int
    winners: dict[Board, list[Standing]]
    tournament: results.Upcoming | None
    won: tuple[results.Past, ...] = ()  # the tournaments that ended in it

    @property
    def empty(self) -> bool:
        return not (self.players or self.won)

    @property
    def standings(self) -> list[Standing]:
        return [standing for podium in self.winners.values() for standing in podium]


def read(connection: Connection, guild: Guild, week: int) -> Recap:
    key = {"guild_id": guild.id, "period": Period.WEEK, "epoch": week, "present": True}
    played = select(func.count()).where(*rows.matching(schema.tallies, key))
    then, winners = guild.in_week(week), {}
    for board, places in _PLACES.items():
        podium = boards.podium(connection, then, board, Period.WEEK)
        winners[board] = [standing for standing in podium if standing.rank <= places]
    players = connection.execute(played).scalar_one()
    began, ended = (int(guild.start_of(day).timestamp()) for day in (week, week + WEEK))
    won = results.past(connection, guild.id, 0, _MOST_TOURNAMENTS, between=(began, ended))
    coming = results.upcoming(connection, guild)
    return Recap(date.fromordinal(week), players, winners, coming, tuple(won))


def is_graded(connection: Connection, guild_id: int, week: int) -> bool:
    """Whether the feed has passed all of a week's rounds, which its best accuracy needs."""
    unread = schema.rounds.c.id > cursors.read_by_all(connection, plugins.consumers(), guild_id)
    waiting = select(schema.rounds.c.id).filter_by(guild_id=guild_id, week=week).where(unread)
    return connection.scalar(waiting.limit(1)) is None


def due_at(guild: Guild, week: int) -> int:
    return int(guild.start_of(week + WEEK).timestamp()) + _SETTLING_SECONDS


def week_of(timer: Timer) -> int:
    """The week that ends nearest to a timer's time, in whichever zone that was set."""
    midweek = instant(timer.due - WEEK * _DAY / 2)
    return midweek.toordinal() - midweek.weekday()


def next_due(connection: Connection, guild: Guild) -> int:
    """When the next recap is posted, or would be if it were turned on."""
    row = rows.get(connection, schema.timers, {"job": JOB, "guild_id": guild.id})
    return max(due_at(guild, guild.week), row["due"] if row else 0)


def start(connection: Connection, guild: Guild) -> None:
    """Set the timer, unless one is left from before the recap was turned off or moved."""
    left = rows.get(connection, schema.timers, {"job": JOB, "guild_id": guild.id})
    if guild.settings.recap_channel and left is None:
        timers.schedule(connection, Timer(JOB, guild.id, due_at(guild, guild.week), WEEK * _DAY))


def stop(connection: Connection, timer: Timer) -> None:
    """End the timer of a recap that is off, unless it has just been turned on again."""
    if not stored.chosen(connection, timer.guild_id).get("recap_channel"):
        timers.finish(connection, timer, None)
