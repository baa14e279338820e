import gzip
import io
import json
import random

import pytest

from bot.cli.record_files import entries
from tests.support.random_records import as_export, as_lines, as_people_save, shoe_of

RECORDS = shoe_of(random.Random(1), {"preset": "vegas"})[:4]
SAVED = as_people_save(RECORDS)
ALL_SOUND = "Rounds checked: 4. Failed: 0. Void: 0.\n"


def nets(result):
    return [json.loads(line).get("net") for line in result.stdout.splitlines()]


@pytest.mark.parametrize("form", SAVED)
def test_each_way_of_saving_gives_the_same_rounds(upcard, form):
    assert nets(upcard("replay", "--json", "-", input=SAVED[form])) == [r["net"] for r in RECORDS]
    assert upcard("verify", "-", input=SAVED[form]).stdout == ALL_SOUND


def test_a_large_export_is_unpacked_and_its_parts_are_joined(upcard, tmp_path):
    packed = gzip.compress(as_export(RECORDS).encode())
    (tmp_path / "upcard.json.gz").write_bytes(packed)
    third = len(packed) // 3 + 1
    for n in range(3):
        (tmp_path / f"upcard.json.gz.00{n + 1}").write_bytes(packed[n * third : (n + 1) * third])
    for name in ("upcard.json.gz", "upcard.json.gz.001", "upcard.json.gz.002"):
        assert upcard("verify", name).stdout == ALL_SOUND
    assert len(nets(upcard("replay", "--json", "-", input=packed))) == 4
    for lost in ("002", "001"):
        (tmp_path / f"upcard.json.gz.{lost}").unlink()
        result = upcard("verify", "upcard.json.gz.003")
        assert (result.exit_code, result.stdout) == (1, "")
        assert "put them all in one folder" in result.stderr


@pytest.mark.parametrize("command", [["replay"], ["replay", "--json"], ["verify"]])
def test_a_file_with_no_rounds_is_named(upcard, tmp_path, command):
    for content, named in (
        (b"", "r.json is empty"),
        (b"\xef\xbb\xbf \r\n", "r.json is empty"),
        (b"[]", "the array is empty"),
        (as_export([]).encode(), "the export holds no rounds"),
    ):
        (tmp_path / "r.json").write_bytes(content)
        result = upcard(*command, "r.json")
        assert result.exit_code == 1
        assert named in result.output


def test_a_broken_indented_record_is_one_error_at_its_line(upcard):
    first, second = (json.dumps(record, indent=2) for record in RECORDS[:2])
    broken = first.replace('"number": 1,', '"number": one,')
    result = upcard("replay", "--json", "-", input=f"\n{broken}\n{second}\n{first[:-2]}")
    assert nets(result) == [None, RECORDS[1]["net"], None]
    assert "at line 5, column 13" in result.stdout
    assert "cut short" in result.stdout


def test_a_line_cut_anywhere_spoils_no_other():
    line = json.dumps(RECORDS[0])
    for end in range(1, len(line)):
        found = list(entries(io.BytesIO(f"{line[:end]}\n{as_lines(RECORDS[1:3])}".encode())))
        assert [entry.place for entry in found] == ["line 1", "line 2", "line 3"]
        assert [entry.record for entry in found[1:]] == RECORDS[1:3]


@pytest.mark.parametrize("sent", [json.dumps(RECORDS[0], indent=1), "{no", as_lines(RECORDS[:1])])
def test_a_record_is_given_before_the_next_is_read(sent):
    class Pipe(io.RawIOBase):
        waiting = io.BytesIO(f"{sent}\n".encode())

        def readable(self):
            return True

        def readinto(self, buffer):
            return self.waiting.readinto(buffer) or pytest.fail("It waited for more.")

    assert next(entries(Pipe())).place == "line 1"
