import json
import sqlite3
from contextlib import closing

import pytest

from bot.features.import_export.store import imports
from tests.support.imports import sqlite

pytestmark = pytest.mark.usefixtures("quick_opening", "quick_reading")
HEADER = "user_id,name,balance\n"


def bring_in(upcard, tmp_path, text, *options, **run):
    (tmp_path / "in.csv").write_text(text)
    return upcard("import", "in.csv", "--guild", "9", *options, **run)


def export(upcard):
    assert upcard("audit").exit_code == 0
    return upcard("export", "--guild", "9").stdout


def test_our_export_reads_back_exactly_and_the_import_can_be_undone(upcard, tmp_path):
    ours = HEADER + '1,\'=1+1,1007.5\n2,"Añe, ""jo""",20\n3,\'\'a;\'-2,0\n'
    bring_in(upcard, tmp_path, ours, "--yes")
    assert export(upcard) == ours
    bring_in(upcard, tmp_path, "id,balance\n2,5000\n4,1\n", input="y\n")
    assert '2,"Añe, ""jo""",5000\n' in export(upcard)
    assert upcard("import", "--undo", "--guild", "9", "--yes").exit_code == 0
    assert export(upcard) == ours
    assert "no import to undo" in upcard("import", "--undo", "--guild", "9", "--yes").stderr


def test_the_preview_lists_what_is_clamped_and_changes_nothing(upcard, tmp_path):
    text = '[{"user_id": "1", "total": -5}, {"user_id": "2", "total": "Infinity"}]'
    declined = bring_in(upcard, tmp_path, text, input="")
    assert "Entry 1: 1 is below zero, and becomes 0." in declined.stdout
    assert "Entry 2: 2 is over the cap, and becomes 1,000,000,000,000." in declined.stdout
    assert declined.exit_code == 1
    assert export(upcard) == HEADER


def test_the_preview_warns_of_a_file_that_is_one_page_of_several(upcard, tmp_path):
    def preview(pages):
        text = json.dumps({"users": [{"user_id": "1", "total": 5}], "total_pages": pages})
        return bring_in(upcard, tmp_path, text, input="").stdout

    assert "This file is one page of 3. Import the others too." in preview(3)
    assert "one page of" not in preview(1)


def test_a_failure_halfway_says_so_and_the_next_run_finishes_the_import(
    upcard, tmp_path, monkeypatch
):
    work, batches = imports._apply, []

    def fail_second(connection, *rest):
        batches.append(rest)
        if len(batches) == 2:
            connection.exec_driver_sql("SELECT * FROM a_disk_that_is_full")
        work(connection, *rest)

    monkeypatch.setattr(imports, "_apply", fail_second)
    text = "id,balance\n" + "".join(f"{user},5\n" for user in range(1, 701))
    failed = bring_in(upcard, tmp_path, text, "--yes")
    assert (failed.exit_code, "does the rest" in failed.stderr) == (1, True)
    assert upcard("audit").exit_code == 0
    assert "Nothing was imported" in bring_in(upcard, tmp_path, text).stderr
    assert export(upcard).count(",5\n") == 700


def test_nadeko_adds_the_bank_and_its_file_is_untouched(upcard, tmp_path):
    path = tmp_path / "Nadeko #1?.db"
    with closing(sqlite3.connect(path)) as theirs:
        theirs.executescript(
            "CREATE TABLE DiscordUser (UserId, CurrencyAmount);"
            "CREATE TABLE BankUsers (UserId, Balance);"
            "INSERT INTO DiscordUser VALUES (1, 10), (2, 7);"
            "INSERT INTO BankUsers VALUES (1, 90), (3, 1);"
        )
    before = path.read_bytes()
    upcard("import", str(path), "--guild", "9", "--yes")
    assert export(upcard) == HEADER + "1,1,100\n2,2,7\n3,3,1\n"
    assert path.read_bytes() == before


def test_nadekos_names_are_used_and_its_rows_of_zero_are_left_out(upcard, tmp_path):
    with closing(sqlite3.connect(tmp_path / "n.db")) as theirs:
        theirs.executescript(
            "CREATE TABLE DiscordUser (UserId, Username, CurrencyAmount);"
            "INSERT INTO DiscordUser VALUES (1, 'Ann', 10), (2, 'Bob', 0), (3, 'Unknown', 4);"
        )
    said = upcard("import", "n.db", "--guild", "9", "--yes").stdout
    assert "left out, because they have no balance: 1." in said
    assert export(upcard) == HEADER + "1,Ann,10\n3,3,4\n"


def test_one_balance_is_singular_and_a_second_import_warns(upcard, tmp_path):
    first = bring_in(upcard, tmp_path, "id,cash,bank\n1,250,9000", input="y\n").stdout
    second = bring_in(upcard, tmp_path, "id,balance\n2,5", "--yes").stdout
    undone = upcard("import", "--undo", "--guild", "9", input="y\n").stdout
    assert "Imported 1 balance." in first
    assert "The import of 1 balance is undone." in undone
    assert "1 balances" not in first + second + undone
    assert ("permanent" in first, "permanent" in second) == (False, True)
    assert export(upcard) == HEADER + "1,1,9250\n"


def test_the_suggested_scale_can_be_given_and_the_import_undone(upcard, tmp_path):
    text = "id,balance\n1,2345678901\n2,40000000000000000\n"
    assert "again with --scale 1/1,000,000 " in bring_in(upcard, tmp_path, text, input="").stdout
    assert "thousands or a decimal" in bring_in(upcard, tmp_path, text, "--scale", "1.000").stderr
    bring_in(upcard, tmp_path, text, "--scale", "1/1,000,000", "--yes")
    assert export(upcard) == HEADER + "2,2,40000000000\n1,1,2345.68\n"
    assert upcard("import", "--undo", "--guild", "9", "--scale", "2").exit_code == 2
    upcard("import", "--undo", "--guild", "9", "--yes")
    assert export(upcard) == HEADER


def test_flags_choose_the_table_and_its_columns(upcard, tmp_path):
    script = """CREATE TABLE old (id, gems); INSERT INTO old VALUES (1, 5);
        CREATE TABLE new (id, gems, vault, xp); INSERT INTO new VALUES (1, 100, 900, 3)"""
    (tmp_path / "their.db").write_bytes(sqlite(script))

    def run(*flags):
        return upcard("import", "their.db", "--guild", "9", "--yes", *flags)

    assert "--table a name or a number:\n  1. old  (id, gems)\n  2. new" in run().stderr
    assert "--balance a name or a number:\n  2. gems  (100)" in run("--table", "new").stderr
    run("--table", "new", "--id", "1", "--balance", "gems", "--balance", "3")
    assert export(upcard) == HEADER + "1,1,1000\n"
