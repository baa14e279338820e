"""``upcard backup``, ``restore`` and ``transfer``."""

import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.core.errors import HostError
from bot.store.backup import copying, identity
from bot.store.chips import audit
from bot.store.db import sqlite_file
from bot.store.db.database import open_database
from tests.support import samples
from tests.support.damage import HARMS, bytes_of, crash_after

CHANGE = "UPDATE wallets SET name = 'Later'"


def refusal(result):
    assert result.exit_code == 1
    return result.stderr.splitlines()[-1]


def kept_by(result):
    assert result.exit_code == 0, result.output
    return Path(result.stdout.splitlines()[-1].removeprefix("What it replaced is kept in "))


def apart_from_voids(path):
    """The rows that voiding the rounds in play leaves alone, and each member's balance."""
    rows = samples.contents(path)
    changed = ("tables", "facts", "stakes", "ledger", "rounds", "plays", "entries")
    changed += ("duels", "duel_sides", "timers")  # a void cuts a duel short
    balances = {row[:3] + row[4:] for row in rows["wallets"]}
    return rows | dict.fromkeys(changed) | {"wallets": balances}


def apart_from_identity(path):
    rows = samples.contents(path)
    return rows | {"facts": {row for row in rows["facts"] if row[0] != "identity"}}


def names_in(path):
    return {row[2] for row in samples.contents(path)["wallets"]}


async def beside_a_bot(location, command):
    async with open_database(location, owner=True):
        return await asyncio.to_thread(command)


@pytest.fixture
def saved(sample, upcard):
    return Path(upcard("backup", "saved.db").stdout.strip())


def test_a_backup_is_one_private_file_with_what_the_log_holds(sample, upcard):
    crash_after(sample, CHANGE)
    before = bytes_of(sample)
    made = [Path(upcard("backup").stdout.strip()) for _ in range(2)]
    assert bytes_of(sample) == before
    assert sorted((sample.parent / "backups").iterdir()) == made
    assert made[0].read_bytes()[18:20] == b"\x01\x01"  # it needs no log, even to be read
    assert os.name != "posix" or made[0].stat().st_mode & 0o777 == 0o600
    assert names_in(made[0]) == {"Later"}
    assert samples.contents(made[0]) == samples.contents(sample)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("upcard.db", "already exists"),
        (".", "is a folder"),
        ("nowhere/copy.db", "there is no folder"),
        ("backups/upcard-daily-20200101T000000Z.db", "would expire"),
    ],
)
def test_a_backup_needs_a_free_name(sample, upcard, file, cause):
    (sample.parent / "backups").mkdir()
    before = bytes_of(sample)
    assert cause in refusal(upcard("backup", file))
    assert bytes_of(sample) == before


def test_a_backup_says_what_is_wrong_with_the_database(sample, upcard):
    samples.sql(sample, "UPDATE wallets SET free = free + 1")
    assert "books do not balance" in refusal(upcard("backup", "wrong.db"))
    assert samples.contents(sample.with_name("wrong.db")) == samples.contents(sample)
    HARMS["table overwritten"](sample)
    assert "damaged" in refusal(upcard("backup", "damaged.db"))
    assert list(sample.parent.glob("damaged*")) == []
    assert "no such file" in refusal(upcard("backup", env={"UPCARD_DATABASE": "absent.db"}))


def test_a_restore_drops_the_old_log_and_keeps_what_it_held(sample, saved, upcard):
    crash_after(sample, CHANGE)
    before = bytes_of(saved)
    kept = kept_by(upcard("restore", "saved.db"))
    assert bytes_of(saved) == before
    assert {p.name for p in sample.parent.glob("upcard.db*")} <= {"upcard.db", "upcard.db.lock"}
    assert apart_from_voids(sample) == apart_from_voids(saved)
    kept_by(upcard("restore", str(kept)))
    assert names_in(sample) == {"Later"}


@pytest.mark.parametrize("harm", ["emptied", "beheaded", "index overwritten", "deleted"])
def test_a_damaged_database_is_kept_byte_for_byte(sample, saved, upcard, harm):
    crash_after(sample, CHANGE)
    HARMS.get(harm, Path.unlink)(sample)
    before = [content for content in bytes_of(sample).values() if content]
    kept = kept_by(upcard("restore", "saved.db"))
    assert [content for content in bytes_of(kept).values() if content] == before
    assert apart_from_voids(sample) == apart_from_voids(saved)


def test_a_restore_goes_back_from_a_newer_release_and_on_from_an_older(
    sample, saved, upcard, next_release
):
    samples.sql(sample, "UPDATE alembic_version SET version_num = '9999'")
    kept = kept_by(upcard("restore", "saved.db"))
    assert samples.contents(kept)["alembic_version"] == {("9999",)}
    next_release("CREATE TABLE later (x INTEGER)")
    assert upcard("restore", "saved.db").exit_code == 0
    assert "later" in samples.contents(sample)
    assert "later" not in samples.contents(saved)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "no such file"),
        (HARMS["emptied"], "it is empty"),
        (HARMS["halved"], "damaged"),
        (HARMS["index overwritten"], "damaged"),
        ("UPDATE alembic_version SET version_num = '9999'", "newer Upcard"),
        ("UPDATE alembic_version SET version_num = '27c6a30d7c24'", "another program"),
        ("UPDATE wallets SET free = free + 1", "fail the audit"),
    ],
)
def test_a_bad_backup_changes_nothing(sample, saved, upcard, spoil, cause):
    samples.sql(saved, spoil) if isinstance(spoil, str) else spoil(saved)
    before = bytes_of(sample)
    assert "Cannot restore from saved.db: " in (line := refusal(upcard("restore", "saved.db")))
    assert cause in line
    assert bytes_of(sample) == before
    assert list(sample.parent.rglob("*.partial")) == []


def test_a_restore_leaves_a_file_that_is_in_use_or_not_ours(sample, saved, upcard, monkeypatch):
    monkeypatch.setattr("bot.store.db.sqlite_file.BUSY_SECONDS", 0)
    samples.sql(sample, CHANGE)
    assert "the database itself" in refusal(upcard("restore", "upcard.db"))
    result = asyncio.run(beside_a_bot(sample, lambda: upcard("restore", "saved.db")))
    assert "Another Upcard is running" in refusal(result)
    with closing(sqlite3.connect(sample)) as reader:
        reader.execute("SELECT * FROM facts").fetchall()
        assert "close whatever else" in refusal(upcard("restore", "saved.db"))
    samples.sql(sample, "DROP TABLE alembic_version")
    assert "another program" in refusal(upcard("restore", "saved.db"))
    assert names_in(sample) == {"Later"}


def test_a_failed_swap_puts_the_log_back(sample, saved, upcard, monkeypatch):
    def replace(source, target, rename=os.replace):
        if Path(target) == sample:
            raise PermissionError(13, "Permission denied")
        return rename(source, target)

    crash_after(sample, CHANGE)
    HARMS["index overwritten"](sample)
    before = bytes_of(sample)
    monkeypatch.setattr(os, "replace", replace)
    assert "Permission denied" in refusal(upcard("restore", "saved.db"))
    assert bytes_of(sample) == before


def test_it_asks_only_at_a_terminal_and_only_before_replacing(sample, saved, upcard, monkeypatch):
    monkeypatch.setattr("bot.cli.backup._at_a_terminal", lambda: True)
    samples.sql(sample, CHANGE)
    assert upcard("restore", "saved.db", input="n\n").exit_code == 1
    assert names_in(sample) == {"Later"}
    assert kept_by(upcard("restore", "saved.db", input="y\n")).exists()
    assert "Replace" not in upcard("restore", "saved.db", "--yes").output
    fresh = upcard("restore", "saved.db", env={"UPCARD_DATABASE": "new/upcard.db"})
    assert fresh.stdout == f"Restored {Path('new/upcard.db')} from saved.db.\n"


def test_there_and_back_loses_nothing(sample, upcard, cluster):
    crash_after(sample, "UPDATE sqlite_sequence SET seq = 41; UPDATE returns SET variance = 1/3.0")
    before, url = bytes_of(sample), cluster.new_url().replace("upcard@", "upcard:hunter2@")
    moved = upcard("transfer", url)
    assert moved.exit_code == 0
    assert "Comparing" in moved.stderr
    assert "hunter2" not in moved.output
    assert bytes_of(sample) == before
    assert "already holds" in refusal(upcard("transfer", url))

    server = {"UPCARD_DATABASE": url}
    assert "must name the SQLite file" in refusal(upcard("transfer", url, env=server))
    back = Path(upcard("backup", env=server).stdout.strip())
    assert apart_from_identity(back) == apart_from_identity(sample)
    with closing(sqlite3.connect(back)) as connection:
        assert dict(connection.execute("SELECT * FROM sqlite_sequence"))["imports"] == 41


def test_a_restore_on_a_server_keeps_what_it_replaces(sample, saved, upcard, cluster, monkeypatch):
    location = cluster.new_location()
    server = {"UPCARD_DATABASE": str(location)}
    assert "kept" not in upcard("restore", "saved.db", env=server).stdout
    with cluster.connect(location.database) as connection:
        connection.execute(CHANGE)
    result = asyncio.run(beside_a_bot(location, lambda: upcard("restore", "saved.db", env=server)))
    assert "Another Upcard is running" in refusal(result)
    with monkeypatch.context() as patch:
        patch.setattr(
            audit, "faults", lambda c, _: [] if c.dialect.name == "sqlite" else ["Wrong."]
        )
        assert "fail the audit" in refusal(upcard("restore", "saved.db", env=server))

    kept = kept_by(upcard("restore", "saved.db", env=server))
    assert (names_in(kept), samples.contents(kept)["claims"]) == ({"Later"}, set())
    upcard("backup", "now.db", env=server)
    assert apart_from_voids(sample.with_name("now.db")) == apart_from_voids(saved)


def test_a_server_never_takes_its_identity_from_a_backup(sample, saved, upcard, cluster):
    server, found = {"UPCARD_DATABASE": cluster.new_url()}, []
    for name in ("into-empty.db", "over-data.db"):
        assert upcard("restore", "saved.db", env=server).exit_code == 0
        upcard("backup", name, env=server)
        found.append(sqlite_file.read(Path(name), identity.load).id)
    assert found[0] == found[1] not in (None, sqlite_file.read(saved, identity.load).id)


def test_a_transfer_that_fails_leaves_the_server_empty(sample, upcard, cluster, monkeypatch):
    location, writer = cluster.new_location(), copying._writer
    for busy in (sample, location):
        result = asyncio.run(beside_a_bot(busy, lambda: upcard("transfer", str(location))))
        assert "Another Upcard is running" in refusal(result)

    def lossy(target, table):
        return (lambda rows: None) if table.name == "plays" else writer(target, table)

    with monkeypatch.context() as patch:
        patch.setattr(copying, "_writer", lossy)
        assert "plays differs" in refusal(upcard("transfer", str(location)))
    samples.sql(wrong := shutil.copy(sample, "wrong.db"), "UPDATE wallets SET free = free + 1")
    result = upcard("transfer", str(location), env={"UPCARD_DATABASE": wrong})
    assert "Cannot transfer wrong.db: its books fail" in refusal(result)
    assert upcard("transfer", str(location)).exit_code == 0


def test_an_older_file_is_migrated_on_its_way(sample, upcard, cluster, next_release):
    next_release("UPDATE drills SET weight = 5")
    before, server = bytes_of(sample), {"UPCARD_DATABASE": cluster.new_url()}
    assert upcard("transfer", server["UPCARD_DATABASE"]).exit_code == 0
    assert bytes_of(sample) == before
    upcard("backup", "back.db", env=server)
    assert [row[-1] for row in samples.contents(sample.with_name("back.db"))["drills"]] == [5, 5]


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://me:hunter2@{}/x", "must start with postgresql://"),
        ("postgresql://me:hunter2@{}x/x", "must look like"),
        ("postgresql://me:a@hunter2@{}/x", "%40"),
        ("postgresql://upcard:hunter2@{}/absent", "does not exist"),
        ("postgresql://{}/absent?user=upcard&password=hunter2", "does not exist"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(sample, upcard, cluster, url, cause):
    result = upcard("transfer", url.format(f"127.0.0.1:{cluster.port}"))
    assert cause in refusal(result)
    assert "hunter2" not in result.output


@pytest.mark.parametrize("under_systemd", [False, True])
def test_a_server_is_backed_up_before_a_migration(
    sample, upcard, cluster, next_release, monkeypatch, under_systemd
):
    location, other = cluster.new_location(), cluster.new_location()
    (home := sample.parent / "state").mkdir()
    monkeypatch.setenv("STATE_DIRECTORY", str(home)) if under_systemd else monkeypatch.chdir(home)
    assert sqlite_file.read(sample, identity.load).id
    for each in (location, other):
        assert upcard("transfer", str(each)).exit_code == 0
    next_release("ALTER TABLE drills ADD CHECK (weight < 0)")

    (home / "backups").write_text("in the way")
    with pytest.raises(HostError, match="not migrated, because the backup before that failed"):
        asyncio.run(beside_a_bot(location, str))
    checked = upcard("doctor", env={"UPCARD_DATABASE": str(location)})
    assert "FAIL  Migrations: They need a backup first" in checked.stdout
    (home / "backups").unlink()
    for each in (other, *[location] * 4):
        with pytest.raises(HostError, match="check constraint"):
            asyncio.run(beside_a_bot(each, str))
    kept = sorted((home / "backups").glob("upcard-before-migration-*.db"))
    assert len(kept) == 1 + 3
    checked = upcard("doctor", env={"UPCARD_DATABASE": cluster.new_url()})
    assert "it is empty, but its backups remain" in checked.stdout
    assert samples.contents(kept[0]) | {"facts": 0} == samples.contents(sample) | {"facts": 0}
