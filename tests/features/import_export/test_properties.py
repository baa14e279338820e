import csv
import io
import json
import sqlite3
from contextlib import closing

from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from bot.features.import_export.readers import read_balances
from bot.features.import_export.readers.faults import BadImport
from bot.features.import_export.screens import faults

# Odd, so that none looks rounded.
user_ids = st.integers(0, 2**62 - 1).map(lambda n: 2 * n + 1)
books = st.dictionaries(user_ids, st.integers(-(10**14), 10**14), min_size=1, max_size=5)
encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])


def cents_in(parsed):
    return {user: entry.cents for user, entry in parsed.entries.items()}


def written(cents, group="", point="."):
    whole = f"{abs(cents) // 100:,}".replace(",", group)
    return f"{'-' if cents < 0 else ''}{whole}{point}{abs(cents) % 100:02}"


@given(
    books,
    encodings,
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([("", "."), ("", ","), (",", "."), (".", ","), ("\u00a0", ","), ("'", ".")]),
    st.sampled_from(["{}", "<@{}>", "<@!{}>", "'{}"]),
    st.permutations(range(3)),
)
def test_a_sheet_reads_back(book, encoding, delimiter, line_end, marks, mention, order):
    rows = [("User ID", "Name", "BALANCE")]
    rows += [(mention.format(u), 'Zoë, "Z"', written(c, *marks)) for u, c in book.items()]
    out = io.StringIO()
    writer = csv.writer(out, delimiter=delimiter, lineterminator=line_end)
    writer.writerows([row[column] for column in order] for row in rows)
    assert cents_in(read_balances(out.getvalue().encode(encoding), 9)) == book


@given(
    books,
    encodings,
    st.sampled_from([None, 2]),
    st.sampled_from(["%s", "// saved\r\n%s\r\n", "```json\n%s\n```\n"]),
)
def test_each_bots_json_reads_back(book, encoding, indent, around):
    users = [{"user_id": str(user), "total": written(cents)} for user, cents in book.items()]
    accounts = {user: {"balance": cents / 100} for user, cents in book.items()}
    for data in (users, {"users": users}, {"384734293238749": {"MEMBER": {"9": accounts}}}):
        content = (around % json.dumps(data, indent=indent)).encode(encoding)
        assert cents_in(read_balances(content, 9)) == book


def nadeko(cash, bank):
    with closing(sqlite3.connect(":memory:")) as theirs:
        theirs.execute("CREATE TABLE DiscordUser (UserId, CurrencyAmount)")
        theirs.execute("CREATE TABLE BankUsers (UserId, Balance)")
        theirs.executemany("INSERT INTO DiscordUser VALUES (?, ?)", cash)
        theirs.executemany("INSERT INTO BankUsers VALUES (?, ?)", bank)
        theirs.commit()
        return cents_in(read_balances(theirs.serialize(), 9))


holdings = st.dictionaries(st.just(1) | user_ids, st.integers(0, 10**12), min_size=1, max_size=4)


@settings(max_examples=50)
@given(holdings, holdings)
def test_nadeko_adds_cash_and_bank_and_leaves_out_zeros(cash, bank):
    expected = {user: 100 * (cash.get(user, 0) + bank.get(user, 0)) for user in cash | bank}
    expected = {user: cents for user, cents in expected.items() if cents}
    assume(expected)
    assert nadeko(cash.items(), bank.items()) == expected


cells = st.none() | st.integers(-1, 3) | st.floats() | st.text("1.e") | st.binary(max_size=2)
tables = st.lists(st.tuples(cells, cells), max_size=2)


@given(tables, tables)
@example([(float("inf"), 1)], [])
@example([(1, float("inf"))], [(1, float("-inf"))])
def test_any_nadeko_file_is_read_or_refused(cash, bank):
    try:
        found = nadeko(cash, bank)
    except BadImport as error:
        assert faults.cause(error).endswith(".")  # noqa: PT017
    else:
        assert all(0 < user < 2**63 and type(cents) is int for user, cents in found.items())
