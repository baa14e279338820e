import json
import random
from unittest.mock import patch

import pytest

from blackjack import Rules
from tests.support.bare_table import BareTable
from tests.support.random_records import as_export, shoe_of


@pytest.fixture
def records():
    """Five rounds of one shoe."""
    with patch("secrets.token_bytes", random.Random(1).randbytes):
        bare = BareTable(Rules.parse({"preset": "vegas"}))
        for _ in range(5):
            bare.deal({1: 5, 2: 10})
            bare.stand_out()
    return [json.loads(record) for record in bare.records]


@pytest.fixture
def verify(upcard):
    return lambda records: upcard("verify", "-", input="\n".join(map(json.dumps, records)))


def test_sound_rounds_pass_in_any_order_with_no_database(verify, records, tmp_path):
    for order in (records, records[::-1]):
        result = verify(order)
        assert (result.exit_code, result.stdout) == (0, "Rounds checked: 5. Failed: 0. Void: 0.\n")
    assert list(tmp_path.iterdir()) == []


def test_one_round_from_the_middle_of_a_shoe_passes_with_a_note(verify, records):
    result = verify(records[2:3])
    assert result.exit_code == 0
    assert "earlier rounds are not here" in result.stdout


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"proof.secret": "00" * 32}, "not the commitment"),
        ({"proof.secret": "zz"}, "not hexadecimal"),
        ({"proof.commitment": "0" * 64}, "not the commitment"),
        ({"proof.seeds": ["1:", "3:"]}, "but the shuffle gives"),
        ({"proof.seeds": ["1:"]}, "one seed for each seat"),
        ({"proof.seeds": [1, "\ud800"]}, "must be text"),
        ({"proof.version": 2}, "version 2"),
        ({"proof.dealt": ""}, "number 3 of its shoe, with 0 cards"),
        ({"rules.penetration": 0}, "call for a new one"),
        ({"rules.decks": 8}, "but the shuffle gives"),
        ({"cards": "AS AS AS AS AS AS"}, "card 1 is recorded as AS"),
        ({"actions": ["surrender"] * 9}, "action"),
        ({"net": [999, 0]}, "seat 1's net is recorded as 999"),
        ({"number": 0}, "number 0 of its shoe"),
        ({"round": "0" * 16}, "not the start"),
        ({"rules.max_hands": 3}, "its rules are not those"),
        ({"void": True}, "played to its end"),
        ({"proof": None}, "proof must be an object"),
    ],
)
def test_each_forgery_is_named(verify, records, change, named):
    ((path, value),) = change.items()
    *inside, key = path.split(".")
    (records[2][inside[0]] if inside else records[2])[key] = value
    result = verify(records)
    assert result.exit_code == 1
    assert any(line.startswith("Line 3: ") and named in line for line in result.stdout.splitlines())


def test_a_round_dealt_fairly_from_a_doctored_shoe_is_caught(verify, records):
    other = BareTable(Rules.parse({"preset": "vegas"}))
    for _ in range(2):
        other.deal({1: 5})
        other.stand_out()
    planted = json.loads(other.records[1]) | {"shoe": records[0]["shoe"]}
    assert "Line 2: its dealt cards are not those" in verify([records[0], planted]).stdout


def test_a_missing_round_a_reused_secret_and_an_empty_file_fail(verify, records):
    for given, named in (
        ([records[0], records[2]], "follows number 1"),
        ([records[0], records[0]], "already used on line 1"),
        ([[]], "JSON object"),
        ([], "no records"),
    ):
        result = verify(given)
        assert result.exit_code == 1
        assert named in result.stdout


def test_one_forgery_fails_one_round_and_not_the_next_of_its_shoe(verify, records):
    records[2]["net"][0] += 1
    assert "Failed: 1." in verify(records).stdout


def test_a_round_passed_off_as_void_is_caught_by_its_cards(verify, records):
    record = next(r for r in records if len(r["cards"].split()) > 6)
    result = verify([record | {"void": True, "actions": [], "net": [0, 0]}])
    assert "but its moves draw only 6" in result.stdout


def test_an_export_may_skip_rounds_of_a_shoe_but_not_change_it(upcard, records):
    result = upcard("verify", "-", input=as_export(records[::2]))
    assert (result.exit_code, result.stdout.splitlines()) == (
        0,
        [
            "For 2 rounds, their shoe's earlier rounds are not here to check.",
            "Rounds checked: 3. Failed: 0. Void: 0.",
        ],
    )
    planted = shoe_of(random.Random(2), records[0]["rules"])[2] | {"shoe": records[0]["shoe"]}
    planted_in = upcard("verify", "-", input=as_export([records[0], planted])).stdout
    assert f"Record 2 (round {planted['round']}): its dealt cards do not follow" in planted_in


def test_a_shoe_played_together_passes_and_a_move_given_to_another_seat_does_not(verify):
    shoe = shoe_of(random.Random(5), {"preset": "vegas"}, together=True)
    assert verify(shoe).stdout == f"Rounds checked: {len(shoe)}. Failed: 0. Void: 0.\n"
    record = next(r for r in shoe if len(set(r["seats"])) > 1)
    result = verify([record | {"seats": [0] * len(record["seats"])}])
    assert result.exit_code == 1
    assert "is illegal: seat 1 cannot" in result.stdout
