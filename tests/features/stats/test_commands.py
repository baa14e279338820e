import pytest

from tests.support import messages
from tests.support.room import text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})


async def test_stats_add_up_and_come_with_a_chart(room, rig):
    assert "has not played" in words(await room.slash(room.ann, "stats"))
    for result in ("natural", "push", "win", "lose", "lose", "lose"):
        await room.play(rig, room.ann, result)
    rig("8 8", dealer="T 7", then="3 T T")
    await room.deal(room.ann)
    await room.click(room.ann, "Split", "Double", "Stand")
    answer = await room.slash(room.bob, "stats", member=room.ann)
    assert words(answer).splitlines()[:8] == [
        "Ann",
        "Net +250 · Wagered 900",
        "Rounds 7 · Biggest win +300",
        "Wins 3 · Pushes 1 · Losses 3",
        "Blackjacks 1 · Doubles 1 · Splits 1",
        "Streak now 1 won",
        "Longest streaks 2 won, 3 lost",
        "Accuracy 100% · Decisions 8",
    ]
    alt_text, png = room.picture(answer.response)
    assert "ends at +250" in alt_text
    assert png.startswith(b"\x89PNG")


async def test_stats_do_without_a_chart_that_is_refused(room, rig):
    await room.play(rig, room.ann, "push")
    room.env.inject_error("POST", "/interactions/*", status=403, code=400001)
    answer = await room.slash(room.ann, "stats")
    assert "Rounds 1" in words(answer)
    assert room.picture(answer.response) is None


async def test_history_is_paged_and_each_round_opens(room, rig):
    assert "not played" in words(await room.slash(room.ann, "history"))
    rig("T 2", "T 9", dealer="T 9", then="8")
    await room.deal(room.ann, room.bob)
    await room.click(room.ann, "Hit", "Stand")
    await room.click(room.bob, "Stand", "Leave")
    for _ in range(8):
        await room.play(rig, room.ann, "lose", 5)

    shown = (await room.slash(room.ann, "history")).response
    assert text_of(shown).splitlines()[1] == "9 -5 on 5 · loss"
    await room.ann.click(shown, label="Next")
    assert "1 +100 on 100 · win\n20 against 19" in text_of(shown)
    (menu,) = [part for part in messages.walk(shown.components) if part["type"] == 3]
    await room.ann.select(shown, [menu["options"][0]["value"]])
    assert "Ann hits: 10♠ 2♠ 8♠ (20).\nAnn stands" in text_of(shown)
    assert "Bob pushes" in text_of(shown)
    await room.ann.click(shown, label="Back")
    assert "Page 2 of 2" in text_of(shown)


async def test_a_round_is_visible_only_in_its_own_server(room, rig):
    await room.play(rig, room.ann, "win")
    (record,) = await room.records()
    other = room.env.create_guild("Other")
    visitor = other.add_member(room.ann.user)
    there = (await visitor.slash(other.create_text_channel("x"), "blackjack")).response.message
    assert "no such round" in words(
        await room.click_id(visitor, f"u1:round:{record['round']}:1", there)
    )


async def test_a_round_played_together_is_told_in_the_order_of_its_moves(room, rig):
    rig("T 2", "T 3", dealer="T 9", then="7 5")
    await room.slash(room.ann, "blackjack", bet="100", pace="together")
    await room.deal(room.ann, room.bob)
    for who, label in ((room.bob, "Hit"), (room.ann, "Hit"), (room.bob, "Stand")):
        await room.click(who, label)
    await room.click(room.ann, "Stand")
    shown = (await room.slash(room.ann, "history")).response
    assert "-100 on 100 · loss\n17 against 19" in text_of(shown)
    (menu,) = [part for part in messages.walk(shown.components) if part["type"] == 3]
    await room.ann.select(shown, [menu["options"][0]["value"]])
    assert text_of(shown).splitlines()[4:9] == [
        "Everyone plays at once. The moves are in the order that the table took them.",
        "Bob hits: 10♠ 3♠ 7♠ (20).",
        "Ann hits: 10♠ 2♠ 5♠ (17).",
        "Bob stands on 10♠ 3♠ 7♠ (20).",
        "Ann stands on 10♠ 2♠ 5♠ (17).",
    ]


async def test_history_counts_doubles_splits_and_insurance_among_the_stakes(room, rig):
    for hand, dealer, moves in (
        ("5 6", "T T", ["Double"]),
        ("8 8", "T T", ["Split", "Stand", "Stand"]),
        ("T 8", "A 9", ["Insure", "Stand"]),
    ):
        rig(hand, dealer=dealer, then="2 2")
        await room.deal(room.ann, bet=25)
        await room.click(room.ann, *moves)
    assert words(await room.slash(room.ann, "history")).splitlines()[1:6:2] == [
        "3 -37.5 on 37.5 · loss",
        "2 -50 on 50 · loss, loss",
        "1 -50 on 50 · loss",
    ]
