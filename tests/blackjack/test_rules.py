import pytest

from blackjack import BlackjackError, Rules

SWITCHES = {
    "decks": (6, 6, 6, 1),
    "dealer_hits_soft_17": (False, False, False, True),
    "blackjack_pays": ("3:2", "3:2", "3:2", "6:5"),
    "late_surrender": (True, False, True, False),
    "surrender_after_split": (True, False, False, False),
    "double_after_split": (True, True, True, False),
    "max_hands": (2, 2, 4, 2),
    "max_hands_aces": (2, 2, 2, 2),
    "split_aces": ("free", "one_card", "one_card", "one_card"),
    "ties_lose": (False, False, False, False),
    "face_down": (False, True, False, False),
    "penetration": (0, 0, 0.75, 0),
}


@pytest.mark.parametrize(
    ("column", "preset"), list(enumerate(["classic", "casino", "vegas", "single-deck"]))
)
def test_presets(column, preset):
    expected = {switch: row[column] for switch, row in SWITCHES.items()}
    assert Rules.parse({"preset": preset}).switches() == expected


def test_a_switch_takes_its_dependants_with_it():
    assert not Rules.parse({"late_surrender": False}).surrender_after_split
    assert Rules.parse({"max_hands": 1}).max_hands_aces == 1


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("decks", 0),
        ("decks", 9),
        ("decks", True),
        ("decks", "6"),
        ("max_hands", 5),
        ("max_hands_aces", 0),
        ("blackjack_pays", "2:1"),
        ("split_aces", []),
        ("ties_lose", 1),
        ("penetration", 0.81),
        ("penetration", float("nan")),
        ("preset", "reno"),
        ("preset", []),
        ("charlie", True),
    ],
)
def test_a_bad_switch_is_named(name, value):
    with pytest.raises(BlackjackError, match=name):
        Rules.parse({name: value})


@pytest.mark.parametrize("written", ["SINGLE-DECK", "single_deck", " Single Deck", "singledeck"])
def test_a_preset_as_people_type_it(written):
    assert Rules.parse({"preset": written}) == Rules.parse({"preset": "single-deck"})


def test_two_spellings_of_one_switch_are_refused():
    with pytest.raises(BlackjackError, match="decks is given twice"):
        Rules.parse({"decks": 1, "Decks": 2})
