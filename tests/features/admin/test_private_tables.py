import pytest

from tests.features.admin.steps import logged
from tests.support import messages
from tests.support.room import text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})


async def private_table(room, who):
    return (await room.slash(who, "blackjack", private=True, bet="100")).response


async def test_closing_a_members_table_settles_their_hand_and_leaves_the_others(room, rig):
    rig("T 6", dealer="T 9")
    admin, elsewhere = room.admin(), room.guild.create_text_channel("staff")
    await room.join(room.ann, 10)
    anns, bobs = await private_table(room, room.ann), await private_table(room, room.bob)
    await room.ann.click(anns, label="Deal")
    closed = await admin.slash(elsewhere, "casino close", member=room.ann)
    assert words(closed).startswith("The private table of Ann is closed.")
    assert "Stand" not in messages.live(anns.components)
    assert await room.free(room.ann, room.bob) == [890, 900]
    assert "Ann · bet 10\n" in room.text
    again = await room.slash(admin, "casino close", member=room.ann)
    assert words(again) == "Ann has no private table open."
    await room.slash(admin, "casino close")
    assert "Bob · bet 100\n" in text_of(bobs)
    assert await room.free(room.bob) == [900]
    await room.slash(admin, "casino close", member=room.bob)
    assert await room.free(room.ann, room.bob) == [900, 1_000]
    assert await logged(room) == [
        f"closed the private table of {room.bob.mention}.",
        f"closed the table in {room.channel.mention}.",
        f"closed the private table of {room.ann.mention}.",
    ]


async def test_turning_them_off_lets_a_hand_finish_and_takes_no_new_bet(room, rig):
    rig("T T", dealer="T 9")
    anns, bobs = await private_table(room, room.ann), await private_table(room, room.bob)
    await room.ann.click(anns, label="Deal")
    await room.configure(private_tables=False)
    assert await logged(room) == ["changed Private tables to Private tables are off."]
    assert await room.free(room.bob) == [1_000], "he may have dismissed the table"
    await room.restart()
    anns = (await room.slash(room.ann, "blackjack", private=True)).response
    await room.ann.click(anns, label="Stand")
    for who, table in ((room.ann, anns), (room.bob, bobs)):
        assert "turned off" in words(await who.click(table, label="Deal"))
    assert "turned off" in text_of(await private_table(room, room.cat))
    assert await room.free(room.ann, room.bob) == [1_100, 1_000]
