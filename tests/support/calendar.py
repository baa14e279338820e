"""Moving a room through weeks and months, and reading what its timers post."""

from datetime import UTC, datetime

from bot.store.db import stored_time
from bot.store.db.stored_time import StoredTime
from tests.support.room import text_of, words

HOUR, DAY = 3_600, 86_400


def moment(month, day, hour=0):
    """SimCord starts on Thursday, 1 January 2026."""
    return int(datetime(2026, month, day, hour, tzinfo=UTC).timestamp())


def today(room):
    with room.env.time_context():
        return room.env.bot.guild_settings.today(room.guild.id)


async def run_to(room, when):
    """As if the bot had run until then, without each of its clock's looks on the way."""
    await room.env.bot.tasks.stop()
    await room.wait(when - today(room).now)
    await room.database.write(stored_time.save, room.database.shards, StoredTime(when))
    await room.restart()


def posts(channel):
    return [text_of(message) for message in channel.history()]


async def casino(room, command, **options):
    return words(await room.slash(room.admin(), f"casino {command}", **options))
