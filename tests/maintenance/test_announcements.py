"""A post whose fate is unknown for longer than its nonce lasts."""

import pytest

from bot.maintenance.posts import NONCE_SECONDS
from bot.store.db import timers
from bot.store.db.database import StoreUnavailable
from tests.features.tournaments.steps import TEXT, end, play, posted, start

pytestmark = pytest.mark.table(guild=TEXT)


async def deny(room, **permissions):
    channel = room.env.bot.get_channel(room.channel.id)
    await channel.set_permissions(channel.guild.me, **permissions)
    await room.env.settle()


@pytest.mark.parametrize(
    ("arrived", "readable", "posts"),
    [(False, True, 1), (True, True, 1), (True, False, 1), (False, False, 0)],
)
async def test_it_is_sent_again_only_if_the_channel_shows_that_it_is_missing(
    room, logs, monkeypatch, arrived, readable, posts
):
    def unavailable(*_):
        raise StoreUnavailable("locked")

    await deny(room, read_message_history=readable)
    if not arrived:
        room.env.inject_error("POST", "/channels/*/messages", status=503)
    with monkeypatch.context() as patched:
        patched.setattr(timers, "mark_sent", unavailable)
        await start(room)
    assert len(posted(room, "is open")) == arrived
    await room.restart(away=10 * NONCE_SECONDS)
    assert len(posted(room, "is open")) == posts
    logs[:] = [entry for entry in logs if entry["event"] != "A job failed, and will be tried again"]


async def test_a_result_is_posted_in_text_where_pictures_are_refused(room, rig):
    admin = await start(room, rounds=1)
    await play(room, rig, room.ann, ("win", 10))
    await play(room, rig, room.bob, ("lose", 10))
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert room.picture(await end(room, admin)) is None
