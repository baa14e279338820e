"""Every SQLite connection of the running bot is aiosqlite's, and a transaction is one trip."""

import asyncio
import inspect
import sqlite3
import threading

import aiosqlite
import pytest

from bot.store.db.database import open_database
from bot.store.db.errors import StoreUnavailable
from bot.store.db.sqlite_connection import SqliteConnection
from tests.support import samples
from tests.support.maintenance import backing_up


async def test_aiosqlite_still_has_the_hook_that_runs_our_work_on_its_thread():
    async with aiosqlite.connect(":memory:") as theirs:
        await theirs.create_function("thread", 0, threading.get_ident)
        ((their_thread,),) = await theirs.execute_fetchall("SELECT thread()")
        assert isinstance(theirs._conn, sqlite3.Connection)
        assert await theirs._execute(threading.get_ident) == their_thread != threading.get_ident()


async def test_two_first_users_share_one_connection_and_none_comes_after_closing():
    connection = SqliteConnection(":memory:")
    first, second = await asyncio.gather(connection.run(id), connection.run(id))
    assert first == second
    await connection.close()
    with pytest.raises(StoreUnavailable, match="closed"):
        await connection.run(id)


async def test_a_cancelled_read_leaves_its_connection_fit_for_the_next(database):
    started, release = threading.Event(), threading.Event()
    threads = []

    def wait(_):
        threads.append(threading.get_ident())
        started.set()
        release.wait()

    slow = asyncio.create_task(database.read(wait))
    await asyncio.to_thread(started.wait)
    slow.cancel()
    await asyncio.wait([slow])
    following = asyncio.create_task(database.read(lambda c: c.exec_driver_sql("SELECT 7").scalar()))
    release.set()
    assert await following == 7
    assert [await database.read(lambda _: threading.get_ident())] == threads


async def test_a_bot_that_migrates_plays_and_backs_up_opens_no_other_connection(
    tmp_path, monkeypatch
):
    path, opened_by = samples.load(tmp_path / "upcard.db", samples.DUMPS[0]), []
    connect = sqlite3.connect

    def watched(*arguments, **options):
        opened_by.append(inspect.currentframe().f_back.f_globals["__name__"])
        return connect(*arguments, **options)

    for module in (sqlite3, sqlite3.dbapi2):  # SQLAlchemy uses the second
        monkeypatch.setattr(module, "connect", watched)
    assert await samples.finish(path) == samples.expected(samples.DUMPS[0])
    async with open_database(path, owner=True) as database:
        await (await backing_up(database, samples.NOW, keep=1)).wait(60)
        await database.scrub()
    assert len(list((tmp_path / "backups").glob("upcard-daily-*"))) == 1
    assert set(opened_by) == {"aiosqlite.core"}
