"""Files that are too large, too wide or of the wrong shape, and the process that reads them."""

import asyncio
import json
import sys

import pytest

from bot.features.import_export.readers import read_balances, worker
from bot.features.import_export.readers.faults import on_line
from bot.features.import_export.readers.limits import ATTACHMENT
from bot.features.import_export.turns import AlreadyWaiting, Turns
from tests.support.imports import refused

TOO_LONG = "a row can have up to 20,000 characters"
HOSTILE = {
    "brackets": (b"(" * 99_000, "Line 1: " + TOO_LONG),
    "brackets on many lines": ((b"(" * 19_000 + b"\n") * 50, "No row names an id"),
    "empty headings": (b"id,balance" + b"," * 90_000 + b"\n1,5", "Line 1: " + TOO_LONG),
    "many headings": (b"id,balance" + b",x" * 255 + b"\n1,5", "up to 256 columns"),
    "one row on many lines": (b"id,balance\n" + b'"\n",' * 9_000, "Line 2: .* quote left open"),
    "a long balance": (b"id,balance\n1," + b"9" * 600, "is not a balance"),
    "lists": (b"[" + b"[]," * 1_000 + b"[]]", "a list of lists"),
    "many values": (b'{"a":[' + b"[]," * 500_000 + b"[]]}", "up to 1,000,000 JSON values"),
    "nesting": (b'{"a":' * 100_000, "nests too deep"),
    "many keys": (
        json.dumps([{"id": n, "total": 1, f"k{n}": 1} for n in range(1, 300)]).encode(),
        "up to 256 different keys",
    ),
    "many bytes": (b"x" * (ATTACHMENT.bytes + 1), "16 MiB. .*`upcard import`"),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_a_file_past_a_limit_is_refused_by_that_limit(name):
    content, cause = HOSTILE[name]
    with refused(cause):
        read_balances(content, 9, ATTACHMENT)


def test_a_sheet_that_excel_padded_to_its_last_column_is_read():
    padding = "," * 16_382
    parsed = read_balances(f"id,balance{padding}\n1,5{padding}\n".encode(), 9)
    assert [(user, entry.cents) for user, entry in parsed.entries.items()] == [(1, 500)]


async def test_the_reader_is_found_from_a_folder_that_has_another_bot(tmp_path, monkeypatch):
    (tmp_path / "bot.py").write_text("raise SystemExit(3)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [folder for folder in sys.path if folder])
    parsed = await worker.read_attachment("id,name,balance\n1,Zoë,5".encode(), 9)
    assert list(parsed.entries.items()) == [(1, (500, "Zoë", on_line(2)))]


async def test_a_reader_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(worker, "MOST_SECONDS", 0)
    with refused("took over 0 seconds"):
        await worker.read_attachment(b"id,balance\n1,5", 9)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces it")
async def test_a_reader_that_takes_too_much_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(worker, "MOST_MEMORY", 50 * 10**6)
    with refused("takes over 50 MB"):
        await worker.read_attachment(b'{"a":[' + b"1.5," * 900_000 + b"1]}", 9)


async def test_large_files_take_turns_and_small_ones_pass_them():
    turns, order = Turns(), []

    async def take(turn, name):
        async with turn:
            order.append(name)

    async with turns.to_read(10**7):
        waiting = [take(turns.to_read(10**7), "import"), take(turns.to_write(10**7), "export")]
        large = asyncio.gather(*waiting)
        await asyncio.gather(take(turns.to_read(100), "small"), take(turns.to_write(100), "small"))
        assert order == ["small", "small"]
    await large
    assert order[2:] == ["import", "export"]


def test_a_guild_has_one_place_in_the_queue():
    turns = Turns()
    with turns.place(1), turns.place(2), pytest.raises(AlreadyWaiting), turns.place(1):
        pass
    with turns.place(1):
        pass
