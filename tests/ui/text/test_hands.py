import pytest

from blackjack.view import view
from bot.ui import text
from bot.ui.text.hands import seat_lines
from tests.blackjack.games import game


def lines(state, seat=0):
    found = seat_lines(view(state), seat, "**Ann**", text.bare_cards)
    return [line.replace("♠", "") for line in found]


@pytest.mark.parametrize(
    ("hand", "play", "ending"),
    [
        ("T 9", "stand", "win +100"),
        ("T 8", "stand", "push ±0"),
        ("T 7", "stand", "loss -100"),
        ("T 7", "hit", "bust -100"),
        ("T 7", "surrender", "surrender -50"),
        ("A K", "", "blackjack +150"),
    ],
)
def test_every_result_is_a_word_and_a_signed_amount(hand, play, ending):
    (line,) = lines(game(hand, dealer="T 8", then="K", play=play))
    assert line.endswith(f" · bet 100 · **{ending}**")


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
        "↳ 8 3 10 21 · doubled to 200 · win +200",
    ]


@pytest.mark.parametrize(
    ("hole", "play", "net", "parts"),
    [
        ("K", "insure", "±0", "loss -100 · Insurance +100"),
        ("7", "insure stand", "+50", "win +100 · Insurance -50"),
        ("8", "insure stand", "-50", "push ±0 · Insurance -50"),
    ],
)
def test_after_insurance_only_the_seats_net_is_bold(hole, play, net, parts):
    assert lines(game("T 9", dealer=f"A {hole}", play=play)) == [
        f"**Ann** 10 9 19 · bet 100 · {parts} · **net {net}**"
    ]
