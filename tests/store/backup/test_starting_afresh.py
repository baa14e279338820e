"""A database that has gone is not replaced by accident, and its backups outlast its successor."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from structlog.testing import capture_logs

from bot.core.errors import HostError
from bot.store.backup.fresh import make_empty
from bot.store.db.database import open_database
from tests.support import samples
from tests.support.damage import HARMS, bytes_of, crash_after
from tests.support.maintenance import backing_up
from tests.support.samples import NOW

DAY = 86_400


async def start(location):
    async with open_database(location, owner=True):
        pass


async def run_for(location, days, since):
    """It backs up on the first day, the one before the last, and the last."""
    async with open_database(location, owner=True) as database:
        process = await backing_up(database, since - 60, keep=2)
        await process.wait(60)
        if days > 2:
            await process.wait((days - 2) * DAY)
        if days > 1:
            await process.wait(DAY)


def backup_of(path, name):
    (folder := path.parent / "backups").mkdir(exist_ok=True)
    return shutil.copy(path, folder / name)


def in_folder(path):
    return set((path.parent / "backups").iterdir())


@pytest.mark.parametrize(
    "command", [("audit",), ("export",), ("import", "old.csv", "--guild", "1", "--yes")]
)
def test_no_command_replaces_a_missing_database_and_each_names_the_newest_backup(
    sample, upcard, command
):
    backup_of(sample, "upcard-manual-20261201T000000Z.db")
    newest = backup_of(sample, "upcard-daily-20261202T000000Z.db")
    backup_of(sample, "upcard-before-restore-20261203T000000Z.db")
    sample.unlink()
    Path("old.csv").write_text("user_id,balance\n7,12\n")
    refused = upcard(*command)
    assert (refused.exit_code, sample.exists()) == (1, False)
    assert "`upcard run --fresh`" in refused.stderr
    advice = shlex.split(re.search("`upcard (restore .*?)`", refused.stderr)[1])
    assert advice == ["restore", str(newest)]
    assert upcard(*advice).exit_code == upcard("audit").exit_code == 0


@pytest.mark.parametrize("harm", ["emptied", "beheaded", "deleted"])
def test_what_a_crash_left_of_a_database_is_refused_with_the_newest_backup(sample, upcard, harm):
    newest = backup_of(sample, "upcard-daily-20261202T000000Z.db")
    crash_after(sample, "UPDATE wallets SET name = 'Later'")
    HARMS.get(harm, Path.unlink)(sample)
    assert f"`upcard restore {newest}`" in upcard("audit").stderr


@pytest.mark.both_databases
async def test_only_a_first_start_logs_a_new_database(location, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with capture_logs() as logs:
        await start(location)
        await start(location)
    assert [(entry["event"], entry["database"]) for entry in logs] == [
        ("Making a new database", str(location))
    ]


@pytest.mark.both_databases
async def test_an_emptied_database_starts_only_afresh_and_only_once(
    location, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    backup_of(samples.load(tmp_path / "gone.db"), "upcard-manual-20261201T000000Z.db")
    with pytest.raises(HostError, match="backups remain"):
        await start(location)
    make_empty(location)
    await start(location)
    with pytest.raises(HostError, match="never replaces a database"):
        make_empty(location)


async def test_a_file_with_no_tables_is_no_first_start_either(sample):
    backup_of(sample, "upcard-daily-20261201T000000Z.db")
    sample.unlink()
    samples.sql(sample, "VACUUM")
    with pytest.raises(HostError, match="it is empty, but its backups remain"):
        await start(sample)


@pytest.mark.parametrize("only_its_log", [False, True])
def test_fresh_leaves_whatever_remains_of_a_database(sample, only_its_log):
    crash_after(sample, "UPDATE wallets SET name = 'Later'")
    if only_its_log:
        sample.unlink()
    before = bytes_of(sample)
    with pytest.raises(HostError, match="exists"):
        make_empty(sample)
    assert bytes_of(sample) == before


async def test_after_a_fresh_start_each_database_deletes_only_its_own_backups(sample):
    unmarked = backup_of(sample, "upcard-before-migration-20261224T000000Z.db")
    await run_for(sample, 2, NOW)
    sample.unlink()
    old = in_folder(sample)
    assert len(old) == 3

    make_empty(sample)
    await run_for(sample, 1, NOW + DAY + 600)
    assert len(in_folder(sample) - old) == 1
    await run_for(sample, 32, NOW + 2 * DAY + 600)
    new = in_folder(sample) - old
    assert (len(new), in_folder(sample)) == (2, old | new)

    shutil.copy(max(old), sample)
    await run_for(sample, 3, NOW + 35 * DAY)
    assert len(in_folder(sample) - new) == 2
    assert (in_folder(sample) & (old | new), unmarked.exists()) == (new, False)


async def test_two_databases_with_one_name_and_one_folder_each_keep_their_own(sample, tmp_path):
    other = tmp_path / "other" / "upcard.db"
    await start(other)
    await run_for(sample, 2, NOW)
    (other.parent / "backups").symlink_to(tmp_path / "backups")
    first = in_folder(sample)
    await run_for(other, 4, NOW + 600)
    assert (len(in_folder(sample)), first <= in_folder(sample)) == (4, True)


async def test_the_backups_of_an_older_release_are_rotated_as_its_own(sample):
    old = backup_of(sample, "upcard-daily-20261224T000000Z.db")
    await run_for(sample, 2, NOW)
    assert (len(in_folder(sample)), old.exists()) == (2, False)
