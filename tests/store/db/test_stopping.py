"""Closing while PostgreSQL does not answer."""

import asyncio
import os
import signal
import threading

import pytest

from bot.store.db import metadata
from bot.store.db.database import open_database
from bot.store.db.errors import StoreUnavailable
from tests.process.stage import until


@pytest.mark.parametrize("how", ["read", "write"])
@pytest.mark.parametrize("frozen", [False, True])
async def test_a_hung_transaction_does_not_hold_up_a_stop(cluster, monkeypatch, how, frozen):
    monkeypatch.setattr("bot.store.db.postgres._CLOSING_SECONDS", 0.05, raising=False)
    location, sessions = cluster.new_location(), []
    begun = threading.Event()

    def hang(connection):
        metadata.remember(connection, "note", "half done")
        sessions.append(connection.exec_driver_sql("SELECT pg_backend_pid()").scalar())
        if frozen:  # it answers nothing, not even a request to cancel
            os.kill(sessions[0], signal.SIGSTOP)
        begun.set()
        connection.exec_driver_sql("SELECT 1" if frozen else "SELECT pg_sleep(600)")

    def waiting_on():
        with cluster.connect(location.database) as observer:
            query = "SELECT wait_event FROM pg_stat_activity WHERE pid = %s"
            return observer.execute(query, sessions).fetchone()

    async def seen(state):
        return await asyncio.to_thread(waiting_on) == state

    try:
        async with asyncio.timeout(30), open_database(location, owner=True) as database:
            hung = asyncio.create_task(getattr(database, how)(hang))
            await asyncio.to_thread(begun.wait)
            if not frozen:
                await until(lambda: seen(("PgSleep",)))
    finally:
        if frozen:
            os.kill(sessions[0], signal.SIGCONT)
    with pytest.raises(StoreUnavailable):
        await hung
    await until(lambda: seen(None))  # the server has ended it too, so a new start is not refused
    async with open_database(location, owner=True) as database:
        assert await database.read(metadata.recall, "note") is None
