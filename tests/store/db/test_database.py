import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import IntegrityError

from bot.core.errors import HostError
from bot.store.chips import ledger, wallets
from bot.store.db import metadata as facts
from bot.store.db.database import open_database
from bot.store.db.schema import metadata
from bot.store.guilds.settings import Guild, GuildSettings
from bot.store.play import commit, tables

SERVER = Guild(9, GuildSettings(), 0)
ANN = wallets.Member(1, "Ann")


@pytest.mark.both_databases
@pytest.mark.filterwarnings("ignore:.*expression-based index")
async def test_the_migrations_build_the_schema(location):
    async with open_database(location, owner=True) as database:
        differences = await database.read(
            lambda c: compare_metadata(MigrationContext.configure(c), metadata)
        )
    assert differences == []


async def test_commits_are_durable(location):
    def pragmas(connection):
        names = ("journal_mode", "synchronous", "foreign_keys")
        return [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]

    async with open_database(location, owner=True) as database:
        assert await database.write(pragmas) == ["wal", 2, 1]


async def test_a_commit_that_fails_is_rolled_back_and_the_next_goes_through(database):
    def orphan(connection):
        wallets.welcome(connection, SERVER, ANN)
        connection.exec_driver_sql("CREATE TABLE parents (id INTEGER PRIMARY KEY)")
        connection.exec_driver_sql(
            "CREATE TABLE children (parent REFERENCES parents DEFERRABLE INITIALLY DEFERRED)"
        )
        connection.exec_driver_sql("INSERT INTO children VALUES (1)")  # refused only at COMMIT

    with pytest.raises(IntegrityError):
        await database.write(orphan)
    assert await database.write(wallets.find, SERVER.id, [ANN.user_id]) == {}


@pytest.mark.both_databases
async def test_the_database_itself_refuses_a_negative_wallet(database):
    await database.write(wallets.welcome, SERVER, ANN)
    with pytest.raises(IntegrityError):
        await database.write(lambda c: c.exec_driver_sql("UPDATE wallets SET free = -1"))


@pytest.mark.both_databases
async def test_a_change_is_all_or_nothing_and_a_stake_comes_before_its_win(database):
    movements = (ledger.stake(1, 100_001), ledger.settle(1, 100_001, 100_001, "r"))
    change = commit.Change(SERVER, 100, "{}", member=ANN, movements=movements)
    with pytest.raises(ledger.TooFewChips):
        await database.write(commit.commit, change)
    assert await database.read(tables.every) == []
    assert await database.read(wallets.find, 9, [1]) == {}


@pytest.mark.parametrize("amounts", [{"wallet": 1}, {"wallet": 0.5, "house": -0.5}])
def test_a_movement_is_balanced_and_whole(amounts):
    with pytest.raises(ValueError, match="balanced"):
        ledger.Movement(1, ledger.Reason.OPENING, **amounts)


@pytest.mark.both_databases
async def test_a_cancelled_write_still_ends_its_transaction(database):
    writing = asyncio.create_task(database.write(facts.remember, "a", "1"))
    await asyncio.sleep(0)
    writing.cancel()
    await database.write(facts.remember, "b", "2")
    assert await database.read(facts.recall, "a") == "1"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE theirs (x)", "another program"),
        ("CREATE TABLE alembic_version AS SELECT '9999' AS version_num", "newer Upcard"),
        (None, "not a database"),
    ],
)
async def test_a_file_that_is_not_ours_is_refused_untouched(tmp_path, script, cause):
    path = tmp_path / "other.db"
    if script:
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)
    else:
        path.write_text("user_id,name,balance\n" * 100)
    before = path.read_bytes()
    with pytest.raises(HostError, match=cause):
        async with open_database(path, owner=True):
            pass
    assert path.read_bytes() == before
