"""The one writer: transactions in turn, with group commit."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeVar

import structlog
from sqlalchemy import Connection

from bot.store.db.errors import StoreUnavailable, Superseded

log = structlog.get_logger()
_T = TypeVar("_T")
# Gives a result for each item, or the exception that refuses it and leaves the others be.
Together = Callable[[Connection, Sequence[Any]], Sequence[Any]]

_LARGEST_GROUP = 256
_ASK_AGAIN_SECONDS = 0.25
_STALLED_SECONDS = 30
_REPORTS = "reports"  # a key of ``Connection.info``


def report_on_commit(connection: Connection, report: object) -> None:
    """Have this given to the writer's ``on_report``, if the transaction commits."""
    connection.info.get(_REPORTS, []).append(report)


class InDoubt(Exception):
    """The connection broke during the commit, which may or may not have happened."""

    def __init__(self, result: Any) -> None:
        self.result = result


class WriteConnection(Protocol):
    """The connection that writes. Its work runs on another thread."""

    async def transact(self, work: Callable[[Connection], _T]) -> _T: ...

    async def landed(self) -> bool:
        """Whether the commit that was in doubt happened."""

    def hurry(self) -> None:
        """It is about to be closed, so give up soon on whatever hangs."""

    async def close(self) -> None: ...


@dataclass(slots=True)
class _Job:
    work: Together
    item: Any
    outcome: asyncio.Future[Any]
    alone: bool = False


class Writer:
    """A queue of writes, committed in order. Neighbours of one kind share a transaction."""

    def __init__(self, connection: WriteConnection) -> None:
        self._connection = connection
        self._queue: deque[_Job] = deque()
        self._draining: asyncio.Task[None] | None = None
        self._in_doubt = self._closing = self._stalled = False
        self.superseded = asyncio.Event()
        self.on_report: Callable[[Any], None] = lambda _: None

    def submit(self, work: Together, item: Any) -> asyncio.Future[Any]:
        """Queue a write. Cancelling the future does not stop it."""
        if self._in_doubt or self._closing:
            raise StoreUnavailable("the connection is down")
        if self._stalled:
            raise StoreUnavailable("it is not answering")
        job = _Job(work, item, asyncio.get_running_loop().create_future())
        self._queue.append(job)
        # No task waits on an empty queue.
        self._draining = self._draining or asyncio.create_task(self._drain())
        return job.outcome

    async def close(self) -> None:
        self._closing = True
        self._connection.hurry()
        try:
            if self._draining:
                await asyncio.wait([self._draining])
        finally:
            await self._connection.close()

    async def _drain(self) -> None:
        try:
            while queue := self._queue:
                group = [first := queue.popleft()]
                most = 1 if first.alone else _LARGEST_GROUP
                while queue and queue[0].work is first.work and len(group) < most:
                    group.append(queue.popleft())
                watch = asyncio.get_running_loop().call_later(_STALLED_SECONDS, self._stall)
                try:
                    await self._commit(group)
                finally:
                    watch.cancel()
                    self._stalled = False
        finally:
            self._draining = None

    async def _commit(self, group: list[_Job]) -> None:
        work, items = group[0].work, [job.item for job in group]
        reports: list[object] = []

        def transact(connection: Connection) -> Sequence[Any]:
            connection.info[_REPORTS] = reports
            return work(connection, items)

        try:
            outcomes = await self._connection.transact(transact)
        except InDoubt as doubt:
            failure = await self._resolve()
            outcomes = [failure] * len(group) if failure else doubt.result
        except StoreUnavailable as error:
            if isinstance(error, Superseded):
                self.superseded.set()
            # Fail the queued writes too: each would otherwise wait for the same lock timeout.
            self._refuse_queue(error)
            outcomes = [error] * len(group)
        except Exception as error:
            if len(group) > 1:  # one table's bug must not fail the others
                log.warning("A group failed, and is tried singly", error=type(error).__name__)
                self._queue.extendleft(replace(job, alone=True) for job in reversed(group))
                return
            outcomes = [error]
        for job, outcome in zip(group, outcomes, strict=True):
            _finish(job, outcome)
        if not all(isinstance(outcome, Exception) for outcome in outcomes):
            for report in reports:
                self.on_report(report)

    async def _resolve(self) -> Exception | None:
        """Why the commit in doubt failed, if it did.

        Its callers wait for the truth, so no table's memory can part from its stored state.
        """
        self._in_doubt = True
        self._refuse_queue(StoreUnavailable("the connection is down"))
        while True:
            try:
                landed = await self._connection.landed()
            except Superseded:
                self.superseded.set()
            except Exception:
                if not self._closing:
                    await asyncio.sleep(_ASK_AGAIN_SECONDS)
                    continue
            else:
                self._in_doubt = False
                return None if landed else StoreUnavailable("the connection broke mid-commit")
            # Not StoreUnavailable, which promises that nothing was changed.
            return RuntimeError("stopped without learning whether a commit happened")

    def _stall(self) -> None:
        """Refuse the queue behind a transaction that hangs, and that may yet commit."""
        self._stalled = True
        self._refuse_queue(StoreUnavailable("it is not answering"))

    def _refuse_queue(self, error: StoreUnavailable) -> None:
        while self._queue:
            _finish(self._queue.popleft(), error)


def _finish(job: _Job, outcome: Any) -> None:
    if job.outcome.cancelled():
        return
    if isinstance(outcome, Exception):
        job.outcome.set_exception(outcome)
    else:
        job.outcome.set_result(outcome)
