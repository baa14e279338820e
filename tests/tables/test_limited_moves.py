"""The table offers no stake that a loss limit or a break would refuse."""

import pytest

from tests.support.panels import press, set_limit
from tests.support.room import words

pytestmark = pytest.mark.table(guild={"look": "text"})
STAKES = {"Double", "Split"}


@pytest.mark.parametrize(("limit", "live"), [("199", set()), ("200", STAKES)])
async def test_a_move_is_live_only_within_the_loss_limit(room, rig, limit, live):
    await set_limit(room, room.ann, limit)
    rig("5 5", "4 4", dealer="6 T")
    await room.deal(room.ann, room.bob)
    assert STAKES.intersection(room.live) == live
    why = words(await room.click(room.ann, "More…"))
    assert ("Double was ruled out by your loss limit" in why) == (not live)
    await room.restart()
    assert STAKES.intersection(room.live) == live
    await room.click(room.ann, "Stand")
    assert STAKES.issubset(room.live)


async def test_a_break_or_a_limit_begun_mid_round_greys_the_stakes(room, rig):
    rig("5 5", "4 4", dealer="A 6")
    await room.deal(room.ann, room.bob)
    await room.click(room.bob, "No insurance")
    assert "Insure" in room.live
    await set_limit(room, room.ann, "120")
    assert "Insure" not in room.live
    await room.click(room.ann, "No insurance", "Stand")
    assert STAKES.issubset(room.live)
    await press(room, room.bob, "break", "A day", "Start my break")
    assert STAKES.isdisjoint(room.live)


async def test_deal_promises_no_bet_that_the_loss_limit_rules_out(room, rig):
    await set_limit(room, room.ann, "150")
    rig("T 8", dealer="T 9")
    await room.deal(room.ann)
    await room.click(room.ann, "Stand")
    assert " · cannot bet 100\n" in room.text
