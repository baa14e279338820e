import json

import pytest

from tests.features.preferences.steps import cost, notified, opt_in
from tests.support.panels import delete, exported, press
from tests.support.room import text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})


async def held(room, who):
    (file,) = (await exported(room.database, who.id, 2**20)).values()
    return {guild: rows["preferences"] for guild, rows in json.loads(file)["servers"].items()}


async def test_the_choice_is_private_and_lasts_until_it_is_changed(room, rig):
    shown = (await room.slash(room.ann, "preferences")).response
    assert shown.ephemeral
    assert "Turn pings are off." in text_of(shown)
    await room.ann.click(shown, label="Ping me")
    await room.click_id(room.ann, "u1:prefer:ping:1", shown.message)  # a double tap
    assert "Turn pings are on." in text_of(shown)
    await room.restart()
    assert "pings are on" in words(await room.slash(room.ann, "preferences"))
    assert "pings are off" in words(await room.slash(room.bob, "preferences"))
    rig("T 8", "T 9", dealer="T 7")
    await opt_in(room, room.bob)
    await room.deal(room.ann, room.bob)
    await room.wait(8)
    assert notified(room) == [[room.ann.id]]
    await press(room, room.bob, "preferences", "Do not ping me")
    await room.click(room.ann, "Stand")
    await room.wait(8)
    assert cost(room) == (1, 1)


async def test_it_holds_in_one_server_only(room, rig):
    other = room.env.create_guild()
    there, channel = other.add_member(room.ann.user), other.create_text_channel("other")
    await there.click((await there.slash(channel, "preferences")).response, label="Ping me")
    await opt_in(room, room.bob)
    rig("T 8", dealer="T 7")
    await room.deal(room.ann)
    await room.wait(20)
    assert cost(room) == (0, 0)


async def test_an_unknown_choice_changes_nothing(room):
    shown = (await room.slash(room.ann, "preferences")).response
    for custom_id in ("u1:prefer:ping:2", "u1:prefer:user_id:1"):
        assert "out of date" in words(await room.click_id(room.ann, custom_id, shown.message))
        assert await held(room, room.ann) == {}


async def test_mydata_covers_the_choice_of_someone_who_never_played(room):
    await opt_in(room, room.ann)
    assert await held(room, room.ann) == {
        str(room.guild.id): [
            {"ping": True, "language": None, "plain_words": False, "extra_time": False}
            | {"felt": "", "refuses_duels": False}
        ]
    }
    assert await room.free(room.ann) == [1_000]
    await delete(room, room.ann)
    assert await held(room, room.ann) == {str(room.guild.id): []}


async def test_no_ping_follows_a_deletion(room, rig):
    await opt_in(room, room.ann)
    await delete(room, room.ann)
    await room.slash(room.ann, "daily")
    rig("T 8", dealer="T 7")
    await room.deal(room.ann, bet=5)
    await room.wait(20)
    assert "Stand" in room.live
    assert cost(room) == (0, 0)
