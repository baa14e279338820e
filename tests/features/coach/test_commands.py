import re
import threading
from decimal import Decimal

import pytest

from blackjack.coach import review
from bot.features.coach.training import Drill
from tests.support import messages
from tests.support.room import text_of, words

RANKED = pytest.mark.table(guild={"look": "text", "accuracy_decisions": 2})


async def stats(room, who):
    return words(await room.slash(who, "stats"))


async def test_a_hint_is_private_in_chips_and_off_the_loop(room, rig, monkeypatch):
    threads, position_of = [], review.position_of
    monkeypatch.setattr(
        review, "position_of", lambda *a: threads.append(threading.get_ident()) or position_of(*a)
    )
    rig("T 6", dealer="T 9")
    await room.deal(room.ann, bet=200)
    before = room.text
    assert words(await room.click(room.ann, "Hint")).splitlines()[:7] == [
        "With 10♠ 6♠ 16, your best move is Surrender.",
        "- Surrender -100",
        "- Hit -106.94",
        "- Stand -108.19",
        "- Double -213.87",
        "",
        "One more card busts you 61% of the time.",
    ]
    assert room.text == before
    assert "It was Ann's turn when you clicked" in words(await room.click(room.bob, "Hint"))
    await room.click(room.ann, "Stand", "Review")
    assert len(threads) == 3
    assert threading.get_ident() not in threads


async def test_the_hint_is_one_you_can_afford_and_is_no_mistake(room, rig):
    rig("5 6", dealer="A 5", then="9 T T")
    await room.deal(room.ann, bet="all")
    reviewed = words(await room.click(room.ann, "Hit", "Stand", "Review"))
    assert "✅ 5♠ 6♠ against A♠: No insurance (you could not pay for it)" in reviewed
    rig("5 6", dealer="6 T", then="9 T")
    await room.deal(room.ann, bet="all")
    hint = words(await room.click(room.ann, "Hint"))
    assert "best move is Hit" in hint
    assert "Double would be better, but you cannot cover it." in hint
    assert "perfectly" in words(await room.click(room.ann, "Hit", "Stand", "Review"))


async def test_a_hint_earns_no_credit_and_ignoring_one_still_counts(room, rig):
    for clicks in (["Stand"], ["Hint", "Stand"], ["Hint", "Hit"]):
        rig("T T", dealer="T 9", then="T")
        await room.deal(room.ann)
        await room.click(room.ann, *clicks)
    assert "Accuracy 50% · Decisions 2" in await stats(room, room.ann)


async def test_the_charts_key_explains_every_cell_and_heading(room):
    key = words(await room.slash(room.ann, "strategy"))
    assert "Ds double (else stand)" in key
    assert "A soft hand counts an ace as 11. A hard hand" in key


async def test_admins_can_turn_hints_off(room, rig):
    rig("T 6", dealer="T 9")
    await room.deal(room.ann)
    hint = room.button_id("Hint")
    await room.configure(hints=False)
    assert "Hint" not in room.live
    assert "turned off" in words(await room.click_id(room.ann, hint))


@RANKED
async def test_review_and_stats_tell_skill_from_luck(room, rig):
    rig("5 6", "T 6", "T 9", dealer="A 5", then="2 8 T T")
    await room.deal(room.ann, room.bob, room.cat)
    await room.click(room.cat, "Hint", "No insurance")
    await room.click(room.ann, "Insure")
    await room.click(room.bob, "No insurance")
    await room.click(room.ann, "Hit", "Hint")
    await room.restart()
    await room.click(room.ann, "Hit")
    await room.wait(30)
    await room.click(room.cat, "Stand")

    reviewed = words(await room.click(room.ann, "Review"))
    assert "❌ 5♠ 6♠ against A♠: Insure\nNo insurance was better by 3.77 chips." in reviewed
    assert "✅ 5♠ 6♠ 2♠ against A♠: Hit (with a hint) · correct" in reviewed
    assert "Stand (timed out)\nSurrender was better" in words(await room.click(room.bob, "Review"))
    assert "not in that round" in words(await room.click(room.member("Dan"), "Review"))

    shown = await stats(room, room.ann)
    assert "Accuracy 50% · Decisions 2" in shown
    parts = re.search(r"Net (\S+) .*House edge (\S+)\nMistakes (\S+)\nLuck (\S+)", shown, re.DOTALL)
    net, house, mistakes, luck = map(Decimal, parts.groups())
    assert (net, house, mistakes) == (50, Decimal("-0.2"), Decimal("-3.77"))
    assert house + mistakes + luck == net
    for player in (room.bob, room.cat):
        assert "Accuracy 100% · Decisions 1" in await stats(room, player)
    board = text_of((await room.slash(room.bob, "leaderboard", board="accuracy")).response)
    assert "#1 Ann · 50% 🥇\nBob, you need 2 decisions" in board


async def test_grading_catches_up_after_a_restart_and_counts_once(room, rig):
    room.env.bot.grader._queued = True  # as if the process died before it got to work
    for _ in range(2):
        await room.play(rig, room.ann, "win")
    assert "Accuracy" not in await stats(room, room.ann)
    for _ in range(2):
        await room.restart()
        assert "Accuracy 100% · Decisions 2" in await stats(room, room.ann)


@pytest.mark.parametrize(
    ("lines", "edge"),
    [
        pytest.param(
            [
                "11 double 2-10, hit A",
                "16 stand 2-6, hit 7-8, surrender 9-A",
                "18 stand 2, double (else stand) 3-6, stand 7-8, hit 9-A",
            ],
            "0.20%",
        ),
        pytest.param(
            ["11 double 2-A", "13-16 stand 2-6, hit 7-A", "4,4 hit 2-4, double 5-6, hit 7-A"],
            "1.56%",
            marks=pytest.mark.table(rules={"preset": "single-deck"}),
        ),
    ],
)
async def test_the_chart_and_the_edge_follow_the_rules(room, lines, edge):
    shown = (await room.slash(room.ann, "strategy")).response
    assert shown.ephemeral
    assert room.picture(shown)[1].startswith(b"\x89PNG")
    await room.ann.click(shown, label="As text")
    assert set(lines) <= {" ".join(line.split()) for line in text_of(shown).splitlines()}
    assert f"house edge is {edge}" in words(await room.slash(room.ann, "rules"))


async def test_train_marks_answers_remembers_misses_and_moves_no_chips(room, monkeypatch):
    offered = []
    monkeypatch.setattr(
        "bot.features.coach.training.pick",
        lambda missed, *_: offered.append(missed) or Drill("56t"),
    )
    shown = (await room.slash(room.ann, "train")).response
    assert shown.ephemeral
    assert messages.live(shown.components) == ["Hit", "Stand", "Double", "Surrender"]
    await room.ann.click(shown, label="Stand")
    assert "Double beats Stand" in text_of(shown)
    await room.restart()
    for _ in range(2):
        await room.ann.click(shown, label="Double")
        assert "Double is right" in text_of(shown)
    assert offered == [{}, {"56t": 2}, {"56t": 1}, {}]
    assert await room.free(room.ann) == [1000]
