"""Posting a lobby, and finding it."""

from tests.support.calendar import casino
from tests.support.room import text_of


def lobbies(channel):
    return [each for each in channel.history() if "The blackjack lobby" in text_of(each)]


async def post_lobby(room):
    assert "is being posted" in await casino(room, "lobby")
    (lobby,) = lobbies(room.channel)
    return lobby
