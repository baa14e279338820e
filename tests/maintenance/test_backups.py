import shutil
import sqlite3
from collections import namedtuple
from contextlib import contextmanager

import pytest
from structlog.testing import capture_logs

from bot.store.db import sqlite_file
from bot.store.db.database import open_database
from tests.support import samples
from tests.support.maintenance import Chores
from tests.support.samples import NOW

DAY = 86_400


@pytest.fixture
async def database(sample):
    async with open_database(sample, owner=True) as opened:
        shutil.rmtree(sample.parent / "backups", ignore_errors=True)
        yield opened


def shelved(database):
    return sorted(path.name for path in (database.location.parent / "backups").iterdir())


def daily(*days):
    return [f"upcard-daily-202612{day}T120000Z.db" for day in days]


async def test_one_a_day_through_restarts_and_only_its_own_files_go(database):
    chores = Chores(database, NOW, backups=2)
    assert [seconds for seconds, _ in chores.timers] == [60]
    await chores.fire()
    folder = database.location.parent / "backups"
    assert samples.contents(folder / daily(25)[0]) == samples.contents(database.location)
    others = [
        "notes.partial",
        "other-daily-20200101T000000Z.db",
        "upcard-daily-20200101T000000Z.db.gz",
        "upcard-manual-20200101T000000Z.db",
    ]
    for name in (*others, "upcard-daily-20261225T130000Z.db.killed.partial"):
        (folder / name).write_text("x")

    chores = Chores(database, NOW + DAY - 100, backups=2)
    await chores.fire()
    assert shelved(database) == sorted([*others, *daily(25)])
    assert [seconds for seconds, _ in chores.timers] == [100]
    await chores.fire(100)
    await chores.fire(DAY)
    assert shelved(database) == sorted([*others, *daily(26, 27)])


async def test_a_clock_that_was_ahead_does_not_stop_them(database):
    chores = Chores(database, NOW + 999 * DAY, backups=1)
    await chores.fire()
    await chores.fire(-999 * DAY)
    assert shelved(database) == daily(25)


@contextmanager
def no_room(database, patch):
    patch.setattr(shutil, "disk_usage", lambda _: namedtuple("Usage", "free")(2**20))
    yield "make room"


@contextmanager
def filled_meanwhile(database, patch):
    def fail(*_):
        raise sqlite3.OperationalError("database or disk is full")

    patch.setattr(sqlite_file, "check_pages", fail)
    yield "disk is full"


@contextmanager
def wrong_books(database, patch):
    samples.sql(database.location, "UPDATE wallets SET free = free + 1")
    yield "upcard audit"
    samples.sql(database.location, "UPDATE wallets SET free = free - 1")


@pytest.mark.parametrize("trouble", [no_room, filled_meanwhile, wrong_books])
async def test_a_bad_backup_pushes_out_no_good_one_and_is_tried_again(database, trouble):
    chores = Chores(database, NOW, backups=1)
    await chores.fire()
    with pytest.MonkeyPatch.context() as patch, trouble(database, patch) as cause:
        with capture_logs() as logs:
            await chores.fire(DAY)
        assert [cause in entry["cause"] for entry in logs] == [True]
    assert shelved(database) == daily(25)
    await chores.fire()
    assert shelved(database) == daily(26)


async def test_a_shutdown_interrupts_it_quietly(database, monkeypatch):
    monkeypatch.setattr(sqlite_file, "_STEPS_BETWEEN_ASKING", 1)
    chores = Chores(database, NOW, backups=1)
    await chores.stop()
    with capture_logs() as logs:
        await chores.fire()
    assert (shelved(database), logs) == ([], [])


async def test_the_others_expire_even_with_daily_ones_off(database):
    (folder := database.location.parent / "backups").mkdir()
    kinds = ("before-migration", "before-restore", "daily", "manual")
    names = [f"upcard-{kind}-20261225T120000Z.db" for kind in kinds]
    for name in (*names, f"{names[1]}-wal"):
        (folder / name).touch()
    chores = Chores(database, NOW)
    await chores.fire(30 * DAY - 1)
    assert len(shelved(database)) == 5
    await chores.fire(1)
    assert shelved(database) == names[-1:]
