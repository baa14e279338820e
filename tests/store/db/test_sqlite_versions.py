"""What differs between versions of Python and SQLite, and between systems."""

import ast
import sqlite3
from pathlib import Path

import pytest

import bot
from bot.core.errors import HostError
from bot.store.db.database import open_database


def test_every_option_of_a_connection_is_given_by_name():
    """Python 3.13 warns of one given by position, and 3.15 refuses it."""
    calls = [
        (f"{path.name}:{node.lineno}", len(node.args))
        for path in Path(bot.__file__).parent.rglob("*.py")
        if "sqlite3" in (source := path.read_text("utf-8"))
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("sqlite3.connect")
    ]
    assert calls
    assert [where for where, positional in calls if positional > 1] == []


async def test_an_old_sqlite_is_named_before_anything_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(HostError, match=r"has SQLite 3\.34\.1, so install one with 3\.35 or newer"):
        async with open_database(tmp_path / "upcard.db", owner=True):
            pass
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", [["backup"], ["restore", "upcard.db"], ["audit"]])
def test_the_commands_name_an_old_sqlite_in_one_line(sample, upcard, monkeypatch, command):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    (line,) = upcard(*command).stderr.splitlines()
    assert "SQLite 3.34.1" in line


async def test_a_commit_reaches_the_disk_on_macos_too(tmp_path):
    async with open_database(tmp_path / "upcard.db", owner=True) as database:
        assert await database.write(lambda c: c.exec_driver_sql("PRAGMA fullfsync").scalar()) == 1
