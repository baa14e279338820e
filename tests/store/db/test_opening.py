"""What a start refuses, and what it does before a migration."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.core.errors import HostError
from bot.store.db import sqlite_file
from bot.store.db.database import open_database
from bot.store.db.errors import StoreUnavailable
from tests.support import samples
from tests.support.damage import HARMS, bytes_of, crash_after, overwrite


async def start(path):
    async with open_database(path, owner=True):
        pass


async def assert_refused_untouched(path, cause):
    before = bytes_of(path)
    with pytest.raises(HostError, match=cause) as refusal:
        await start(path)
    assert "\n" not in str(refusal.value)
    assert bytes_of(path) == before


@pytest.mark.parametrize("logged", [False, True])
async def test_a_newer_database_is_refused_untouched(sample, logged):
    (crash_after if logged else samples.sql)(
        sample, "UPDATE alembic_version SET version_num = 9999"
    )
    await assert_refused_untouched(sample, "newer Upcard, so upgrade this one")


@pytest.mark.parametrize("logged", [False, True])
@pytest.mark.parametrize("harm", HARMS)
async def test_a_damaged_database_is_refused_untouched(sample, harm, logged):
    if logged:
        crash_after(sample, "UPDATE facts SET value = 'x'")
    HARMS[harm](sample)
    advised = "FILE"
    if (harm, logged) == ("emptied", False):  # or it could be a new one
        (sample.parent / "backups").mkdir()
        (advised := sample.parent / "backups" / "upcard-daily-20261225T000000Z.db").touch()
    await assert_refused_untouched(sample, f"damaged .*`upcard restore {advised}`")


async def test_a_lost_table_a_torn_last_page_and_a_log_with_no_file_are_damage(sample):
    torn = shutil.copy(sample, sample.with_name("torn.db"))
    torn.write_bytes(torn.read_bytes()[:-1])
    await assert_refused_untouched(torn, "cut short")
    crash_after(sample, "DROP TABLE drills")
    await assert_refused_untouched(sample, "no table named drills")
    sample.unlink()
    await assert_refused_untouched(sample, "upcard.db-wal is left")


async def test_an_empty_file_with_no_past_is_a_new_database(tmp_path):
    (path := tmp_path / "upcard.db").touch()
    await start(path)
    assert samples.contents(path)["wallets"] == set()
    assert not (tmp_path / "backups").exists()


async def test_a_large_file_is_checked_for_its_length_and_the_rest_is_left_to_the_full_check(
    sample, monkeypatch
):
    samples.sql(
        sample,
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000) "
        "INSERT INTO rounds SELECT NULL, 1, i, 0, printf('record %05d', i), '{}', NULL, 0, 0 "
        "FROM n",
    )
    damaged = bytearray(sample.read_bytes())
    page = damaged.index(b"record 00500") // 4096 * 4096
    damaged[page : page + 4096] = b"\xff" * 4096
    sample.write_bytes(damaged)
    await assert_refused_untouched(sample, "damaged")

    monkeypatch.setattr(sqlite_file, "_SMALL_BYTES", 0)
    await start(sample)
    with pytest.raises(sqlite_file.Damaged):
        await asyncio.to_thread(sqlite_file.check_pages, sample)
    overwrite(sample, "tables")
    async with open_database(sample, owner=True) as database:
        with pytest.raises(StoreUnavailable, match="malformed"):
            await samples.resumed(database)
    sample.write_bytes(sample.read_bytes()[:-1])
    await assert_refused_untouched(sample, "cut short")


async def test_a_migration_comes_after_a_backup_and_the_rounds_go_on(sample, next_release):
    await start(sample)
    shutil.rmtree(sample.parent / "backups", ignore_errors=True)
    before = samples.contents(sample)
    next_release("ALTER TABLE wallets ADD COLUMN colour TEXT")
    assert await samples.finish(sample) == samples.expected()
    await start(sample)
    (kept,) = (sample.parent / "backups").glob("upcard-before-migration-*")
    assert samples.contents(kept) == before
    assert samples.contents(sample)["alembic_version"] == {("9000",)}


async def test_with_no_backup_there_is_no_migration(sample, next_release):
    next_release("DELETE FROM drills")
    (sample.parent / "backups").write_text("in the way")
    await assert_refused_untouched(sample, "not migrated, because the backup before that failed")


async def test_a_migration_that_keeps_failing_changes_nothing_and_fills_no_disk(
    sample, next_release
):
    next_release("DELETE FROM drills", "DROP TABLE absent")
    for _ in range(5):
        await assert_refused_untouched(sample, "no such table")
    assert len(list((sample.parent / "backups").iterdir())) == 3
    with closing(sqlite3.connect(sample)) as connection:
        assert connection.execute("SELECT count(*) FROM drills").fetchone() == (2,)
