"""Ann has 16 against a 10. On one deck she should hit, unless Bob has taken the small cards."""

import pytest

from tests.support.room import words

ONE_DECK = {"decks": 1, "late_surrender": False}
FACE_UP = pytest.mark.table(rules=ONE_DECK)
FACE_DOWN = pytest.mark.table(rules=ONE_DECK | {"face_down": True})


async def deal(room, rig, bobs):
    rig("TH 6H", bobs, dealer="TD 7D", then="5D 4D")
    await room.slash(room.ann, "blackjack", bet="100", pace="together")
    await room.deal(room.ann, room.bob)


@FACE_UP
async def test_a_hint_is_for_the_askers_hand_and_the_cards_now_showing(room, rig):
    await deal(room, rig, "KS 2S")
    assert "With 10♥ 6♥ 16, your best move is Hit." in words(await room.click(room.ann, "Hint"))
    assert "With K♠ 2♠ 12" in words(await room.click(room.bob, "Hint"))
    await room.click(room.bob, "Hit", "Hit")
    assert "With 10♥ 6♥ 16, your best move is Stand." in words(await room.click(room.ann, "Hint"))


@FACE_UP
@pytest.mark.parametrize(("ann_first", "mark"), [(True, "❌"), (False, "✅")])
async def test_a_move_is_graded_on_the_cards_that_showed_when_it_was_taken(
    room, rig, ann_first, mark
):
    await deal(room, rig, "KS 2S")
    moves = [(room.ann, "Stand"), (room.bob, "Hit", "Hit")]
    for move in moves if ann_first else moves[::-1]:
        await room.click(*move)
    assert f"{mark} 10♥ 6♥ against 10♦: Stand" in words(await room.click(room.ann, "Review"))
    accuracy = f"Accuracy {0 if ann_first else 100}% · Decisions 1"
    assert accuracy in words(await room.slash(room.ann, "stats"))


@FACE_DOWN
async def test_another_players_face_down_card_changes_neither_hint_nor_review(room, rig):
    said = set()
    for bobs in ("KS 5S", "KS QS"):
        await deal(room, rig, bobs)
        await room.click(room.bob, "Stand")
        hint = words(await room.click(room.ann, "Hint"))
        said.add((hint, words(await room.click(room.ann, "Stand", "Review"))))
    ((_, reviewed),) = said
    assert "Hit was better by" in reviewed


@FACE_UP
async def test_a_hint_stays_with_its_asker_when_another_seat_moves_first(room, rig):
    await deal(room, rig, "KS QS")
    await room.click(room.ann, "Hint")
    await room.click(room.bob, "Stand")
    await room.restart()
    assert "Hit (with a hint)" in words(await room.click(room.ann, "Hit", "Review"))
    assert "hint" not in words(await room.click(room.bob, "Review"))
    assert "Accuracy" not in words(await room.slash(room.ann, "stats"))
    assert "Accuracy 100% · Decisions 1" in words(await room.slash(room.bob, "stats"))
