import re
from itertools import pairwise

import pytest

from blackjack import Action, Round, Rules, Shoe
from blackjack.coach.review import review_steps
from blackjack.record import Step
from bot.features.rewards import badges, challenges, counting
from bot.features.rewards.counting import Count
from bot.features.rewards.screens.badges import WORDS
from bot.features.rewards.screens.challenges import GOALS
from bot.store.guilds.settings import Guild, GuildSettings
from bot.store.play.notes import Notes
from bot.tables.settings import TableSettings
from tests.blackjack.games import stack

DAY = 86_400


def counted(*rounds, bet=5):
    """Seat 0's counts. A round is its hands, the dealer's, the draws, the moves and any notes."""
    counts = {}
    for hands, dealer, then, moves, *notes in rounds:
        seats = hands.split(",")
        shoe = Shoe.stacked(stack(*seats, dealer=dealer, then=then))
        steps = [Step(Round.deal(Rules(), [bet] * len(seats), shoe))]
        for action in map(Action, moves.split()):
            seat = steps[-1].round.waiting_for[0]
            steps.append(Step(steps[-1].round.play(seat, action), seat, action))
        own = [each for each in review_steps(steps, "") if each.seat == 0]
        counting.add(counts, counting.deeds(steps[-1].round, 0, own, *(notes or [Notes()])))
    return {name: number for name, number in counts.items() if number}


WIN, PUSH, LOSS = (
    ("TS TH", "T 9", "", "stand"),
    ("TS 9H", "T 9", "", "stand"),
    ("TS 8H", "T 9", "", "stand"),
)
LUCKY = ("TS 8H", "T 9", "2", "hit stand")


@pytest.mark.parametrize(
    ("played", "due"),
    [
        (WIN, "dealt_pair dealt_twenty wins won_against_ten"),
        (PUSH, "pushes"),
        (("AS 9S", "9 9", "", "stand"), "dealt_ace dealt_suited dealt_twenty soft_hands wins"),
        (("AS KS", "9 9", "", ""), "dealt_ace dealt_suited blackjacks suited_blackjacks wins"),
        (("6S 5H", "6 T", "T T", "double"), "doubles doubles_won wins won_with_21 dealer_busts"),
        (("TS 6H", "T 9", "", "surrender"), "surrenders"),
        (("TS 3H", "5 T", "5", "stand"), "stiff_stands"),
        (("7S 7H", "8 T", "7", "hit"), "dealt_pair stiff_hits sevens wins won_with_21"),
        (("8S 8H", "7 T", "T T", "split stand stand"), "dealt_pair splits wins perfect_splits"),
        (("2S 3H", "9 T", "2 4 T", "hit hit hit"), "wins won_with_21 five_card_21s"),
        (("TS 8H", "A 8", "", "decline stand"), "insurance"),
        (("TS 9H,T T,T T", "9 8", "", "stand " * 3), "with_company wins sweeps"),
        (("TS 7H" + ",T T" * 6, "9 9", "", "stand " * 7), "with_company full_tables"),
    ],
)
def test_what_a_round_counts_toward_whatever_its_bet(played, due):
    found = {name for name in counted(played) if "_run" not in name} - {"rounds", "right"}
    assert found == set(due.split())
    assert counted(played) == counted(played, bet=10_000)


@pytest.mark.parametrize(
    "played",
    [("TS 8H", "T 9", "3", "hit"), ("TS 2H", "T 9", "9", "double"), ("TS 6H", "7 9", "T", "stand")],
)
def test_a_win_by_a_wrong_move_counts_for_nothing(played):
    assert counted(played) == {"rounds": 1}


def test_a_run_ends_with_a_mistake_or_a_loss_and_not_with_a_push():
    counts = counted(WIN, PUSH, WIN, LOSS, WIN, LUCKY, WIN)
    assert (counts["win_run"], counts["win_run_now"]) == (2, 1)
    assert (counts["right_run"], counts["right_run_now"], counts["right"]) == (5, 2, 7)
    assert (counts["perfect_run"], counts["perfect_run_now"]) == (5, 1)
    assert [counting.progress(counts, Count.RIGHT_RUN, goal) for goal in (5, 10)] == [5, 2]


@pytest.mark.parametrize("notes", [Notes(hinted=(0,)), Notes(timed_out=(0,))])
def test_a_hint_or_the_clock_earns_no_right_decision(notes):
    counts = counted(WIN, (*WIN, notes), WIN)
    assert (counts["right"], counts["right_run"], counts["perfect_run"]) == (2, 2, 2)


def test_a_run_ends_with_a_move_against_a_hint_and_not_with_the_clocks_or_the_charts():
    wrong = ("TS 2H", "T 6", "T", "stand")
    assert "right_run_now" not in counted(WIN, (*wrong, Notes(hinted=(0,))))
    timed_out = counted(WIN, (*wrong, Notes(timed_out=(0,))))
    assert (timed_out["right_run_now"], timed_out["wins"]) == (1, 1)
    charted = counted(WIN, ("TS 2H", "4 T", "T", "stand"))  # the exact cards say hit, by a hair
    assert (charted["right_run_now"], charted["wins"], charted["right"]) == (1, 2, 1)


def days(settings, count, guild_id=1):
    guilds = (Guild(guild_id, settings, day * DAY) for day in range(count))
    return [challenges.of_day(guild, TableSettings()) for guild in guilds]


def test_every_challenge_comes_round_and_none_two_days_running():
    found = days(GuildSettings(), 9)
    assert {each for day in found for each in day} == {c for k in challenges.KINDS for c in k}
    assert all(set(a).isdisjoint(b) for a, b in pairwise(found))
    assert found != days(GuildSettings(), 9, guild_id=2)


@pytest.mark.parametrize(
    ("settings", "impossible"),
    [
        ({"rules": {"preset": "casino"}}, Count.SURRENDERS),
        ({"channel_rules": {5: {"ties_lose": True}}}, Count.PUSHES),
        ({"seats": 1}, Count.WITH_COMPANY),
    ],
)
def test_none_is_set_that_the_rules_make_impossible(settings, impossible):
    chosen = {each.of for day in days(GuildSettings(**settings), 9) for each in day}
    assert set(GOALS) - chosen == {impossible}
    for usual, changed in zip(
        days(GuildSettings(), 9), days(GuildSettings(**settings), 9), strict=True
    ):
        assert {each.of for each in usual} - {each.of for each in changed} <= {impossible}


def test_each_goals_words_have_its_number():
    goals = [(c.goal, GOALS[c.of]) for kind in challenges.KINDS for c in kind]
    goals += [(badge.goal, WORDS[badge][1]) for badge in badges.BADGES]
    assert len(WORDS) == len(badges.BADGES) == 24
    for goal, words in goals:
        assert goal == 1 or re.search(rf"\b{goal:,}\b", words.english), words


def test_the_nearest_badges_are_the_furthest_along_and_of_different_counts():
    counts = {"right_run": 12, "right_run_now": 12, "splits": 9, "doubles": 1}
    assert badges.held(counts) == [(Count.RIGHT_RUN, 10)]
    due = [(Count.SPLITS, 10), (Count.RIGHT_RUN, 25), (Count.DOUBLES, 25)]
    assert badges.nearest(counts, 3) == due
