"""One aiosqlite connection, which runs a whole transaction in one trip to its thread.

aiosqlite's public calls make a trip for each statement, and leave the work between statements on
the event loop, which doubles a lone click's time. So this module alone uses its private
``_execute`` and ``_conn``: pyproject.toml caps its version, and a test fails if either moves.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
from sqlalchemy import Engine, StaticPool, create_engine

from bot.store.db.errors import StoreUnavailable

_T = TypeVar("_T")


class SqliteConnection:
    """A connection that opens on first use. ``options`` are those of ``sqlite3.connect``."""

    def __init__(self, database: Path | str, **options: Any) -> None:
        self._connect = partial(aiosqlite.connect, database, isolation_level=None, **options)
        self._opened: aiosqlite.Connection | None = None
        self._opening = asyncio.Lock()
        self._closed = False

    @property
    def is_open(self) -> bool:
        return self._opened is not None

    async def run(self, work: Callable[[sqlite3.Connection], _T]) -> _T:
        """Run work on the connection's thread, after whatever was started before it."""
        opened = self._opened or await self._open()
        result: _T = await opened._execute(work, opened._conn)  # type: ignore[no-untyped-call]
        return result

    async def interrupt(self) -> None:
        """End the statement that is running, if there is one."""
        if self._opened:
            await self._opened.interrupt()

    async def close(self) -> None:
        """Wait for the work that has been started, then close."""
        async with self._opening:
            opened, self._opened, self._closed = self._opened, None, True
        if opened:
            await opened.close()

    async def _open(self) -> aiosqlite.Connection:
        async with self._opening:
            if self._closed:
                raise StoreUnavailable("the connection is closed")
            self._opened = self._opened or await self._connect()
            return self._opened


def run_once(database: Path | str, work: Callable[[sqlite3.Connection], _T], **options: Any) -> _T:
    """Open a connection, run work on it and close it. It blocks, so not for an event loop."""

    async def run() -> _T:
        connection = SqliteConnection(database, **options)
        try:
            return await connection.run(work)
        finally:
            await connection.interrupt()  # after Ctrl+C, so that closing does not wait for it
            await connection.close()

    return asyncio.run(run())


def engine_on(raw: sqlite3.Connection) -> Engine:
    """SQLAlchemy over an open connection, for use on that connection's thread."""
    return create_engine(
        "sqlite://",
        creator=lambda: raw,
        poolclass=StaticPool,
        pool_reset_on_return=None,  # the garbage collector would do it, on the wrong thread
        hide_parameters=True,  # an error must not print a snapshot's secret
    )
