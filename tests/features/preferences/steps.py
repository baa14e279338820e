"""Steps through /preferences, and what its pings leave in a channel."""

from sqlalchemy import select

from bot.features.preferences.messages import JOB
from bot.store.db.schema import timers
from tests.support.panels import press

SEND, DELETE = ("POST", "/channels/*/messages"), ("DELETE", "/channels/*/messages/*")


async def opt_in(room, *members):
    for member in members:
        await press(room, member, "preferences", "Ping me")


def pings(room):
    """The bot's plain messages in the channel."""
    bot = room.env.bot.user
    return [m for m in room.channel.history() if m.author == bot and m.content]


def notified(room):
    """The ids that each of them has notified."""
    stored = (room.env.backend.get_message(room.channel.id, ping.id) for ping in pings(room))
    return [list(message.ping_user_ids) for message in stored]


def cost(room):
    """How many plain messages the bot has tried to send, and how many to delete."""
    asked = [each for each in room.env.http_requests if each.path.startswith("/channels/")]
    sends = [each for each in asked if each.method == "POST" and each.json.get("content")]
    return len(sends), sum(each.method == "DELETE" for each in asked)


async def stored_timers(database):
    query = select(timers).where(timers.c.job == JOB)
    return await database.read(lambda connection: connection.execute(query).all())
