"""What is read as what, and what the preview is told about the rest."""

import json

import pytest

from bot.features.import_export.readers import read_balances
from bot.features.import_export.screens import faults
from tests.support.imports import refused

A, B, GUILD = 123456789012345678, 987654321098765432, 555555555555555555


def examples(found):
    return [(faults.place(place), written) for place, written in found.examples]


def parse(content):
    content = content if isinstance(content, str) else json.dumps(content)
    return read_balances(content.encode(), GUILD)


def found(content):
    return {user: (e.cents / 100, e.name) for user, e in parse(content).entries.items()}


@pytest.mark.parametrize(
    ("content", "counted", "uncounted"),
    [
        (f"user_id,cash,bank\n{A},250,9000", ("cash", "bank"), []),
        (f"Bank;ID;Wallet;Level\n9.000;{A};250,00;4", ("Wallet", "Bank"), ["Level"]),
        (f"id,balance,bank,note\n{A},250,9000,hi 5", ("balance", "bank"), []),
        (f"id,cash,bank\n{A},9250,", ("cash", "bank"), []),
        (f"id,cash,bank\n{A},-750,10000", ("cash", "bank"), []),
        (f"id,bank,\n{A},9250,7", ("bank",), [3]),
        (f"id,points,cash,bank\n{A},1,250,9000", ("cash", "bank"), ["points"]),
        (f"rank,id,cash,bank,total\n1,{A},1,2,9250", ("total",), ["rank", "cash", "bank"]),
        (f"id,balance,total\n{A},250,9250", ("total",), ["balance"]),
        (f"id,cash,bank,balance\n{A},250,9000,9250", ("balance",), ["cash", "bank"]),
        (f"id,wallet,Net worth\n{A},250,9250", ("Net worth",), ["wallet"]),
        ({A: {"wallet": 250, "bank": 9000}}, ("wallet", "bank"), []),
        ({A: {"wallet": 250, "bank": "9,000", "xp": 3, "items": [1]}}, ("wallet", "bank"), ["xp"]),
        ({A: 9250}, ("balance",), []),
        ({"xp": {A: 3}, "coins": {A: 9250}}, ("coins",), []),
        ({B: {B: {"coins": 1}}, GUILD: {A: {"coins": 9250}}}, ("coins",), []),
        ({"0": {"userId": A, "coins": 9250}}, ("coins",), []),
        ({"userdata": [{"user_id": A, "cash": 250, "bank": 9000}]}, ("cash", "bank"), []),
        ({"data": {"members": [{"id": str(A), "money": 9250}]}}, ("money",), []),
        ([{"user_id": A, "cash": 250, "bank": 9000}], ("cash", "bank"), []),
        ([{"user_id": A, "cash": 1, "bank": 2, "total": 9250}], ("total",), ["cash", "bank"]),
        (
            {"gifts": [{"id": A, "amount": 1}], "balances": [{"id": A, "total": 9250}]},
            ("total",),
            ["gifts"],
        ),
    ],
)
def test_a_total_is_used_alone_and_otherwise_the_hand_is_added_to_the_bank(
    content, counted, uncounted
):
    assert found(content) == {A: (9_250, "")}
    assert (parse(content).reading.balance, parse(content).uncounted) == (counted, uncounted)


def test_a_row_with_no_total_has_its_parts_added_and_is_counted():
    text = f"id,cash,bank,total\n{A},250,9000,\n{B},1,1,5"
    assert found(text) == {A: (9_250, ""), B: (5, "")}
    assert list(map(faults.caveat, parse(text).warnings)) == [
        "Rows with no total, read as 'cash' plus 'bank': 1."
    ]


def test_names_are_found_in_a_list_of_their_own():
    content = {
        "balances": [
            {"user_id": str(A), "cash": 250, "bank": 9000, "total": 9250},
            {"user_id": B, "cash": 1, "bank": 1, "total": 2},
        ],
        "users": [{"id": A, "username": "Ann"}, {"id": 5, "username": "Nobody"}],
    }
    assert found(content) == {A: (9_250, "Ann"), B: (2, "")}
    assert parse(content).reading == ("user_id", ("total",), "username")


def test_an_id_in_place_of_a_name_is_no_name():
    assert found(f"id,name,balance\n{A},{A},1\n{B},<@{B}>,2") == {A: (1, ""), B: (2, "")}


def test_two_lists_that_could_each_be_the_balances_are_refused():
    with refused("Both 'cash' and 'bank' could be the balances"):
        parse({"cash": {A: 250}, "bank": {A: 9000}})


def test_every_row_that_is_left_out_is_named():
    sheet = parse(f"name,id,balance\nTotal,<@{A}>,5\n,,900\n,,\nBob,,7\nCat\nTotal,,912\n")
    assert [user for user, _ in sheet.entries.items()] == [A]
    assert examples(sheet.without_id) == [
        ("Line 3", "900"),
        ("Line 5", "Bob 7"),
        ("Line 6", "Cat"),
        ("Line 7", "Total 912"),
    ]
    listed = parse([{"id": A, "total": 5}, {"id": None, "total": 900}])
    assert examples(listed.without_id) == [("Entry 2", "900")]
    keyed = parse({A: {"coins": 5}, B: {"xp": 1}, "house": {"coins": 900}})
    assert examples(keyed.without_balance) == [(f"Account {B}", str(B))]
    assert examples(keyed.without_id) == [("Account 'house'", "house 900")]


def test_rounded_ids_among_whole_ones_are_named():
    parsed = parse(f"id,balance\n{A},5\n987654321098765000,6\n1234567890123450000,7")
    assert [place for place, _ in examples(parsed.rounded)] == ["Line 3", "Line 4"]


def test_ids_that_javascript_rounded_get_a_warning():
    whole = [A, B, A + 4321]
    assert not parse([{"id": user, "total": 1} for user in whole]).warnings
    as_printed = [123456789012345680, 987654321098765400, 223456789012345700]
    (warning,) = parse([{"id": user, "total": 1} for user in as_printed]).warnings
    assert "Every id looks rounded" in faults.caveat(warning)


def test_an_empty_half_of_a_balance_is_not_passed_over_in_silence():
    (warning,) = parse(f"id,cash,bank\n{A},,9000\n{B},1,1").warnings
    assert faults.caveat(warning) == "Rows with one of the two amounts empty, read as 0: 1."


def test_a_name_reads_the_same_however_it_was_saved():
    assert found(f"id,name,balance\n{A},Zoe\u0308\u00a0Lee,1") == {A: (1, "Zo\u00eb Lee")}
