"""Every SQLite connection of the running bot is aiosqlite's, and a transaction is one trip."""

import asyncio
import sqlite3
import threading

import aiosqlite
import pytest

from bot.store.db.errors import StoreUnavailable
from bot.store.db.sqlite_connection import SqliteConnection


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
    slow = asyncio.create_task(database.read(lambda _: started.set() or release.wait()))
    await asyncio.to_thread(started.wait)
    slow.cancel()
    await asyncio.wait([slow])
    following = asyncio.create_task(database.read(lambda c: c.exec_driver_sql("SELECT 7").scalar()))
    release.set()
    assert await following == 7
