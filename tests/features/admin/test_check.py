import discord
import pytest

from tests.features.admin.steps import new_thread
from tests.support import messages
from tests.support.room import components_of, text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"}, seats=1)


async def text_channel(room):
    return room.channel


async def denied(room):
    no = {room.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    return room.guild.create_text_channel("plain", overwrites=no)


async def denied_and_no_private_tables(room):
    await room.configure(private_tables=False)
    return await denied(room)


async def forum_post(room):
    return await new_thread(room, room.guild.create_forum_channel("games"))


async def only_allowed_thread(room):
    thread = await new_thread(room, room.channel)
    admin, shown = await room.panel("channels")
    await admin.select(shown, [thread], custom_id="u1:channels::0")
    return thread


@pytest.mark.parametrize(
    ("place", "cause", "promise", "button"),
    [
        (text_channel, "Has Create Public Threads", "another, in a thread", None),
        (denied, "Lacks Create Public Threads", "a private table", "Play in private"),
        (denied_and_no_private_tables, "are off", "only the next free", "Take the next free seat"),
        (forum_post, "only in text and announcement", "a private table", "Play in private"),
        (only_allowed_thread, "in the other threads", "a private table", "Play in private"),
    ],
)
async def test_it_says_what_a_full_table_really_offers(room, place, cause, promise, button):
    room.channel = await place(room)
    checked = words(await room.slash(room.admin(), "casino check"))
    assert cause in checked
    assert f"full table here offers {promise}" in checked
    await room.join(room.ann, 5)
    asked = await room.join(room.bob, 5)
    told = (asked.response, *asked.followups)[-1]
    assert messages.live(components_of(told)) == ([button] if button else [])
    assert ("your seat is in" in text_of(told)) == (button is None)
