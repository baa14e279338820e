"""What a guild's lobby shows, and the timer that posts one."""

from dataclasses import dataclass

from sqlalchemy import Connection

from bot.features import plugins
from bot.features.leaderboard.store import boards
from bot.features.leaderboard.store.boards import Board, Standing
from bot.store.db import timers
from bot.store.db.timers import Timer
from bot.store.guilds import admin_log, stored
from bot.store.guilds.settings import Guild
from bot.store.play.tallies import Period

JOB = "lobby"
PLACES = 3


@dataclass(frozen=True, slots=True)
class News:
    """The richest members, and what is ahead with the soonest first."""

    standings: tuple[Standing, ...]
    events: list[plugins.Event]


def read(connection: Connection, guild: Guild) -> News:
    richest = boards.page(connection, guild, Board.CHIPS, Period.ALL, 1).standings[:PLACES]
    events = filter(None, (each.next_event(connection, guild) for each in plugins.every()))
    return News(richest, sorted(events, key=lambda event: event.at))


def schedule(
    connection: Connection, guild: Guild, admin_id: int, channel_id: int, left: int | None = None
) -> None:
    """Have a lobby posted in a channel, in place of any there or in the one that it ``left``."""
    stored.register(connection, guild.id)
    key = f"{channel_id}:{left or channel_id}"
    timers.schedule(connection, Timer(JOB, guild.id, int(guild.now), key=key))
    admin_log.note(connection, guild, admin_id, "lobby", channel=channel_id)


def channels_of(timer: Timer) -> tuple[int, int]:
    """Where a timer posts, and the channel that the lobby left."""
    channel_id, left = map(int, timer.key.split(":"))
    return channel_id, left
