"""What is read as what, and what the preview is told about the rest."""

import json

import pytest

from bot.features.import_export.readers import read_balances
from bot.features.import_export.readers.faults import Note
from bot.features.import_export.screens import faults
from tests.support.imports import chosen, notes, refused

A, B, GUILD = 123456789012345678, 987654321098765432, 555555555555555555
OTHER = 666666666666666667


def examples(parsed, kind):
    return [(faults.place(place), written) for place, written in parsed.examples[kind]]


def parse(content, **choice):
    content = content if isinstance(content, str) else json.dumps(content)
    return read_balances(content.encode(), GUILD, choice=choice)


def found(content, **choice):
    return {user: (e.cents / 100, e.name) for user, e in parse(content, **choice).entries.items()}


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
        ({"xp": {A: 3}, "coins": {A: 9250}}, ("coins",), ["xp"]),
        ({B: {B: {"coins": 1}}, GUILD: {A: {"coins": 9250}}}, ("coins",), []),
        ({"0": {"userId": A, "coins": 9250}}, ("coins",), []),
        ({"userdata": [{"user_id": A, "cash": 250, "bank": 9000}]}, ("cash", "bank"), []),
        ({"data": {"members": [{"id": str(A), "money": 9250}]}}, ("money",), []),
        ([{"user_id": A, "cash": 250, "bank": 9000}], ("cash", "bank"), []),
        ([{"user_id": A, "cash": 1, "bank": 2, "total": 9250}], ("total",), ["cash", "bank"]),
        (
            {"gifts": [{"id": A, "amount": 1}], "balances": [{"id": A, "total": 9250}]},
            ("total",),
            [],
        ),
        ({"log": [[B, 5]], "members": {A: {"coins": 9250}}}, ("coins",), []),
        ({"cash": {A: 250}, "bank": {A: 9000}}, ("cash", "bank"), []),
        (f"Discord ID,Cash,Bank Account\n{A},250,9000", ("Cash", "Bank Account"), []),
        (f"Discord ID,Cash Amount,Bank Amount\n{A},250,9000", ("Cash Amount", "Bank Amount"), []),
        (f"id,cash,bank,bank limit\n{A},250,9000,50000", ("cash", "bank"), ["bank limit"]),
    ],
)
def test_a_total_is_used_alone_and_otherwise_the_hand_is_added_to_the_bank(
    content, counted, uncounted
):
    assert found(content) == {A: (9_250, "")}
    assert set(chosen(parse(content), "balance")) == set(counted)
    assert chosen(parse(content), "balance", False) == uncounted


def test_a_row_with_no_total_has_its_parts_added():
    text = f"id,cash,bank,total\n{A},250,9000,\n{B},1,1,5"
    assert found(text) == {A: (9_250, ""), B: (5, "")}


def test_names_are_found_in_a_list_of_their_own():
    content = {
        "balances": [
            {"user_id": str(A), "cash": 250, "bank": 9000, "total": 9250},
            {"user_id": B, "cash": 1, "bank": 1, "total": 2},
        ],
        "users": [{"id": A, "username": "Ann"}, {"id": 5, "username": "Nobody"}],
    }
    assert found(content) == {A: (9_250, "Ann"), B: (2, "")}
    parsed = parse(content)
    assert [chosen(parsed, what) for what in parsed.menus] == [["balances"], ["user_id"], ["total"]]
    assert (parsed.format, parsed.name_heading) == ("JSON", "username")


def test_an_id_in_place_of_a_name_is_no_name():
    assert found(f"id,name,balance\n{A},{A},1\n{B},<@{B}>,2") == {A: (1, ""), B: (2, "")}


def test_two_lists_that_could_each_be_the_balances_need_a_choice():
    content = {"old": {A: {"coins": 250}}, "new": {A: {"coins": 9000}}}
    with refused("Several tables"):
        parse(content)
    assert found(content, table=["NEW"]) == found(content, table=["2"]) == {A: (9_000, "")}


def test_a_list_that_was_passed_over_is_offered():
    content = {"gifts": [{"id": A, "amount": 1}], "balances": [{"id": A, "total": 9250}]}
    offered = [(each.name, each.chosen) for each in parse(content).menus["table"]]
    assert offered == [("gifts", False), ("balances", True)]


@pytest.mark.parametrize(
    ("text", "cause", "choice"),
    [
        (f"Кто;Карман;Сейф;Опыт\n{A};250;9000;3", "balance", {"balance": ["карман", "Сейф"]}),
        (f"1,{A},9250", "balance", {"balance": ["3"]}),
        (f"id,balance,balance\n{A},5,9250", "balance", {"balance": ["3"]}),
        (f"id,Discord,coins\n1,{A},9250", "members' ids", {"id": ["discord"]}),
        (f"from,to,coins\n{B},{A},9250", "members' ids", {"id": ["to"]}),
    ],
)
def test_columns_in_doubt_are_chosen_and_never_guessed(text, cause, choice):
    with refused(f"(Choose the|Several) column.* {cause}"):
        parse(text)
    assert found(text, **choice) == {A: (9_250, "")}


def test_a_choice_overrules_the_headings_and_must_name_a_column():
    text = f"id,cash,bank,total\n{A},250,9000,9250"
    assert found(text, balance=["cash"]) == {A: (250, "")}
    with refused("'gems' does not name one"):
        parse(text, balance=["gems"])
    with refused("Choose the column with the balance"):
        parse(text, balance=["id"])


@pytest.mark.parametrize(
    "content",
    [
        f"guild_id,user_id,balance\n{OTHER},{B},70000\n{GUILD},{A},5\n{OTHER},{A},9",
        f"{OTHER},{B},70000\n{GUILD},{A},5",
        f"id,balance\n{GUILD}-{A},5\n{OTHER}-{B},70000",
        [{"guildID": GUILD, "userID": A, "money": 5}, {"guildID": OTHER, "userID": B, "money": 7}],
        {f"{GUILD}_{A}": 5, f"{OTHER}_{B}": 70_000},
        {f"{A}-{GUILD}": {"wallet": 1, "bank": 4}, f"{B}-{OTHER}": {"wallet": 70_000}},
        {f"money_{GUILD}_{A}": 1, f"bank_{GUILD}_{A}": 4, f"money_{OTHER}_{B}": 70_000},
        {A: {GUILD: {"coins": 5}, OTHER: {"coins": 70_000}}},
    ],
)
def test_only_this_servers_balances_are_read(content):
    assert found(content) == {A: (5, "")}


def test_other_servers_rows_are_counted_and_a_server_of_0_is_none():
    mixed = parse(f"server,id,balance\n{OTHER},{B},70000\n0,{A},5")
    assert list(mixed.entries.user_ids) == [A]
    assert notes(mixed) == ["Rows left out, because they are of other servers: 1."]
    with refused("other servers only"):
        parse(f"server,id,balance\n{OTHER},{B},70000")


def test_every_row_that_is_left_out_is_named():
    sheet = parse(f"name,id,balance\nTotal,<@{A}>,5\n,,900\n,,\nBob,,7\nCat\nTotal,,912\n")
    assert [user for user, _ in sheet.entries.items()] == [A]
    assert examples(sheet, Note.WITHOUT_ID) == [
        ("Line 3", "900"),
        ("Line 5", "Bob 7"),
        ("Line 6", "Cat"),
        ("Line 7", "Total 912"),
    ]
    listed = parse([{"id": A, "total": 5}, {"id": None, "total": 900}])
    assert examples(listed, Note.WITHOUT_ID) == [("Entry 2", "900")]
    blank = parse(f"id,balance\n{A},\nAnn,6\n{B},5")
    assert examples(blank, Note.WITHOUT_BALANCE) == [("Line 2", str(A))]
    assert examples(blank, Note.WITHOUT_ID) == [("Line 3", "Ann 6")]
    missing = parse([{"id": A}, {"id": B, "total": 5}])
    assert examples(missing, Note.WITHOUT_BALANCE) == [("Entry 1", str(A))]
    keyed = parse({A: {"coins": 5}, B: {"xp": 1}, "house": {"coins": 900}})
    assert examples(keyed, Note.WITHOUT_BALANCE) == [(f"Entry {B}", str(B))]
    assert examples(keyed, Note.WITHOUT_ID) == [("Entry house", "house 900")]


def test_rounded_ids_among_whole_ones_are_named():
    parsed = parse(f"id,balance\n{A},5\n987654321098765000,6\n1234567890123450000,7")
    assert [place for place, _ in examples(parsed, Note.ROUNDED)] == ["Line 3", "Line 4"]


def test_ids_that_javascript_rounded_are_refused():
    whole = [A, B, A + 4321]
    assert not parse([{"id": user, "total": 1} for user in whole]).notes
    as_printed = [123456789012345680, 987654321098765400, 223456789012345700]
    with refused("Entry 1: .* has rounded it"):
        parse([{"id": user, "total": 1} for user in as_printed])


def test_a_name_reads_the_same_however_it_was_saved():
    assert found(f"id,name,balance\n{A},Zoe\u0308\u00a0Lee,1") == {A: (1, "Zo\u00eb Lee")}
