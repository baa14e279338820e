import asyncio
import re

import pytest

from bot.features.duels import terms
from tests.features.duels.steps import (
    TEXT,
    beat,
    begin,
    bet,
    deal,
    due,
    live,
    play,
    posted,
    shown,
    stack,
    table,
)
from tests.support import messages
from tests.support.room import components_of, text_of, words

pytestmark = pytest.mark.table(guild=TEXT)


async def test_the_larger_stack_takes_both_stakes_beside_an_ordinary_table(room, rig):
    ann, bob = room.ann, room.bob
    await room.join(ann, 50)
    ordinary = room.table
    await begin(room, ann, bob, stake="200", rounds=2)
    await play(room, rig, ann=("win", 100), bob=("lose", 30))
    assert "Stacks: Ann 1,100, Bob 970.\nRound 2 of 2. Ann leads by 130." in shown(room)
    rig("T T", dealer="T 9")
    for label in ("Deal", "Stand"):
        await ann.click(ordinary, label=label)
    await room.restart()
    await play(room, rig, ann=("push", 10), bob=("win", 500))
    assert "Bob wins the duel, and the pot of 400. Head to head: Ann 0, Bob 1." in shown(room)
    assert "Deal" not in live(room)
    assert await room.free(ann, bob) == [850, 1_200]
    await room.restart(away=600)
    await room.wait(600)
    assert await room.free(ann, bob) == [850, 1_200]
    assert "Rematch" in live(room)
    profits = text_of((await room.slash(bob, "leaderboard", board="profit")).response)
    assert ("Ann" in profits, "+50" in profits, "470" in profits) == (True, True, False)


async def test_level_stacks_get_three_more_rounds_and_then_the_stakes_go_back(room, rig):
    await begin(room, room.ann, room.bob, stake="200", rounds=1)
    for extra in (1, 2, 3):
        await play(room, rig, ann=("win", 20), bob=("win", 20))
        assert f"Extra round {extra} of up to 3. It is level." in shown(room)
    await play(room, rig, ann=("push", 20), bob=("push", 90))
    assert "The duel is tied, and the stakes go back." in shown(room)
    assert await room.free(room.ann, room.bob) == [1_000, 1_000]


async def test_it_ends_when_one_cannot_bet(room, rig):
    await begin(room, room.ann, room.bob, rounds=20)
    await play(room, rig, ann=("lose", 500), bob=("lose", 500))
    await play(room, rig, ann=("lose", 491), bob=("lose", 490))
    assert "Stacks: Ann 9, Bob 10.\n🏆 Bob wins the duel." in shown(room)


async def test_who_plays_last_alternates(room, rig):
    await begin(room, room.ann, room.bob)
    firsts = []
    for _ in range(3):
        await deal(room, rig, ann=("push", 10), bob=("push", 10))
        firsts.append(due(room))
        while who := due(room):
            await who.click(table(room), label="Stand")
    assert firsts[0] is firsts[2] is not firsts[1]


@pytest.mark.table(guild=TEXT | {"look": "picture"})
async def test_a_bet_is_told_to_its_player_alone_until_the_cards_come(room, rig):
    def public():
        return shown(room), room.picture(table(room)), live(room)

    await begin(room, room.ann, room.bob)
    before = public()
    assert "Your bet is 347, and only you" in words(await bet(room, room.ann, 347))
    assert "Your bet is 357" in words(await room.ann.click(table(room), label="+10"))
    assert public() == before
    stored = room.env.backend.messages[room.channel.id].values()
    assert [each.content[:19] for each in stored if each.content] == ["Your bet is **357**"]
    assert "You are ready with 357" in words(await room.ann.click(table(room), label="Deal"))
    seen = f"{public()[1][0]} {text_of(await room.more(room.bob, table(room)))}"
    assert not re.search(r"\b357\b", seen)
    assert "Ann is ready." in public()[1][0]
    assert "Stacks: Ann 1,000, Bob 1,000. Round 1 of 5. It is level." in public()[1][0]
    stack(room, rig, ann="win", bob="win")
    await room.bob.click(table(room), label="Deal")
    assert "357" in public()[1][0]


async def test_one_who_walks_out_bets_the_minimum_and_stands_to_the_end(room, rig):
    await begin(room, room.ann, room.bob, stake="200", rounds=2)
    await bet(room, room.bob, 400)  # and never presses Deal
    for _ in range(2):
        stack(room, rig, ann="win", bob="win")
        await bet(room, room.ann, 50)
        await room.ann.click(table(room), label="Deal")
        await room.wait(31)
        while who := due(room):
            await (who.click(table(room), label="Stand") if who is room.ann else room.wait(5))
    assert "Stacks: Ann 1,100, Bob 1,020.\n🏆 Ann wins the duel" in shown(room)
    assert await room.free(room.ann, room.bob) == [1_200, 800]


async def test_changing_a_bet_never_puts_the_deal_off_and_a_duel_ends_by_itself(room, rig):
    await begin(room, room.ann, room.bob, rounds=1)
    stack(room, rig, ann="win", bob="lose")
    for _ in range(2):
        await room.wait(25)
        await room.bob.click(table(room), label="+10")
    await room.wait(11)
    first = due(room)
    await room.wait(20)
    assert due(room) is first is not None  # a missed bet does not shorten their turn
    await room.wait(60)
    assert "Stacks: Ann 1,010, Bob 990.\n🏆 Ann wins the duel." in shown(room)


async def test_nobody_else_plays_and_the_two_cannot_leave_or_ask_the_coach(room, rig):
    await begin(room, room.ann, room.bob, rounds=1)
    for label in ("+10", "Deal"):
        assert "not in this duel" in words(await room.cat.click(table(room), label=label))
    offered = messages.live(components_of(await room.more(room.ann, table(room))))
    assert not {"Leave", "Sit out"} & set(offered)
    await deal(room, rig, ann=("win", 10), bob=("lose", 10))
    assert not {"Hint", "Join"} & set(live(room))
    while who := due(room):
        await who.click(table(room), label="Stand")
    assert "not in this duel" in words(await room.cat.click(table(room), label="Rematch"))


async def test_its_rounds_are_reviewed_and_verified(room, rig):
    await begin(room, room.ann, room.bob)
    await play(room, rig, ann=("5 3", 10), bob=("win", 10))
    review = await room.ann.click(await room.more(room.ann, table(room)), label="Review")
    assert "Hit was better" in words(review)
    await room.wait(61)  # a real shuffle, which the clock plays
    while "Deal" not in live(room):
        await room.wait(10)
    verify = await room.ann.click(await room.more(room.ann, table(room)), label="Verify")
    assert "checks out" in words(verify)


async def test_a_rematch_starts_when_both_have_asked(room, rig):
    await beat(room, rig, room.ann, room.bob, stake="100")
    over = table(room)
    rematch = room.button_id("Rematch", over)
    await asyncio.gather(*(room.click_id(who, rematch, over) for who in (room.bob, room.ann)))
    assert "1 round, for 100 chips each" in text_of(posted(room, "Ann accepted a duel with Bob"))
    assert await room.free(room.ann, room.bob) == [1_000, 800]
    await play(room, rig, ann=("win", 10), bob=("lose", 10))
    assert "Head to head: Ann 2, Bob 0." in shown(room)


async def test_the_record_and_the_board_follow_the_results(room, rig):
    await beat(room, rig, room.ann, room.bob)
    await beat(room, rig, room.ann, room.cat)
    stats = text_of((await room.slash(room.bob, "stats", member=room.ann)).response)
    assert "Duels won 2 · lost 0 · tied 0 · rating 1,100" in stats
    board = text_of((await room.slash(room.bob, "leaderboard", board="duels")).response)
    assert board.index("Ann") < board.index("1,100") < board.index("Bob") < board.index("950")


def test_one_friend_is_worth_less_than_single_wins_over_three():
    assert terms.rating([(10_000, 0)]) == 1_100 < terms.rating([(1, 0)] * 3)
    assert terms.rating([(7, 7)]) == terms.rating([]) == 1_000


async def test_namesakes_have_one_label_each(room):
    await begin(room, room.ann, room.member("Ann"))
    seats, _, stacks = shown(room).partition("Stacks:")
    labels = set(re.findall(r"Ann \(.*?\)", seats))
    assert len(labels) == 2
    assert set(re.findall(r"Ann \(.*?\)", stacks)) == labels
