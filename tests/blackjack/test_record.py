import pytest

from blackjack import BlackjackError, replay
from blackjack.record import net_chips, record_of
from tests.blackjack.games import game

RECORD = {
    "rules": {"preset": "classic", "decks": 2},
    "bets": [100, 5],
    "cards": "TS AH 9C 6D KH 7S 5C 8D",
    "actions": ["hit"],
}


def test_a_record_replays_and_spare_cards_are_ignored():
    assert net_chips(replay(RECORD | {"cards": RECORD["cards"] + " 2C 2C"})) == [100, 7.5]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"actions": []}, "missing: seat 1 has yet to play"),
        ({"actions": ["hit", "stand"]}, r"action 2 \(stand\) is surplus"),
        ({"actions": ["split"]}, "action 1 is illegal: seat 1 cannot split"),
        ({"actions": ["insure"]}, "not on offer"),
        ({"actions": ["fold"]}, "'fold' is not an action"),
        ({"actions": "hit"}, "actions must be a list"),
        ({"cards": "TS AH 9C 6D KH 7S 5C"}, "too few cards"),
        ({"cards": "TS 1H"}, "'1H' is not a card"),
        ({"cards": None}, "cards must be text"),
        ({"bets": []}, "1 to 7 bets"),
        ({"bets": [5] * 8}, "1 to 7 bets"),
        ({"bets": [5.5, 5]}, "whole number"),
        ({"bets": [0, 5]}, "whole number"),
        ({"bets": [True, 5]}, "whole number"),
        ({"bets": [10**400, 5]}, "whole number"),
        ({"rules": "classic"}, "rules must be an object"),
        ({"version": 3}, "version 3; this reads 1 and 2"),
        ({"version": 2}, "seats is missing"),
        ({"seats": "0"}, "seats must be a list"),
        ({"seats": []}, "seats lists 0 and actions 1"),
        ({"seats": [0, 0]}, "seats lists 2 and actions 1"),
        ({"seats": [2]}, "from 0 to 1, not 2"),
        ({"seats": [-1]}, "from 0 to 1, not -1"),
        ({"seats": [False]}, "from 0 to 1, not False"),
        ({"seats": [10**400]}, "from 0 to 1, not .{,40}$"),
        ({"seats": [1]}, "action 1 is illegal: seat 2 cannot hit: that seat has finished"),
    ],
)
def test_a_bad_record_names_its_fault(change, message):
    with pytest.raises(BlackjackError, match=message):
        replay(RECORD | change)


def test_a_void_record_stops_short_and_only_its_naturals_are_paid():
    assert net_chips(replay(RECORD | {"actions": [], "void": True})) == [0, 7.5]


def test_insurance_is_recorded_in_seat_order():
    state = game("T 9", "T 9", dealer="A K").play(1, "insure")
    assert record_of(state)["actions"] == []
    assert record_of(state.play(0, "decline"))["actions"] == ["decline", "insure"]
