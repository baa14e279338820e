import sqlite3
import time
from contextlib import closing

import discord
import pytest

from bot.features.welcome import store
from bot.store.db.database import open_database
from tests.support import messages, samples
from tests.support.calendar import HOUR, posts, run_to, today
from tests.support.room import components_of, text_of, words

pytestmark = [pytest.mark.welcome, pytest.mark.table(guild={"look": "text"})]
GREETING = "Thanks for adding Upcard"


async def test_a_new_server_is_welcomed_once_with_buttons_that_last(room):
    await room.env.settle()
    await room.restart(away=3_600)
    (welcome,) = room.channel.history()
    assert text_of(welcome).startswith(GREETING)
    ids = {label: b["custom_id"] for label, b in messages.buttons(components_of(welcome)).items()}
    assert ids == {"Play": "u1:play::0", "Set up": "u1:setup::0"}
    assert "Manage Server" in words(await room.ann.click(welcome, label="Set up"))
    assert (await room.admin().click(welcome, label="Set up")).modal["title"] == "Set up Upcard"
    await room.ann.click(welcome, label="Play")
    assert room.text.startswith("Ann · bet 5")
    assert posts(room.channel)[0].startswith(GREETING)


async def test_one_that_invited_it_while_stopped_is_welcomed_where_members_chat(room):
    await room.env.bot.tasks.stop()
    guild, silent = room.env.create_guild(), room.env.create_guild()
    names = ("closed", "news", "general", "more")
    channels = [guild.create_text_channel(name) for name in names]
    room.forbid(room.env.bot.user, "send_messages", channels[0])
    room.env.backend.channels[channels[1].id].type = discord.ChannelType.news.value
    channels.append(silent.create_text_channel("closed"))
    room.forbid(room.env.bot.user, "send_messages", channels[-1])
    await room.restart()
    assert [len(posts(each)) for each in channels] == [0, 0, 1, 0, 0]
    room.env.backend.delete_overwrite(channels[-1].id, room.env.bot.user.id)
    await room.restart()
    assert [len(posts(each)) for each in channels] == [0, 0, 1, 0, 1]


async def test_a_refused_welcome_is_not_tried_again(room):
    await room.env.settle()
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    channel = room.env.create_guild().create_text_channel("general")
    await room.env.settle()
    await run_to(room, today(room).now + 2 * HOUR)
    assert posts(channel) == []


@pytest.mark.parametrize("fixture", samples.DUMPS[:3], ids=lambda path: path.stem)  # had no welcome
async def test_after_an_upgrade_only_servers_that_add_it_later_are_welcomed(tmp_path, fixture):
    before, after = time.time() - 60, time.time() + 60
    path = samples.load(tmp_path / "upcard.db", fixture)
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("INSERT OR IGNORE INTO facts VALUES ('commands', 'as any start leaves')")
    async with open_database(path, owner=True) as database:
        joined = {samples.GUILD: after, 2: before, 3: after}
        assert await database.read(store.unwelcomed, joined) == {3}
