import pytest

from tests.support import messages
from tests.support.room import text_of, words


async def test_balance_counts_chips_on_the_table(room):
    assert words(await room.slash(room.ann, "balance")) == "You have 1,000 chips."
    await room.join(room.ann, 250)
    theirs = words(await room.slash(room.bob, "balance", member=room.ann))
    assert theirs == "Ann has 1,000 chips. That counts 250 on the table."


async def test_a_bot_has_no_balance(room):
    robot = room.guild.add_member(room.env.create_user("robot", bot=True))
    assert "Bots do not play" in words(await room.slash(room.ann, "balance", member=robot))


async def test_each_server_has_its_own_chips(room, rig):
    rig("A K", dealer="9 9")
    await room.deal(room.ann)
    other = room.env.create_guild("Other")
    answer = await other.add_member(room.ann.user).slash(other.create_text_channel("x"), "balance")
    assert words(answer) == "You have 1,000 chips."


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


@pytest.mark.table(rules={"preset": "single-deck"}, max_bet=500)
async def test_rules_are_this_tables(room):
    rules = words(await room.slash(room.ann, "rules"))
    for fact in ("pays 6:5", "hits a soft 17", "one deck", "may not surrender", "from 5 to 500"):
        assert fact in rules


async def test_help_lists_every_command(room):
    guide = words(await room.slash(room.ann, "help"))
    names = {command.name for command in room.env.bot.tree.get_commands()}
    assert names >= {"blackjack", "balance", "leaderboard", "rules", "help"}
    assert all(f"/{name} " in guide for name in names)
    assert "no real value" in guide


async def test_past_its_capacity_the_bot_says_so_and_changes_nothing(room):
    await room.join(room.ann, 5)
    room.env.bot.answerer.at_work += 500
    assert "too busy" in words(await room.click(room.ann, "+25"))
    room.env.bot.answerer.at_work -= 500
    await room.click(room.ann, "+5")
    assert "Ann has 10 down" in room.text
