"""Grades finished rounds, off the click's path. The queue is stored, so a restart catches up."""

import asyncio
import time
from collections.abc import Callable, Sequence

import structlog

from blackjack.coach.review import review
from blackjack.coach.strategy import strategy
from blackjack.money import CHIP
from blackjack.rules import Rules
from bot.core.tasks import Tasks
from bot.features.coach.store import grades
from bot.store.db.database import Database, StoreUnavailable
from bot.store.play.tallies import HOUSE_SCALE, Grade

log = structlog.get_logger()
_RETRY_SECONDS = 30
_GATHER_SECONDS = 0.25  # while rounds keep ending, a few large batches cost less than many small
_RUSH = 0.5  # the share of a core that clicks take, above which grading waits
_REST, _LONGEST_REST_SECONDS = 3, 0.02  # after a round: this many times what grading it took
_MOST_WAITS = 120  # before each batch, so that grading never stops


class Grader:
    """Works through the stored queue of finished rounds in the background."""

    def __init__(
        self,
        database: Database,
        tasks: Tasks,
        at_work: Callable[[], int] = lambda: 0,
        overlapping: Callable[[], bool] = lambda: False,
    ) -> None:
        """It is told how many clicks are in progress, and whether any have lately overlapped."""
        self._overlapping = overlapping
        self._at_work = at_work
        self._database = database
        self._tasks = tasks
        self._working = asyncio.Lock()
        self._queued = False

    def wake(self) -> None:
        if not self._queued:
            self._queued = True
            self._tasks.spawn(self._drain())

    async def _drain(self) -> None:
        async with self._working:
            await self._give_way()
            self._queued = False
            try:
                while not self._tasks.stopping and (
                    batch := await self._database.read(grades.waiting, self._database.shards)
                ):
                    graded = await asyncio.to_thread(_grade_all, batch, self._at_work)
                    await self._database.write(grades.file, graded)
                    if self._queued and len(batch) < grades.AT_ONCE:
                        await asyncio.sleep(_GATHER_SECONDS)
                    await self._give_way()
            except StoreUnavailable:
                self._queued = True
                self._tasks.later(_RETRY_SECONDS, self._drain)

    async def _give_way(self) -> None:
        """Wait out a rush of clicks, which would have to share the interpreter with the coach."""
        for _ in range(_MOST_WAITS):
            if not self._overlapping() or self._tasks.stopping:
                return
            began, used = time.perf_counter(), time.process_time()
            await asyncio.sleep(_GATHER_SECONDS)
            if time.process_time() - used < _RUSH * (time.perf_counter() - began):
                return


def _grade_all(
    batch: Sequence[grades.Waiting], at_work: Callable[[], int]
) -> list[tuple[grades.Waiting, list[Grade] | None]]:
    graded: list[tuple[grades.Waiting, list[Grade] | None]] = []
    for item in batch:
        began = time.perf_counter()
        try:
            graded.append((item, _grade(item)))
        except Exception:  # one damaged record must not hold up the rest for ever
            log.exception("A round could not be graded", row=item.id)
            graded.append((item, None))
        if at_work():  # a commit would otherwise wait for this thread after each of its statements
            time.sleep(min(_REST * (time.perf_counter() - began), _LONGEST_REST_SECONDS))
    return graded


def _grade(item: grades.Waiting) -> list[Grade]:
    record, notes = item.read()
    if record.get("void"):
        return []
    edge = strategy(Rules.parse(record["rules"])).house_edge
    decisions = list(review(record, notes.short))
    found = []
    # Read every field that is stored later, so that a damaged record fails here and alone.
    seats = zip(record["bets"], map(int, record["players"]), map(round, record["net"]), strict=True)
    for seat, (bet, _, _) in enumerate(seats):
        theirs = [decision for decision in decisions if decision.seat == seat]
        in_time = (d for d in theirs if d.number not in (*notes.timed_out, *notes.unasked))
        # Following a hint earns no credit, but going against one is still a mistake.
        counted = [d for d in in_time if not (d.right and d.number in notes.hinted)]
        found.append(
            Grade(
                decisions=len(counted),
                correct=sum(decision.right for decision in counted),
                house=round(edge * bet * CHIP * HOUSE_SCALE),
                mistakes=sum(decision.cost_cents for decision in theirs),
            )
        )
    return found
