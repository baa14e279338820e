import asyncio
import re
import threading
from decimal import Decimal

import pytest

from blackjack import Rules
from blackjack.coach import review
from blackjack.coach.strategy import strategy
from bot.features.coach.screens import chart
from bot.features.coach.store import drills
from bot.features.coach.training import Drill
from bot.store.db.database import StoreUnavailable
from bot.ui.interactions.layout import Picture
from bot.ui.table.double_taps import DoubleTaps
from bot.ui.text.plain import in_plain_words
from tests.support import messages
from tests.support.room import components_of, text_of, words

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
    assert ": Hit\nStand was better" in words(await room.click(room.ann, "Review"))


@pytest.mark.parametrize(
    ("rules", "absent"),
    [({"preset": "casino"}, "surrender"), ({"max_hands": 1}, "split"), ({}, None)],
)
def test_a_chart_names_only_the_moves_that_it_has(rules, absent):
    found = strategy(Rules.parse(rules))
    screens = [chart.as_picture(found, Picture("chart.png", b"", "")), chart.as_text(found)]
    with in_plain_words():
        screens.append(chart.as_text(found))
    for screen in screens:
        said = messages.raw_text(screen.view.to_components())
        for move in ("hit", "stand", "double", "split", "surrender"):
            assert (move in said) == (move != absent)


def test_the_charts_key_explains_every_cell_and_heading():
    screen = chart.as_picture(strategy(Rules()), Picture("chart.png", b"", ""))
    key = messages.plain(messages.raw_text(screen.view.to_components()))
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
    room.env.bot.feed._behind["grades"] = {}  # as if the process died before it got to work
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


@pytest.fixture
async def drill(room, monkeypatch):
    """Ann's /train, in which every hand is an 11 against a ten."""
    monkeypatch.setattr("bot.features.coach.training.pick", lambda *_: Drill("56t"))
    return (await room.slash(room.ann, "train")).response


async def missed(room):
    return await room.database.read(drills.weights, room.guild.id, room.ann.id)


async def test_the_second_of_a_double_tap_answers_no_drill(room, drill):
    room.env.bot.double_taps = DoubleTaps(600)
    await room.ann.click(drill, label="Double")
    await room.wait(0.3)
    assert (await room.ann.click(drill, label="Stand")).acknowledged
    assert "Double is right" in text_of(drill)
    assert await missed(room) == {}
    await room.wait(0.4)
    await room.ann.click(drill, label="Stand")
    assert await missed(room) == {"56t": 2}


async def test_a_drill_counts_once_however_often_it_is_answered(room, drill):
    stand = messages.buttons(components_of(drill))["Stand"]["custom_id"]
    await asyncio.gather(*(room.click_id(room.ann, stand, drill.message) for _ in range(2)))
    assert await missed(room) == {"56t": 2}
    await room.restart()
    assert "already answered" in words(await room.click_id(room.ann, stand, drill.message))
    assert await missed(room) == {"56t": 2}


async def test_an_answer_that_could_not_be_stored_can_be_given_again(room, drill, monkeypatch):
    def unavailable(*_):
        raise StoreUnavailable("locked")

    with monkeypatch.context() as patch:
        patch.setattr(drills, "answered", unavailable)
        assert "Try again" in words(await room.ann.click(drill, label="Stand"))
    await room.ann.click(drill, label="Stand")
    assert await missed(room) == {"56t": 2}
