import pytest

from tests.support.room import words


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
    assert "/tournament play Enter" in guide
    assert "no real value" in guide


@pytest.mark.table(rules={"preset": "vegas"})
async def test_rules_say_when_a_shoe_is_shuffled(room):
    rules = words(await room.slash(room.ann, "rules"))
    assert "once 75% of it has been dealt" in rules
    assert "shuffled early if a bet would let someone expect to gain more than half" in rules
