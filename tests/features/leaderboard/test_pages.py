from tests.support import messages
from tests.support.room import text_of, words


async def test_the_leaderboard_has_pages_and_your_own_rank(room, rig):
    rig("A K", "T 8", dealer="T 9")
    await room.deal(room.ann, room.bob)
    await room.click(room.bob, "Stand")
    await room.join(room.ann, "all")
    for number in range(10):
        await room.slash(room.member(f"P{number}"), "balance")

    board = (await room.slash(room.bob, "leaderboard")).response
    assert not board.ephemeral
    assert "#1 Ann · 1,150 🥇\n#2 P0 · 1,000 🥈\n#2 P1" in text_of(board)
    assert "Bob, you are #12 of 12, with 900 chips." in text_of(board)
    assert messages.live(board.components) == ["Next"]

    copy = await room.ann.click(board, label="Next")
    assert "Ann, you are #1 of 12" in words(copy)
    assert "Page 1 of 2" in text_of(board)
    await room.ann.click(copy.response, label="Previous")
    assert "Page 1 of 2" in text_of(copy.response)

    await room.bob.click(board, label="Next")
    assert "#2 P9 · 1,000 🥈\n#12 Bob · 900" in text_of(board)
    assert messages.live(board.components) == ["Previous"]
