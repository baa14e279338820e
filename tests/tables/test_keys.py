"""A table's key, audience and bank vary independently."""

from functools import partial

import pytest

from bot.tables import keys
from bot.tables.draft import new_table
from tests.support import messages
from tests.support.room import components_of, text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})


async def second_table(room, who):
    """Open another public table in the room's channel, as a feature would."""
    bot, key = room.env.bot, keys.of_channel(room.channel.id, "d17")
    new = partial(new_table, room.guild.id, room.channel.id, room.settings, key)

    async def open_it(reply, _):
        table = await bot.registry.seat(key, new, reply.place, reply.member, "50")
        reply.as_command()
        await bot.publishers.public(table).summon(reply)

    bot.router.add({"second": open_it})
    await room.click_id(who, "u1:second::0")


def shown(room, name):
    """The message of the table whose buttons carry this name."""
    scope = len(f"u1:more:{name}:0") + 16
    (found,) = [
        message
        for message in room.tables()
        if len(messages.buttons(components_of(message))["More…"]["custom_id"]) == scope
    ]
    return found


async def test_two_public_tables_share_a_channel_through_a_restart(room, rig):
    await room.join(room.ann, 100)
    await second_table(room, room.bob)
    for who, name, hand in ((room.ann, "", "T T"), (room.bob, "d17", "T 8")):
        rig(hand, dealer="T 9")
        await who.click(shown(room, name), label="Deal")
    await room.restart()
    assert "Bob's turn" in words(await room.ann.click(shown(room, "d17"), label="Stand"))
    await room.bob.click(shown(room, "d17"), label="Stand")
    await room.ann.click(shown(room, ""), label="Stand")
    assert await room.free(room.ann, room.bob) == [1_100, 950]
    assert "Ann" not in text_of(shown(room, "d17"))


async def test_a_second_tables_panel_and_deletion_are_its_own(room):
    await room.join(room.bob, 100)
    await second_table(room, room.bob)
    panel = (await room.bob.click(shown(room, "d17"), label="More…")).response
    await room.bob.click(panel, label="Leave")
    assert await room.free(room.bob) == [900]
    room.env.backend.delete_channel(room.channel.id)
    await room.wait(1)
    assert (room.env.bot.registry.tables(), await room.free(room.bob)) == ([], [1_000])


async def test_a_damaged_second_table_is_voided_in_its_channel(room):
    await room.join(room.ann, 100)
    await second_table(room, room.bob)
    message = shown(room, "d17")
    await room.sql("UPDATE tables SET snapshot = '{}' WHERE channel_id < 0")
    await room.restart()
    (notice,) = [each for each in room.channel.history() if each.id == message.id]
    assert "could not be resumed" in text_of(notice)
    assert await room.free(room.ann, room.bob) == [900, 1_000]


def test_a_member_can_have_any_number_of_tables():
    ids = {keys.of_member(1, 7, name).id for name in ("", "t", "p1", "p2")}
    assert len(ids | {keys.of_channel(7).id, keys.of_channel(7, "t").id}) == 6
