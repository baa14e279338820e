"""A closed table's way back. A tournament's is tested with the tournaments."""

import pytest

from tests.support import messages
from tests.support.room import components_of, text_of

pytestmark = pytest.mark.table(guild={"look": "text"})


@pytest.mark.parametrize("ending", ["idle", "closed", "voided"])
async def test_all_who_press_it_share_one_new_table(room, rig, ending):
    rig("T 6", dealer="T 9")
    await room.deal(room.ann)
    old = room.table.id
    if ending == "voided":
        await room.sql("UPDATE tables SET snapshot = '{'")
        await room.restart()
    elif ending == "closed":
        await room.slash(room.admin(), "casino close")
    else:
        await room.wait(3_600)

    def closed():
        return next(message for message in room.channel.history() if message.id == old)

    before, free = components_of(closed()), await room.free(room.ann)
    assert messages.live(before) == ["Play again", "Review", "Verify"]
    for who in (room.ann, room.ann, room.bob):
        assert (await who.click(closed(), label="Play again")).acknowledged
    assert room.text.startswith("Ann · bet 5\nBob · bet 5\n")
    assert components_of(closed()) == before
    assert await room.free(room.ann) == free
    rig("T 6", "T 7", dealer="T 9")
    for who in (room.ann, room.bob):
        await room.click(who, "Deal")
    assert "It is Ann's turn" in room.text


async def test_a_private_table_opens_again_in_its_own_message(room):
    for who in (room.ann, room.bob):
        table = (await room.slash(who, "blackjack", private=True, bet="100")).response
        await room.slash(room.admin(), "casino close", member=who)
        again = room.button_id("Play again", table)
        await who.click(table, label="Play again")
        await room.click_id(who, again, table.message)
        assert text_of(table).startswith(f"{who.name} · bet 5\nBet 5 to")
        assert await room.free(who) == [1_000]
    assert (room.tables(), len(room.env.bot.registry.tables())) == ([], 2)


@pytest.mark.parametrize("private", [False, True])
async def test_a_table_that_closed_out_of_reach_offers_it_at_the_next_click(room, private):
    table = (await room.slash(room.ann, "blackjack", private=private)).response
    if private:
        await room.restart()
    else:
        room.env.inject_error("PATCH", "*", status=403, code=50001, times=2)
    await room.slash(room.admin(), "casino close", **({"member": room.ann} if private else {}))
    await room.ann.click(table, label="Deal")
    opened = (await room.ann.click(table, label="Play again")).response
    assert opened.ephemeral == private
    assert "Ann · bet 5\n" in text_of(opened)
