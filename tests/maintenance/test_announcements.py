"""A post whose fate is unknown for longer than its nonce lasts."""

import pytest

from bot.jobs.posts import NONCE_SECONDS
from bot.store.db import timers
from bot.store.db.database import StoreUnavailable
from bot.ui.announcements import REFUSED_SECONDS
from tests.features.tournaments.steps import TEXT, confirm, end, play, posted, start

pytestmark = pytest.mark.table(guild=TEXT)


async def deny(room, **permissions):
    channel = room.env.bot.get_channel(room.channel.id)
    await channel.set_permissions(channel.guild.me, **permissions)
    await room.env.settle()


@pytest.mark.parametrize(
    ("arrived", "readable", "posts"),
    [(False, True, 1), (True, True, 1), (True, False, 2), (False, False, 1)],
)
async def test_it_is_sent_again_unless_the_channel_shows_that_it_arrived(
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


async def test_a_result_waits_for_a_channel_that_is_closed_to_the_bot(room, rig):
    admin = await start(room, rounds=1)
    await play(room, rig, room.ann, ("win", 10))
    await deny(room, send_messages=False)
    await confirm(room, admin, "end", "End it now")
    assert posted(room, "has ended") == []
    await deny(room, send_messages=True)
    await room.restart(away=REFUSED_SECONDS)
    assert len(posted(room, "has ended")) == 1
