"""The buttons under More…. A tournament's are tested with the tournaments."""

import pytest

from tests.support import messages
from tests.support.room import text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})


async def test_clear_leave_and_join_at_a_public_table(room):
    await room.join(room.bob, 20)
    await room.join(room.ann, 100)
    more = await room.more(room.ann)
    assert messages.live(more.components)[:3] == ["Clear", "Sit out", "Leave"]
    await room.ann.click(more, label="Clear")
    assert "your bet is the minimum again" in text_of(more)
    assert room.text.startswith("Bob · bet 20\nAnn · bet 5\n")
    assert await room.free(room.ann, room.bob) == [1_000, 980]
    await room.click(room.ann, "+25")
    old = await room.more(room.ann)
    await room.click(room.ann, "Leave")
    assert "do not have a seat" in words(await room.ann.click(old, label="Clear"))
    assert "Ann" not in room.text
    assert await room.free(room.ann) == [1_000]
    more = await room.more(room.ann)
    assert messages.live(more.components) == ["Join"]
    await room.ann.click(more, label="Join")
    assert "You took a seat" in text_of(more)
    assert "Ann · bet 5\n" in room.text


async def test_join_during_a_round_is_for_the_next_and_clear_spares_a_hand(room, rig):
    rig("T 6", dealer="T 9")
    await room.join(room.ann, 100)
    old = await room.more(room.ann)
    await room.click(room.ann, "Deal")
    assert "Clear" not in messages.live((await room.more(room.ann)).components)
    await room.ann.click(old, label="Clear")
    await room.bob.click(await room.more(room.bob), label="Join")
    assert "16 · bet 100\n" in room.text
    assert "In the next round: Bob" in room.text
    assert await room.free(room.ann) == [900]


@pytest.mark.table(guild={"look": "text"}, seats=1)
async def test_join_at_a_full_table_finds_a_seat_beside_it(room):
    await room.join(room.ann, 100)
    await room.bob.click(await room.more(room.bob), label="Join")
    (thread,) = room.channel.threads
    assert "Bob · bet 5\n" in text_of(room.tables(thread)[0])


async def test_clear_and_leave_at_a_private_table_spare_the_channels(room):
    await room.join(room.ann, 20)
    table = (await room.slash(room.ann, "blackjack", private=True, bet="100")).response
    more = await room.more(room.ann, table)
    assert messages.live(more.components) == ["Clear", "Leave"]
    await room.ann.click(more, label="Clear")
    assert "Ann · bet 5\n" in text_of(table)
    assert await room.free(room.ann) == [980]
    await room.ann.click(table, label="+25")
    await room.ann.click(await room.more(room.ann, table), label="Leave")
    assert "Ann" not in text_of(table)
    assert "Ann · bet 20\n" in room.text
    assert await room.free(room.ann) == [980]
