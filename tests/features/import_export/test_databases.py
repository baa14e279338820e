"""Other bots' SQLite files, as attachments and by their paths."""

import sqlite3
from contextlib import closing

import pytest

from bot.features.import_export.readers import read_balances
from tests.support.imports import notes, refused, sqlite

A, B, GUILD, OTHER = 123456789012345678, 987654321098765432, 555555555555555555, 666666666666666667
ECONOMY = f"CREATE TABLE economy (user_id, wallet, bank); INSERT INTO economy VALUES ({A}, 1, 9);"


def found(file, **choice):
    parsed = read_balances(file, GUILD, choice=choice)
    return {user: entry.cents for user, entry in parsed.entries.items()}


@pytest.mark.parametrize(
    "script",
    [
        ECONOMY + f"CREATE TABLE warnings (user_id, count); INSERT INTO warnings VALUES ({B}, 2)",
        ECONOMY + "CREATE TABLE bets (user_id, amount); CREATE VIEW top AS SELECT * FROM economy",
        f"""CREATE TABLE "a ""b" (id INTEGER PRIMARY KEY, guild, member TEXT, coins REAL);
            INSERT INTO "a ""b" VALUES (1, {OTHER}, '{A}', 70000), (2, {GUILD}, '{A}', 10)""",
        f"""CREATE TABLE json (ID, json); INSERT INTO json VALUES ('money_{GUILD}_{A}', '1'),
            ('bank_{GUILD}_{A}', '9'), ('money_{OTHER}_{B}', '70000')""",
    ],
)
def test_the_table_with_ids_and_balances_is_read(script):
    assert found(sqlite(script)) == {A: 1_000}


def test_several_tables_that_fit_are_named_and_one_is_chosen():
    content = sqlite(
        ECONOMY + f"CREATE TABLE bets (user, amount); INSERT INTO bets VALUES ({B}, 2)"
    )
    with refused("Several tables") as raised:
        found(content)
    assert [each.name for each in raised.value.menus["table"]] == ["economy", "bets"]
    assert found(content, table=["bets"]) == {B: 200}


def test_ids_in_a_column_of_floats_are_refused():
    with refused("Row 1: .* has rounded it"):
        found(sqlite(ECONOMY.replace("user_id", "user_id REAL")))


def test_a_log_is_read_by_path_and_is_missed_aloud_in_an_attachment(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "their.db")) as theirs:
        theirs.executescript("PRAGMA journal_mode = WAL;" + ECONOMY)
        assert found(path) == {A: 1_000}
        with refused("ending in -wal"):
            found(path.read_bytes())
    assert found(path) == found(path.read_bytes()) == {A: 1_000}
    assert "ending in -wal" in notes(read_balances(path.read_bytes(), GUILD))[0]
    assert list(tmp_path.iterdir()) == [path]
