"""Files that are too large, too wide or of the wrong shape, and the process that reads them."""

import json
import sys

import pytest

from bot.features.import_export.readers import read_balances, worker
from bot.features.import_export.readers.faults import on_line
from bot.features.import_export.readers.limits import ATTACHMENT, FILE
from bot.features.import_export.readers.scales import UNSCALED
from tests.support.imports import ods, refused, sqlite, xlsx

TOO_LONG = "a row can have up to 20,000 characters"
HOSTILE = {
    "brackets": (b"(" * 99_000, "Line 1: " + TOO_LONG),
    "brackets on many lines": ((b"(" * 19_000 + b"\n") * 50, "no balances"),
    "empty headings": (b"id,balance" + b"," * 90_000 + b"\n1,5", "Line 1: " + TOO_LONG),
    "many headings": (b"id,balance" + b",x" * 255 + b"\n1,5", "Line 1: .* and 256 columns"),
    "one row on many lines": (b"id,balance\n" + b'"\n",' * 9_000, "Line 2: a quote is left open"),
    "a long balance": (b"id,balance\n1," + b"9" * 600, "is not a balance"),
    "lists": (b"[" + b"[]," * 1_000 + b"[]]", "no balances"),
    "many values": (b'{"a":[' + b"[]," * 500_000 + b"[]]}", "up to 1,000,000 JSON values"),
    "nesting": (b'{"a":' * 100_000, "nests too deep"),
    "many keys": (
        json.dumps([{"id": n, "total": 1, f"k{n}": 1} for n in range(1, 300)]).encode(),
        "and 256 columns",
    ),
    "a wide sheet": (xlsx(wide=[["id", "balance", *"x" * 255], ["1", 5]]), "Row 1: .*256 columns"),
    "a long sheet": (
        xlsx(long='<row><c><v>1</v></c></row><row r="1000001"><c r="A1000001"><v>1</v></c></row>'),
        "up to 500,000 balances",
    ),
    "many bytes": (b"x" * (ATTACHMENT.bytes + 1), "16 MiB. .*`upcard import`"),
}


def read_apart(content, limits=ATTACHMENT):
    return worker.read_apart(content, 9, limits, UNSCALED, {})


@pytest.mark.parametrize("name", HOSTILE)
def test_a_file_past_a_limit_is_refused_by_that_limit(name):
    content, cause = HOSTILE[name]
    with refused(cause):
        read_balances(content, 9, ATTACHMENT)


def test_a_workbook_is_measured_before_it_is_unpacked():
    with refused("up to 500,000 balances and 1 MiB"):
        read_balances(xlsx(bomb=" " * 11 * 2**20), 9, ATTACHMENT._replace(mebibytes=1))


def test_a_database_is_held_to_the_limit_on_balances():
    content = sqlite("CREATE TABLE t (id, coins); INSERT INTO t VALUES (1, 5), (2, 5), (3, 5)")
    with refused("up to 2 balances"):
        read_balances(content, 9, ATTACHMENT._replace(balances=2))


def test_a_sheet_that_excel_padded_to_its_last_column_is_read():
    padding = "," * 16_382
    parsed = read_balances(f"id,balance{padding}\n1,5{padding}\n".encode(), 9)
    assert [(user, entry.cents) for user, entry in parsed.entries.items()] == [(1, 500)]


async def test_the_reader_is_found_from_a_folder_that_has_another_bot(tmp_path, monkeypatch):
    (tmp_path / "bot.py").write_text("raise SystemExit(3)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [folder for folder in sys.path if folder])
    parsed = await read_apart("id,name,balance\n1,Zoë,5".encode())
    assert list(parsed.entries.items()) == [(1, (500, "Zoë", on_line(2)))]


async def test_a_choice_reaches_the_readers_process_and_a_refusal_brings_its_menus_back(tmp_path):
    (path := tmp_path / "their.db").write_bytes(
        sqlite("CREATE TABLE t (id, gems, xp); INSERT INTO t VALUES (1, 5, 7)")
    )
    with refused("Choose the column with the balance") as raised:
        await read_apart(path)
    assert [each.name for each in raised.value.menus["balance"]] == ["gems", "xp"]
    parsed = await worker.read_apart(path, 9, FILE, UNSCALED, {"balance": ["xp"]})
    assert parsed.entries.at(0).cents == 700


async def test_a_reader_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(worker, "SECONDS", 0)
    with refused("took over 0 seconds"):
        await read_apart(b"id,balance\n1,5")


GREEDY = {
    "json": lambda: b'{"a":[' + b"1.5," * 900_000 + b"1]}",
    "far corners": lambda: xlsx(
        s='<row><c><v>1</v></c></row><row r="999999"><c r="CU999999"><v>1</v></c></row>'
    ),
    "a repeated cell": lambda: ods(
        s='<table:table-row table:number-rows-repeated="900000"><table:table-cell '
        'table:number-columns-repeated="99" office:value-type="float" office:value="1"/>'
        "</table:table-row>"
    ),
    "a computed column": lambda: sqlite(
        "CREATE TABLE t (id, coins); INSERT INTO t VALUES (1, 90000000);"
        "ALTER TABLE t ADD COLUMN x AS (zeroblob(coins))"
    ),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces it")
@pytest.mark.parametrize("name", GREEDY)
async def test_a_reader_that_takes_too_much_memory_is_stopped(name):
    with refused("takes over 50 MB"):
        await read_apart(GREEDY[name](), ATTACHMENT._replace(memory=50))
