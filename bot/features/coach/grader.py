"""Grades finished rounds, off the click's path. The queue is stored, so a restart catches up."""

import asyncio
from collections.abc import Sequence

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


class Grader:
    """Works through the stored queue of finished rounds in the background."""

    def __init__(self, database: Database, tasks: Tasks) -> None:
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
            self._queued = False
            try:
                while not self._tasks.stopping and (
                    batch := await self._database.read(grades.waiting, self._database.shards)
                ):
                    graded = await asyncio.to_thread(_grade_all, batch)
                    await self._database.write(grades.file, graded)
                    if self._queued and len(batch) < grades.AT_ONCE:
                        await asyncio.sleep(_GATHER_SECONDS)
            except StoreUnavailable:
                self._queued = True
                self._tasks.later(_RETRY_SECONDS, self._drain)


def _grade_all(batch: Sequence[grades.Waiting]) -> list[tuple[grades.Waiting, list[Grade] | None]]:
    graded: list[tuple[grades.Waiting, list[Grade] | None]] = []
    for item in batch:
        try:
            graded.append((item, _grade(item)))
        except Exception:  # one damaged record must not hold up the rest for ever
            log.exception("A round could not be graded", row=item.id)
            graded.append((item, None))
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
