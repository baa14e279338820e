"""The real backend, on the simulation's schedule, with faults put in at the moment of a commit."""

import asyncio
from contextlib import suppress
from unittest.mock import patch

from sqlalchemy import text

from bot.store.db.errors import StoreUnavailable
from bot.store.db.writer import InDoubt
from tests.simulation.loop import WRITER

FAULTS = ("failed", "doubt, landed", "doubt, lost", "crash before", "crash after")


class _RollBack(Exception):
    pass


def hang_up(observer, pid):
    """Have PostgreSQL end one of its sessions, and wait until that has gone."""
    with observer.connect() as connection:
        connection.execute(text("SELECT pg_terminate_backend(:pid)"), {"pid": pid})
        while connection.scalar(text("SELECT count(*) FROM pg_locks WHERE pid=:pid"), {"pid": pid}):
            pass


class _Blocking:
    """A backend whose coroutines are run to their end, on a real event loop of their own."""

    def __init__(self, backend):
        self._backend, self.loop = backend, asyncio.new_event_loop()

    def __getattr__(self, name):
        method = getattr(self._backend, name)
        return lambda *args, **kwargs: self.loop.run_until_complete(method(*args, **kwargs))


class FaultyBackend:
    """Each call waits as a job of the simulation's loop, and then runs whole on a real loop.

    So the work goes through aiosqlite or psycopg, in an order that the seed alone decides.
    ``observer`` is an engine of the test's own, on the same database.
    """

    def __init__(self, real, observer, note=lambda event: None):
        self._real, self._observer, self._note = _Blocking(real), observer, note
        self.faults = []  # for the next transactions to meet
        self.down = self.dead = self.doubting = False
        self.unanswered = 0  # how many times a question about a commit in doubt is to fail
        self.on_commit = []
        self._landed = False

    async def open(self, **options):
        await self._job(None, lambda: self._real.open(**options))

    async def read(self, work):
        return await self._job(None, self._read, work)

    async def transact(self, work):
        return await self._job(WRITER, self._transact, work)

    async def landed(self):
        return await self._job(WRITER, self._ask_if_landed)

    async def scrub(self):
        await self._job(WRITER, self._real.scrub)

    def hurry(self):
        """Each call runs whole, so none can be hanging."""

    async def close(self):
        await self._job(WRITER, self._real.close)
        self._real.loop.close()

    def _job(self, executor, call, *arguments):
        return asyncio.get_running_loop().run_in_executor(executor, call, *arguments)

    def _read(self, work):
        if self.down:
            raise StoreUnavailable("no connection")
        return self._real.read(work)

    def _transact(self, work):
        if self.dead or self.down:
            raise StoreUnavailable("no connection")
        self.on_commit = []
        if not self.faults:
            return self._committed(self._real.transact(work))
        fault = self.faults[0]
        if fault.startswith("doubt") and self._observer.dialect.name == "postgresql":
            return self._cut_off(work)
        lands = fault in ("doubt, landed", "crash after")
        result = self._committed(self._real.transact(work)) if lands else self._undone(work)
        self._note(self.faults.pop(0))
        self.dead = fault.startswith("crash")
        if fault.startswith("doubt"):
            self.doubting, self._landed = True, lands
            raise InDoubt(result)
        if not lands:
            raise StoreUnavailable("the commit failed")
        return result

    def _ask_if_landed(self):
        if (self.down or self.unanswered) and not self.dead:
            self.unanswered = max(0, self.unanswered - 1)
            self._note("doubt, lasting")
            raise StoreUnavailable("no connection")
        real = self._observer.dialect.name == "postgresql"
        answer = self._real.landed() if real else self._landed
        self.doubting = False
        return answer

    def _committed(self, result):
        for tell in self.on_commit:
            tell()
        return result

    def _undone(self, work):
        results = []

        def all_but_commit(connection):
            results.append(work(connection))
            raise _RollBack

        with suppress(_RollBack):
            self._real.transact(all_but_commit)
        return results[0]

    def _cut_off(self, work):
        """The driver itself meets a dead session, just before its COMMIT or just after."""

        def commit(driver):
            fault = self.faults.pop(0)
            self._note(fault)
            self.doubting = True
            if fault == "doubt, landed":
                driver.commit()
                self._committed(None)
            hang_up(self._observer, driver.info.backend_pid)
            driver.execute("COMMIT")

        def doomed(connection):
            result = work(connection)
            cut = patch.object(
                connection.dialect, "do_commit", lambda pooled: commit(pooled.dbapi_connection)
            )
            cut.start()
            cuts.append(cut)
            return result

        cuts = []
        try:
            return self._real.transact(doomed)
        finally:
            for cut in cuts:
                cut.stop()
