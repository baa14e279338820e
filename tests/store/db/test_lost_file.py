"""The SQLite file is deleted, moved or replaced under its owner."""

import asyncio
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from bot.core.errors import HostError
from bot.store.db import metadata, sqlite_file
from bot.store.db.database import open_database
from bot.store.db.errors import StoreUnavailable
from tests.support import samples
from tests.support.damage import bytes_of, crash_after
from tests.support.maintenance import backing_up

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="An open file cannot be moved")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "data").mkdir()
    return samples.load(tmp_path / "data" / "upcard.db")


@pytest.fixture
def other(tmp_path):
    """Another bot's file, as it lies when that bot has stopped."""
    (tmp_path / "other").mkdir()
    made = samples.load(tmp_path / "other" / "upcard.db")
    samples.sql(made, "INSERT INTO facts VALUES ('note', 'theirs')")
    return made


def log_of(path):
    return Path(f"{path}-wal")


def note_in(path):
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return dict(samples.contents(path)["facts"]).get("note")


async def confirm(database, note="confirmed"):
    await database.write(metadata.remember, "note", note)


async def assert_refuses(database, cause):
    for _ in range(2):
        with pytest.raises(StoreUnavailable, match=cause):
            await confirm(database, "refused")
    with pytest.raises(StoreUnavailable, match=cause):
        await database.read(metadata.recall, "note")


def errors(logs):
    return [entry["cause"] for entry in logs if entry["log_level"] == "error"]


@pytest.mark.parametrize("delete", [Path.unlink, lambda path: shutil.rmtree(path.parent)])
async def test_a_deleted_file_takes_no_more_and_what_it_held_is_saved(path, delete, logs):
    async with open_database(path, owner=True) as database:
        await confirm(database)
        delete(path)
        await assert_refuses(database, "upcard.db was deleted")
    assert errors(logs) == ["upcard.db was deleted, moved or replaced while the bot was running"]
    (saved,) = path.parent.glob("backups/upcard-recovered-*")
    assert (note_in(saved), path.exists()) == ("confirmed", False)
    assert str(saved) in [entry.get("file") for entry in logs]


@pytest.mark.parametrize("ending", ["-wal", "-shm"])
async def test_a_deleted_log_loses_nothing_that_was_confirmed(path, ending):
    async with open_database(path, owner=True) as database:
        await confirm(database)
        sqlite_file.beside(path, ending).unlink()
        await assert_refuses(database, f"upcard.db{ending} was deleted")
    assert note_in(path) == "confirmed"


async def test_a_file_that_is_moved_without_its_log_is_whole(path):
    async with open_database(path, owner=True) as database:
        await confirm(database)
        moved = path.rename(path.with_name("moved.db"))
        await assert_refuses(database, "moved")
    assert note_in(moved) == "confirmed"
    with pytest.raises(HostError, match="missing, but its backups remain"):
        async with open_database(path, owner=True):
            pass


def moved_over(path, other):
    other.replace(path)


def moved_with_its_log(path, other):
    crash_after(other, "UPDATE wallets SET name = 'Logged'")
    for file in bytes_of(other):
        file.replace(path.with_name(file.name))


def folder_swapped(path, other):
    crash_after(other, "UPDATE wallets SET name = 'Logged'")
    path.parent.rename(path.parent.with_name("aside"))
    other.parent.rename(path.parent)


async def clicks(database):
    await assert_refuses(database, "while the bot was running")


async def only_stops(database):
    pass


async def scrubs(database):
    await database.scrub()


async def backs_up(database):
    process = await backing_up(database, samples.NOW, keep=1)
    return lambda: process.wait(60)


@pytest.mark.parametrize("then", [clicks, only_stops, scrubs, backs_up])
@pytest.mark.parametrize("replace", [moved_over, moved_with_its_log, folder_swapped])
async def test_the_file_that_takes_its_place_is_left_whole(path, other, replace, then, logs):
    async with open_database(path, owner=True) as database:
        act = await backs_up(database) if then is backs_up else lambda: then(database)
        await confirm(database)
        replace(path, other)
        theirs = bytes_of(path)
        await act()
    logged = "log" in replace.__name__ or replace is folder_swapped
    assert path.read_bytes() == theirs[path]
    assert not logged or bytes_of(path) == theirs
    assert (len(errors(logs)), list(path.parent.glob("backups/*daily*"))) == (1, [])
    async with open_database(path, owner=True) as database:
        assert await database.read(metadata.recall, "note") == "theirs"
    assert ({row[2] for row in samples.contents(path)["wallets"]} == {"Logged"}) == logged


async def test_a_second_reader_makes_no_new_file(path):
    async with open_database(path, owner=True) as database:
        started, release = threading.Event(), threading.Event()
        first = asyncio.create_task(database.read(lambda _: started.set() or release.wait()))
        await asyncio.to_thread(started.wait)
        path.unlink()
        try:
            with pytest.raises(StoreUnavailable, match="deleted"):
                await database.read(metadata.recall, "note")
        finally:
            release.set()
            await first
    assert not path.exists()


def elsewhere(path, script):
    program = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])"
    subprocess.run([sys.executable, "-c", program, path, script], check=True)


async def test_checkpoints_and_other_programs_writes_raise_no_alarm(path, logs):
    def fails(connection):
        metadata.remember(connection, "note", "undone")
        raise ZeroDivisionError

    scripts = [f"PRAGMA wal_checkpoint({mode})" for mode in ("PASSIVE", "RESTART", "TRUNCATE")]
    scripts += ["UPDATE wallets SET name = 'x'; PRAGMA wal_checkpoint(TRUNCATE)", "VACUUM"]
    async with open_database(path, owner=True) as database:
        await database.write(lambda c: c.exec_driver_sql("PRAGMA wal_autocheckpoint=3").all())
        for script in scripts:
            elsewhere(path, script)
            path.touch()
            with pytest.raises(ZeroDivisionError):
                await database.write(fails)
            with closing(sqlite3.connect(path)) as slow_reader:
                slow_reader.executescript("BEGIN; SELECT * FROM facts")
                for number in range(5):
                    await confirm(database, f"held up {number}")
            for number in range(10):
                await confirm(database, str(number))
    assert (errors(logs), note_in(path), log_of(path).exists()) == ([], "9", False)
