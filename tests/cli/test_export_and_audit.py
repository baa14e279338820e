import asyncio
import csv
import sqlite3
from contextlib import closing

import pytest

from bot.store.chips.wallets import Member
from bot.store.db.database import open_database
from bot.tables import betting
from tests.support.offline import registry_on

NAMES = ['Añe, "jo"', "=1+1", " @SUM(A1)", "a;-2", "'quoted", "x');DROP TABLE wallets;"]


@pytest.fixture
def books(tmp_path, rig):
    async def fill():
        async with open_database(tmp_path / "upcard.db", owner=True) as database:
            registry = registry_on(database)
            rig("A K", dealer="9 9")
            for user_id, name in enumerate(NAMES, 1):
                table = await registry.join(9, 100, Member(user_id, name), "5")
                if user_id == 1:
                    await table.do(Member(1, name), betting.ready, table.view().round_id, 1)
            await registry.join(8, 200, Member(99, "Elsewhere"), "5")

    asyncio.run(fill())
    return tmp_path / "upcard.db"


def test_export_counts_the_table_and_no_name_is_a_formula(upcard, books):
    rows = list(csv.reader(upcard("export", "--guild", "9").stdout.splitlines()))
    assert rows == [
        ["user_id", "name", "balance"],
        ["1", 'Añe, "jo"', "1007.5"],
        ["2", "'=1+1", "1000"],
        ["3", "' @SUM(A1)", "1000"],
        ["4", "a;'-2", "1000"],
        ["5", "''quoted", "1000"],
        ["6", "x');DROP TABLE wallets;", "1000"],
    ]


def test_an_unknown_server_is_named(upcard, books):
    result = upcard("export", "--guild", "7", "--rounds")
    assert (result.stdout, result.stderr) == ("", "The database holds no rounds for server 7.\n")


def test_sound_books_pass(upcard, books):
    assert upcard("audit").exit_code == 0


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (
            "PRAGMA ignore_check_constraints=1; UPDATE ledger SET house = house + 1 WHERE house",
            "sums to 0.01",
        ),
        ("UPDATE ledger SET gifts = house, house = 0", "gifts given and received"),
        ("UPDATE wallets SET free = free + 100 WHERE user_id = 2", "wallet holds 996"),
        ("UPDATE wallets SET balance = 0 WHERE user_id = 2", "balance is 0"),
        ("DELETE FROM wallets WHERE user_id = 1", "wallet holds 0"),
        ("UPDATE stakes SET amount = 1 WHERE user_id = 2", "stakes hold 0.01"),
        ("DELETE FROM tables WHERE channel_id = 200", "stake of 5 is held in channel 200"),
        ("UPDATE tables SET snapshot = '{}'", "cannot be read"),
    ],
)
def test_damaged_books_fail(upcard, books, damage, finding):
    with closing(sqlite3.connect(books)) as connection:
        connection.executescript(damage)
    result = upcard("audit")
    assert result.exit_code == 1
    assert finding in result.stdout


def test_a_missing_database_is_not_created(upcard, tmp_path):
    result = upcard("audit")
    assert result.exit_code == 1
    assert "no such file" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_the_database_may_be_a_url(upcard, books):
    assert upcard("audit", env={"UPCARD_DATABASE": f"sqlite:///{books}"}).exit_code == 0
    refused = upcard("audit", env={"UPCARD_DATABASE": "mysql://me:hunter2@127.0.0.1/x"})
    assert "UPCARD_DATABASE must be" in refused.stderr
    assert "hunter2" not in refused.stderr


def test_export_needs_a_server_named_only_among_several(upcard, books):
    refused = upcard("export")
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "Choose a server with --guild. The database holds 8, 9." in refused.stderr
    with closing(sqlite3.connect(books)) as connection:
        connection.executescript("DELETE FROM wallets WHERE guild_id = 8")
        for options in ([], ["--rounds"]):
            named = upcard("export", "--guild", "9", *options).stdout
            assert upcard("export", *options).stdout == named != ""
        connection.executescript("DELETE FROM wallets")
    assert "nothing to export" in upcard("export").stderr
