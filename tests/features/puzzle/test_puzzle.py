import random
import re
from collections import Counter

import pytest

from blackjack import Action, Rules
from blackjack.coach.advice import advise
from bot.features.coach.store import drills
from bot.features.puzzle import hands, store
from bot.ui.table.screens import ACTIONS
from tests.support import messages
from tests.support.calendar import DAY, run_to, today
from tests.support.panels import delete
from tests.support.room import components_of, text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})


async def opened(room, who):
    daily = (await room.slash(who, "daily")).response
    return (await who.click(daily, label="Puzzle")).response


async def values(room):
    """What each move is worth, for each of today's hands."""
    puzzle = await room.database.read(store.current, today(room))
    return [advise(each.position(puzzle.rules)).values for each in puzzle.hands]


async def answer(who, shown, worth, pick=max):
    await who.click(shown, label=ACTIONS[pick(worth, key=worth.get)][0].english)


async def test_it_is_played_once_explained_scored_and_shared_without_spoilers(room):
    shown, other = await opened(room, room.ann), await opened(room, room.bob)
    assert shown.ephemeral
    assert text_of(shown) == text_of(other)
    worth, first_ids = await values(room), messages.buttons(components_of(shown))
    await answer(room.ann, shown, worth[0])
    assert re.match(r"✅ With .* is right\. \w.*\.\nOn a bet of 100: ", text_of(shown))
    await answer(room.ann, shown, worth[1], min)
    assert text_of(shown).startswith("❌ With")

    await room.restart()
    shown = await opened(room, room.ann)
    await room.click_id(room.ann, first_ids["Stand"]["custom_id"], shown.message)
    assert "hand 3 of 5" in text_of(shown)
    for each in worth[2:]:
        await answer(room.ann, shown, each)
    cost = round((max(worth[1].values()) - min(worth[1].values())) * 10_000) / 100
    assert "✅❌✅✅✅\nYou got 4 of today's 5 hands right." in text_of(shown)
    assert f"At 100 a hand, your mistakes would cost {cost:g} chip" in text_of(shown)
    assert words(await room.ann.click(shown, label="All answers")).count("On a bet of 100") == 5
    posted = (await room.ann.click(shown, label="Share")).response
    assert not posted.ephemeral
    assert text_of(posted) == "🧩 Ann played today's puzzle.\n✅❌✅✅✅ 4/5\nPuzzle streak: 1 day."
    assert "hand 1 of 5" in words(await room.cat.click(posted, label="Puzzle"))
    assert "You got 4 of" in words(await room.slash(room.ann, "daily"))
    assert await room.free(room.ann) == [1_500]
    assert len(await room.database.read(drills.weights, room.guild.id, room.ann.id)) == 1

    await delete(room, room.ann)
    assert "is over" in words(await room.ann.click(shown, label="Share"))


async def test_a_day_keeps_its_hands_and_rules_and_the_next_has_others(room):
    shown, worth = await opened(room, room.ann), await values(room)
    other = {"rules": {"preset": "single-deck"}}
    await room.env.bot.guild_settings.change(room.guild.id, lambda _: other, lambda *_: None)
    assert text_of(await opened(room, room.bob)) == text_of(shown)
    for each in worth:
        await answer(room.ann, shown, each)
    assert text_of(shown).endswith("🏅 Solver · Regular 1/7 · Perfect week 1/7")
    assert "Solver" in words(await room.slash(room.ann, "stats")).partition("Next badges")[0]
    half_way = await opened(room, room.bob)
    await room.env.bot.guild_settings.change(
        room.guild.id, lambda _: {"rules": None}, lambda *_: None
    )
    await run_to(room, today(room).now + DAY)
    assert "is over" in words(await room.bob.click(half_way, label="Hit"))
    assert "hand 1 of 5" in text_of(await opened(room, room.ann))
    assert await values(room) != worth
    await room.configure(time_zone="America/New_York")  # which turns the date back
    assert "hand 1 of 5" in text_of(await opened(room, room.ann))


def test_streaks_run_over_finished_days_and_a_perfect_one_over_flawless_days():
    puzzle = hands.draw(1, Rules(), random.Random(1))
    right = [advise(each.position(puzzle.rules)).best() for each in puzzle.hands]
    wrong = [Action.HIT if right[0] is Action.STAND else Action.STAND, *right[1:]]
    play, seen = store.Play(), []
    for day, answers in enumerate([right, right, wrong, right, right[:4], right, [], right], 10):
        play = play.on(day) if answers else play
        for each in hands.marked(puzzle, answers):
            play = play.after(each)
        seen.append((play.streak, play.perfect_streak))
    assert seen == [(1, 1), (2, 2), (3, 0), (4, 1), (4, 1), (1, 1), (1, 1), (1, 1)]
    assert (play.best_streak, play.best_perfect_streak) == (4, 2)


@pytest.mark.parametrize(
    "rules",
    [Rules(), Rules(decks=1, ties_lose=True, max_hands=1, max_hands_aces=1, late_surrender=False)],
)
def test_the_hands_are_close_varied_and_have_one_right_answer(rules):
    for seed in range(3):
        puzzle = hands.draw(1, rules, random.Random(seed))
        advice = [advise(each.position(rules)) for each in puzzle.hands]
        assert len({each.code for each in puzzle.hands}) == 5
        assert max(Counter(each.best() for each in advice).values()) <= 2
        for each in advice:
            best, second, *_ = sorted(each.values.values(), reverse=True)
            assert 0.01 <= best - second <= 0.06
