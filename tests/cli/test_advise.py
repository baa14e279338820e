import json

import pytest

ASKED = {"rules": {"preset": "casino", "decks": 1}, "hand": "A A", "up": "2"}


def answer(upcard, **change):
    result = upcard("advise", "--json", "-", input=json.dumps(ASKED | change))
    assert result.exit_code == ("error" in result.stdout)
    return json.loads(result.stdout)


def test_legal_moves_at_full_precision(upcard):
    values = {
        "hit": 0.094776961,
        "stand": -0.274327339,
        "double": -0.019359549,
        "split": 0.565703802,
    }
    assert answer(upcard) == {"best": "split", "values": pytest.approx(values, abs=1e-9)}
    assert list(answer(upcard, hand="2 3 4")["values"]) == ["hit", "stand"]
    assert answer(upcard, hand="A K") == {"best": "stand", "values": {"stand": 1.5}}


def test_cards_may_be_written_in_any_way(upcard):
    plain = answer(upcard, hand="T 6", removed="5 T")
    assert answer(upcard, hand="10h, 6S", up=2, removed="5d K") == plain
    assert answer(upcard, hand="T 6", removed="") == answer(upcard, hand="T 6") != plain


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hand": "T T 2"}, "already bust"),
        ({"hand": "T"}, "at least two"),
        ({"hand": "T X"}, "'X' is not a card"),
        ({"up": "2 3"}, "one card"),
        ({"up": None}, "up is missing"),
        ({"removed": "A A A"}, "5 aces"),
        ({"removed": "K K K K K"}, "5 of K"),
        ({"hand": "AS AS"}, "2 of AS"),
        ({"remove": "5"}, "'remove' is not one of"),
        ({"rules": {"decks": 9}}, "decks"),
    ],
)
def test_an_impossible_position_is_named(upcard, change, cause):
    assert cause in answer(upcard, **change)["error"]


def test_advice_for_people(upcard):
    assert upcard("advise", "T 6", "--up", "T").stdout.startswith("Best: surrender.")
    said = upcard("advise", "T 6", "--up", "A", "--no-late-surrender").stdout
    assert said.startswith("Best: hit.")
    assert "insurance is worth -0.0388" in said
    assert "--up" in upcard("advise", "T 6").stderr


def test_edge(upcard):
    assert upcard("edge").stdout == "House edge: 0.1960%\n"
    assert "-0.1541% (the player" in upcard("edge", "--preset", "casino", "--decks", "1").stdout
    assert "decks must be" in upcard("edge", "--decks", "9").stderr
