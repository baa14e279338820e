"""The writer's real connection, with faults put in at the moment of the commit."""

from contextlib import suppress
from unittest.mock import patch

from sqlalchemy import text

from bot.store.db.errors import StoreUnavailable
from bot.store.db.writer import InDoubt

FAULTS = ("failed", "doubt, landed", "doubt, lost", "crash before", "crash after")


class _RollBack(Exception):
    pass


def hang_up(observer, pid):
    """Have PostgreSQL end one of its sessions, and wait until that has gone."""
    with observer.connect() as connection:
        connection.execute(text("SELECT pg_terminate_backend(:pid)"), {"pid": pid})
        while connection.scalar(text("SELECT count(*) FROM pg_locks WHERE pid=:pid"), {"pid": pid}):
            pass


class FaultyConnection:
    """``observer`` is an engine of the test's own, on the same database."""

    def __init__(self, real, observer, note=lambda event: None):
        self._real, self._observer, self._note = real, observer, note
        self.faults = []  # for the next transactions to meet
        self.down = self.dead = self.doubting = False
        self.unanswered = 0  # how many times a question about a commit in doubt is to fail
        self.on_commit = []
        self._landed = False

    def __getattr__(self, name):
        return getattr(self._real, name)

    def readers(self, count):
        return _Readers(self._real.readers(count), self)

    def transact(self, work):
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

    def landed(self):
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


class _Readers:
    def __init__(self, engine, line):
        self._engine, self._line = engine, line

    def __getattr__(self, name):
        return getattr(self._engine, name)

    def begin(self):
        if self._line.down:
            raise StoreUnavailable("no connection")
        return self._engine.begin()
