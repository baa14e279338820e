import pytest

from blackjack.view import view
from tests.blackjack.games import game


def shown(cards):
    return " ".join(card.rank if card else "?" for card in cards)


def test_the_hole_card_shows_only_when_the_round_ends():
    assert shown(view(game("T 6", dealer="9 8")).dealer) == "9 ?"
    assert shown(view(game("T 6", dealer="9 8", then="K", play="hit")).dealer) == "9 8"


@pytest.mark.parametrize(
    ("hand", "then", "play", "public"),
    [
        ("T 2", "", "", "T ?"),
        ("T 2", "3", "hit", "T ? 3"),
        ("T 2", "9", "hit", "T ? 9"),
        ("T 2", "", "stand", "T ?"),
        ("T 2", "", "surrender", "T ?"),
        ("T 2", "K", "hit", "T 2 K"),
        ("T 2", "3", "double", "T 2 3"),
        ("T K", "3", "split", "T 3"),
        ("T A", "", "", "T A"),
    ],
)
def test_when_a_face_down_card_turns_up(hand, then, play, public):
    state = game(hand, "9 9", dealer="9 8", then=then, play=play, face_down=True)
    seen = view(state).seats[0].hands[0]
    assert shown(seen.cards) == public
    assert (seen.total is None) == ("?" in public)


def test_a_player_sees_their_own_card_and_nobody_elses():
    seen = view(game("T 2", "9 9", dealer="9 8", face_down=True), viewer=1)
    assert [shown(seat.hands[0].cards) for seat in seen.seats] == ["T ?", "9 9"]


def test_a_face_down_natural_is_hidden_during_insurance():
    natural, other = (game(hand, dealer="A 8", face_down=True) for hand in ("T A", "T 2"))
    assert view(natural) == view(other)
