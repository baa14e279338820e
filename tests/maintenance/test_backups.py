import shutil
import sqlite3
from collections import namedtuple
from contextlib import contextmanager

import pytest
from structlog.testing import capture_logs

from bot.store.db import sqlite_file
from bot.store.db.database import open_database
from tests.support import samples
from tests.support.maintenance import backing_up
from tests.support.samples import NOW

HOUR, DAY = 3_600, 86_400


@pytest.fixture
async def database(sample):
    async with open_database(sample, owner=True) as opened:
        shutil.rmtree(sample.parent / "backups", ignore_errors=True)
        yield opened


def backed_up(database):
    return sorted(path.name for path in (database.location.parent / "backups").iterdir())


def daily(*days):
    return [f"upcard-daily-202612{day}T120000Z.db" for day in days]


async def test_one_a_day_through_restarts_and_only_its_own_files_go(database):
    process = await backing_up(database, NOW - 60, keep=2)
    assert process.alarms == [60]
    await process.wait(60)
    folder = database.location.parent / "backups"
    copy, original = samples.contents(folder / daily(25)[0]), samples.contents(database.location)
    assert copy == original
    others = [
        "notes.partial",
        "other-daily-20200101T000000Z.db",
        "upcard-daily-20200101T000000Z.db.gz",
        "upcard-manual-20200101T000000Z.db",
    ]
    for name in (*others, "upcard-daily-20261225T130000Z.db.upcard-0a1b2c3d.partial"):
        (folder / name).write_text("x")

    process = await backing_up(database, NOW + DAY - 160, keep=2)
    await process.wait(60)
    assert backed_up(database) == sorted([*others, *daily(25)])
    assert process.alarms == [100]
    await process.wait(100)
    await process.wait(DAY)
    assert backed_up(database) == sorted([*others, *daily(26, 27)])


async def test_a_clock_that_was_ahead_does_not_stop_them(database):
    process = await backing_up(database, NOW + 999 * DAY - 60, keep=1)
    await process.wait(60)
    process.now -= 999 * DAY + HOUR
    await process.wait(HOUR)
    assert backed_up(database) == [*daily(25), "upcard-daily-20290919T120000Z.db"]
    await process.wait(DAY)
    assert backed_up(database) == daily(26)


async def test_one_that_is_dated_in_the_future_pushes_out_no_true_one(database):
    (folder := database.location.parent / "backups").mkdir()
    for name in (*daily(24), "upcard-daily-20290919T120000Z.db"):
        (folder / name).touch()
    await (await backing_up(database, NOW - 60, keep=2)).wait(60)
    assert backed_up(database) == daily(24, 25)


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
    process = await backing_up(database, NOW - 60, keep=1)
    await process.wait(60)
    with pytest.MonkeyPatch.context() as patch, trouble(database, patch) as cause:
        with capture_logs() as logs:
            await process.wait(DAY)
        assert [cause in entry["cause"] for entry in logs] == [True]
    assert backed_up(database) == daily(25)
    await process.wait(HOUR)
    assert backed_up(database) == ["upcard-daily-20261226T130000Z.db"]


async def test_the_others_expire_even_with_daily_ones_off(database):
    (folder := database.location.parent / "backups").mkdir()
    kinds = ("before-migration", "before-restore", "daily", "manual")
    names = [f"upcard-{kind}-20261225T120000Z.db" for kind in kinds]
    for name in (*names, f"{names[1]}-wal"):
        (folder / name).touch()
    process = await backing_up(database, NOW, keep=0)
    await process.wait(30 * DAY - 1)
    assert len(backed_up(database)) == 5
    await process.wait(HOUR)
    assert backed_up(database) == names[-1:]
