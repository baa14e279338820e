import pytest

from blackjack.view import view
from bot.ui import text
from bot.ui.text.hands import seat_lines
from tests.blackjack.games import game, game_together


def lines(state, seat=0):
    found = seat_lines(view(state), seat, "Ann", 100_000, text.bare_cards)
    return [line.replace("♠", "") for line in found]


def test_a_plain_hands_result_is_its_seats_net():
    assert lines(game("T 9", dealer="T 8", play="stand")) == [
        "**Ann** 10 9 19 · **wins +100**",
        "-# Bet 100 · Balance 1,000",
    ]


def test_after_a_split_only_the_seats_net_is_bold():
    state = game("8 8", dealer="T 8", then="5 K 3 T", play="split hit")
    assert lines(state) == [
        "**Ann**",
        "↳ 8 5 K 23 · bet 100 · bust -100",
        "👉 8 3 11 · bet 100",
    ]
    assert lines(state.play(0, "double")) == [
        "**Ann** · **net +100**",
        "↳ 8 5 K 23 · bet 100 · bust -100",
        "↳ 8 3 10 21 · doubled to 200 · wins +200",
        "-# Balance 1,000",
    ]


@pytest.mark.parametrize(
    ("hole", "play", "net", "parts"),
    [
        ("K", "insure", "0", "Loses 100 · Insurance +100"),
        ("7", "insure stand", "+50", "Wins +100 · Insurance -50"),
        ("8", "insure stand", "-50", "Push · Insurance -50"),
    ],
)
def test_after_insurance_only_the_seats_net_is_bold(hole, play, net, parts):
    assert lines(game("T 9", dealer=f"A {hole}", play=play)) == [
        f"**Ann** 10 9 19 · **net {net}**",
        f"-# {parts} · Balance 1,000",
    ]


def test_together_each_hand_still_to_be_played_is_pointed_at():
    state = game_together("T 6", "T 9", "5 4", dealer="T 7", play="1:stand", face_down=True)
    assert [lines(state, seat) for seat in range(3)] == [
        ["👉 **Ann** 10 ?? · bet 100"],
        ["**Ann** 10 ?? · bet 100"],
        ["👉 **Ann** 5 ?? · bet 100"],
    ]
