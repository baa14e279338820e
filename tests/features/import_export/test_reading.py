import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.import_export.readers import read_balances
from bot.features.import_export.readers.faults import BadImport
from bot.features.import_export.readers.limits import FILE
from bot.features.import_export.screens import faults
from tests.support.imports import notes, refused

A, B = 123456789012345678, 987654321098765432
RED = "384734293238749"


def read(content):
    content = content if isinstance(content, bytes) else content.encode()
    return {user: entry.cents for user, entry in read_balances(content, 9).entries.items()}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        f"user_id,name,balance\n{A},Zoë,1234.5\n{B},b,20\n",
        f"Balance,User ID\r\n1234.50,{A}\r\n20,{B}",
        f'Our casino\n\nID,Chips\n\n{A},"1,234.5"\n,\n{B},20\nTotal,1254.5\n',
        f"sep=;\nid;balance\n{A};1.234,5\n{B};20\n",
        f"id\tbalance (chips)\n<@{A}>\t1\u00a0234,50\n<@!{B}>\t20,00\n",
        f"rank|discord id|cash|bank|total\r1|'{A}|1|2|$1'234.50\r2|=\"{B}\"|1|2|2.0E+01\r",
        f"[Casino] balances\nid,balance\n{A}.0,1234.5\n{B}.00,20",
        f'//\n```json\n[{{"user_id":{A}.0,"total":1234.5}},\n{{"user_id":{B},"total":20}}]\n```',
        json.dumps(
            [{"user_id": str(A), "cash": 1, "total": 1234.5}, {"user_id": B, "total": "20"}]
        ),
        json.dumps(
            {"users": [{"user_id": A, "total": 1234.5}, {"user_id": B, "total": 20}]}, indent=2
        ),
        json.dumps(
            {
                RED: {
                    "MEMBER": {
                        "8": {"1": {}},
                        "9": {A: {"balance": 1234.499999}, B: {"balance": 20}},
                    }
                }
            }
        ),
        json.dumps(
            {
                RED: {
                    "GLOBAL": {"is_global": True},
                    "USER": {A: {"balance": 1234.5}, B: {"balance": 20}},
                }
            }
        ),
    ],
)
def test_every_spelling_gives_the_same_balances(text, encoding):
    assert read(text.encode(encoding)) == {A: 123_450, B: 2_000}


@pytest.mark.parametrize(
    ("text", "cents"),
    [
        ('id,balance\n1,"1,500"', 150_000),
        ("id;balance\n1;1.500", 150_000),
        ("id,balance\n1,1.500\n2,2.5", 150),
        ("id,balance\n1,(5)", -500),
    ],
)
def test_a_column_settles_what_one_cell_cannot(text, cents):
    assert read(text)[1] == cents


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "id,balance\n1.15E+18,5",
            "Line 2: the id 1.15E.18 was stored as a number, which has rounded",
        ),
        ("id,balance\n123456789012345000,5\n987654321098765000,5", "Line 2: .* has rounded it"),
        (f"id,balance\n{A},5\n\n<@{A}>,6", "Line 4: the id .* is repeated .Line 2"),
        ("id,balance\n1,1.500", "Line 2: '1.500' could be thousands or a decimal"),
        ("id;balance\n1;1,5\n2;1.5", "Line 3: .* another decimal mark"),
        ("id,balance\n1,1,500", "Line 2: there are more cells"),
        ("id,balance\n1,", "no balances"),
        ("id,balance\n1,nan", "not a balance"),
        ("id,balance\nAnn,5", "needs a member's Discord id"),
        (f"id,balance\n{A},5\n{B}x,6", "Line 3: .* is not a Discord id"),
        ("name,balance\nAnn,5", "needs a member's Discord id"),
        ("id,balance\n", "no balances"),
        ('[{"user_id": 1.15e18, "total": 1}]', "Entry 1: .* has rounded it"),
        ('[{"user_id": "1"}]', "no balances"),
        ('{"a": 1', "not JSON"),
        ('# one\n/* two */\n{"a": }', "Line 3: this is not JSON"),
        (f'id,balance,name\n{A},5,"Ann\n{B},6,Bob\n', "Line 2: a quote is left open"),
        (f'id,balance,name\n{A},5,"Ann\n{B},6,Bob"\n7,7,C', "Line 2: a quote is left open"),
        (f'id,balance\n{A},5\n\n"Old ones\n{B},6', "Line 4: a quote is left open"),
        ("", "is empty"),
        ("\ufeff \r\n", "is empty"),
        (f"id,balance\n{float(A):.1f},5", "Line 2: the id .* has rounded it"),
        ("id,balance\n123456789012345000.0,5", "has rounded it"),
        (f"id,balance\n{A}.5,5", "is not a Discord id"),
        ('{"a": 1}', "no balances"),
        (json.dumps({RED: {"MEMBER": {"8": {}}}}), "other servers only"),
        ("PK\3\4", "workbook"),
        ("SQLite format 3\0", "cannot be opened"),
        pytest.param("id,balance" + "\n" * (2 * FILE.balances + 1), "up to 1,000,000", id="huge"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(text, cause):
    with refused(cause):
        read(text)


def test_a_name_may_run_over_two_lines():
    assert read(f'id,name,balance\n{A},"Ann\nLee",5\n{B},b,6') == {A: 500, B: 600}


def test_row_numbers_are_not_taken_for_ids_or_else_get_a_warning():
    assert read(f"id,user,balance\n1,{A},5\n2,{B},6") == {A: 500, B: 600}
    assert notes(read_balances(b"id,user,balance\n1,Ann,5\n2,Bob,6", 9)) == [
        "Ids too short to be Discord's: 2. Is that the right column?"
    ]
    assert notes(read_balances(f"id,balance\n{A},5".encode(), 9)) == []


@pytest.mark.parametrize(
    "text",
    [
        f"{A},1234.5\n{B},20",
        f"1.234,50;<@{A}>\r\n20;<@{B}>",
        f"Our casino\n\n{A}\tAnn\t1234.5\n{B}\tuser\t20",
        json.dumps([[str(A), 1234.5], [str(B), 20]]),
    ],
)
def test_an_id_and_one_number_need_no_header(text):
    assert read(text) == {A: 123_450, B: 2_000}


def test_a_first_account_that_cannot_be_read_is_not_taken_for_a_header():
    with refused("Line 1: 'about 5' is not a balance"):
        read(f"{A},about 5\n{B},20")


values = st.recursive(
    st.none() | st.floats() | st.integers() | st.text("01.,e-Inf"),
    lambda inner: (
        st.lists(inner)
        | st.dictionaries(
            st.sampled_from(["users", "user_id", "total", RED, "MEMBER", "9", "balance"]), inner
        )
    ),
    max_leaves=8,
)


@given(
    st.binary()
    | st.text('019.,;"e-()\n\0 <@>').map("id,balance\n".__add__)
    | st.builds("id,balance\n{},{}".format, st.integers(-1, 2**64), st.text("019.-", min_size=1))
    | values.map(json.dumps)
)
def test_any_file_is_read_or_refused(content):
    try:
        found = read(content)
    except BadImport as error:
        found = {}
        assert faults.cause(error).endswith((".", "?"))  # noqa: PT017
    assert all(0 < user < 2**63 and type(cents) is int for user, cents in found.items())
