"""Grades each seat's play in a finished round."""

from functools import lru_cache

from blackjack.coach.review import Decision, review_steps
from blackjack.coach.strategy import strategy
from blackjack.money import CHIP
from blackjack.record import steps
from blackjack.round import Round
from blackjack.rules import Rules
from bot.store.play.cursors import Finished
from bot.store.play.tallies import HOUSE_SCALE, Grade


@lru_cache(maxsize=256)  # each consumer of the feed asks about the same batch
def reviewed(finished: Finished) -> tuple[Round, list[Decision]]:
    """A round as it ended, and each of its decisions beside the best one."""
    record, notes = finished.read()
    played, dealt = list(steps(record)), record.get("proof", {}).get("dealt", "")
    return played[-1].round, list(review_steps(played, dealt, notes.short))


def grade(finished: Finished) -> list[Grade] | None:
    """A grade for each seat, unless the round was voided. None if it adds to no statistic."""
    if finished.season is None:
        return None
    record, notes = finished.read()
    if record.get("void"):
        return []
    edge = strategy(Rules.parse(record["rules"])).house_edge
    decisions = reviewed(finished)[1]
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
