from types import SimpleNamespace

import pytest

from bot.cli.demo.typed import NotUnderstood, read_command


async def test_commands_as_they_are_typed_into_the_demo(room):
    server = SimpleNamespace(members=[room.ann, room.bob], channels=[room.channel])
    understood = {
        "/Blackjack  50 ": ("blackjack", {"bet": "50"}),
        "/give @bob 100 chips": ("give", {"member": room.bob, "amount": "100 chips"}),
        "/give 5 member: Bob": ("give", {"member": room.bob, "amount": "5"}),
        "/casino bar Ann barred:False": ("casino bar", {"member": room.ann, "barred": False}),
        "/leaderboard period:week": ("leaderboard", {"period": "week"}),
        "/seed my lucky: words": ("seed", {"phrase": "my lucky: words"}),
    }
    for line, meant in understood.items():
        assert read_command(line, room.env.bot.tree, server) == meant
    refused = {
        "/": "not the whole name",
        "/casino": "not the whole name",
        "/daily 5": "more than the command takes",
        "/give Bob": "needs its `amount`",
        "/give Zed 5": "one of Ann, Bob",
        "/casino import old.csv": "cannot be typed",
    }
    for line, cause in refused.items():
        with pytest.raises(NotUnderstood, match=cause):
            read_command(line, room.env.bot.tree, server)
