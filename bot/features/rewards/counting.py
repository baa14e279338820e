"""Counts what each seat did in a finished round. Challenges and badges are goals for these counts.

No count depends on a bet's size. A result counts only in a round played without a mistake, so
that no goal is ever a reason to make a wrong move.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from blackjack.actions import INSURANCE_ANSWERS, Action
from blackjack.cards import total
from blackjack.coach.review import Decision
from blackjack.coach.strategy import UP_CARDS, Row, row_of, strategy
from blackjack.hands import Hand, Outcome
from blackjack.round import Round
from blackjack.rules import Rules
from bot.features.coach.grader import reviewed
from bot.store.play.cursors import Finished
from bot.store.play.notes import Notes

FULL_TABLE = 7
_SWEEP = 3  # seats, at least
_WON = (Outcome.WIN, Outcome.BLACKJACK)


class Count(StrEnum):
    """The values are a stored format. One that ends in RUN is the most that came in a row."""

    ROUNDS = auto()
    WITH_COMPANY = auto()
    FULL_TABLES = auto()
    DEALT_ACE = auto()
    DEALT_PAIR = auto()
    DEALT_SUITED = auto()
    DEALT_TWENTY = auto()
    BLACKJACKS = auto()
    SUITED_BLACKJACKS = auto()
    BLACKJACK_RUN = auto()
    # Results.
    WINS = auto()
    WIN_RUN = auto()
    DOUBLES_WON = auto()
    WON_WITH_21 = auto()
    WON_AGAINST_TEN = auto()
    DEALER_BUSTS = auto()
    PUSHES = auto()
    SEVENS = auto()
    FIVE_CARD_21S = auto()
    PERFECT_SPLITS = auto()
    SWEEPS = auto()
    # Right decisions, made in time and without a hint.
    RIGHT = auto()
    RIGHT_RUN = auto()
    PERFECT_RUN = auto()  # of rounds
    STIFF_HITS = auto()  # on a hard 12 to 16
    STIFF_STANDS = auto()
    SOFT_HANDS = auto()
    DOUBLES = auto()
    SPLITS = auto()
    SURRENDERS = auto()
    INSURANCE = auto()
    # Other features keep these, and give them through their plugins.
    PUZZLE_RUN = auto()
    PERFECT_PUZZLE_RUN = auto()
    PODIUMS = auto()
    TOURNAMENTS_WON = auto()


Counts = dict[str, int]
_RUNS = {count: f"{count}_now" for count in Count if count.endswith("_run")}
_MOVES = {
    Action.DOUBLE: Count.DOUBLES,
    Action.SPLIT: Count.SPLITS,
    Action.SURRENDER: Count.SURRENDERS,
}
_STIFF = {Action.HIT: Count.STIFF_HITS, Action.STAND: Count.STIFF_STANDS}


class Deed(NamedTuple):
    """One more toward a count or, if not ``done``, the end of its run."""

    toward: Count
    done: bool = True


def study(finished: Finished) -> list[list[Deed]] | None:
    """Each seat's deeds, in order. None for a round that was voided, or played for other chips."""
    record, notes = finished.read()
    if notes.bank or record.get("void"):
        return None
    state, decisions = reviewed(finished)
    # The players are read here too, so that a damaged record fails alone and not with its batch.
    seats = [seat for seat, _ in enumerate(map(int, record["players"]))]
    return [deeds(state, seat, [d for d in decisions if d.seat == seat], notes) for seat in seats]


def deeds(state: Round, seat: int, decisions: Sequence[Decision], notes: Notes) -> list[Deed]:
    # The chart's move is no mistake here, even where the exact cards beat it by a hair.
    judged = [each for each in decisions if each.right or not _is_charted(state.rules, each)]
    flawless = all(each.right for each in judged)
    # A hinted move earns nothing, and the clock's own is not the player's decision.
    in_time = (each for each in judged if each.number not in (*notes.timed_out, *notes.unasked))
    own = [each for each in in_time if not (each.right and each.number in notes.hinted)]
    found = [*map(Deed, _as_dealt(state, seat)), *(d for each in own for d in _decided(each))]
    found.append(Deed(Count.BLACKJACK_RUN, state.seats[seat].hands[0].natural))
    if (slipped := not all(each.right for each in own)) or (own and len(own) == len(judged)):
        found.append(Deed(Count.PERFECT_RUN, not slipped))
    if (net := state.net_cents(seat)) or not flawless:
        found.append(Deed(Count.WIN_RUN, flawless and (net or 0) > 0))
    return [*found, *map(Deed, _results(state, seat))] if flawless else found


def add(counts: Counts, done: Sequence[Deed]) -> list[tuple[Count, int]]:
    """Count these deeds, and give each value that a count has risen to."""
    risen = []
    for count, succeeded in done:
        best = counts.get(count, 0)
        now = best + 1
        if run := _RUNS.get(count):
            now = counts[run] = counts.get(run, 0) + 1 if succeeded else 0
        if now > best:
            counts[count] = now
            risen.append((count, now))
    return risen


def progress(counts: Counts, count: Count, goal: int) -> int:
    """How far a goal has got. Until it is reached, a run shows where it stands now."""
    if counts.get(count, 0) >= goal:
        return goal
    return counts.get(_RUNS.get(count, count), counts.get(count, 0))


def _as_dealt(state: Round, seat: int) -> Iterator[Count]:
    seats = len(state.seats)
    first, second = state.drawn[seat], state.drawn[seats + 1 + seat]
    natural, suited = state.seats[seat].hands[0].natural, first.suit == second.suit
    dealt = {
        Count.ROUNDS: True,
        Count.WITH_COMPANY: seats > 1,
        Count.FULL_TABLES: seats == FULL_TABLE,
        Count.DEALT_ACE: first.is_ace or second.is_ace,
        Count.DEALT_PAIR: first.rank == second.rank,
        Count.DEALT_SUITED: suited,
        Count.DEALT_TWENTY: {first.points, second.points} in ({10}, {1, 9}),
        Count.BLACKJACKS: natural,
        Count.SUITED_BLACKJACKS: natural and suited,
    }
    return (count for count, was in dealt.items() if was)


def _is_charted(rules: Rules, decision: Decision) -> bool:
    points, held = [card.points for card in decision.hand.cards if card], decision.hand.total
    if decision.action in INSURANCE_ANSWERS or not (held and decision.up):
        return decision.action is Action.DECLINE
    drawn = len(points) > 2
    row = Row("soft" if held.soft else "hard", held.points) if drawn else row_of(*points)
    if (line := strategy(rules).chart.get(row)) is None:
        return False
    cell = line[UP_CARDS.index(decision.up.points)]
    return decision.action is (cell.otherwise if drawn else cell.best)


def _decided(decision: Decision) -> Iterator[Deed]:
    yield Deed(Count.RIGHT_RUN, decision.right)
    if not decision.right:
        return
    yield Deed(Count.RIGHT)
    action, held = decision.action, decision.hand.total
    if action in INSURANCE_ANSWERS:
        yield Deed(Count.INSURANCE)
    elif held and held.soft:
        yield Deed(Count.SOFT_HANDS)
    elif held and 12 <= held.points <= 16 and action in _STIFF:
        yield Deed(_STIFF[action])
    if action in _MOVES:
        yield Deed(_MOVES[action])


def _results(state: Round, seat: int) -> Iterator[Count]:
    hands = state.seats[seat].hands
    outcomes = [state.outcome(hand) for hand in hands]
    won = [hand for hand, outcome in zip(hands, outcomes, strict=True) if outcome in _WON]
    if Outcome.PUSH in outcomes:
        yield Count.PUSHES
    for hand in won:
        yield from _won_with(state, hand)
    if len(won) == len(hands) > 1:
        yield Count.PERFECT_SPLITS
    everyone = range(len(state.seats))
    if won and len(everyone) >= _SWEEP and all((state.net_cents(n) or 0) > 0 for n in everyone):
        yield Count.SWEEPS


def _won_with(state: Round, hand: Hand) -> Iterator[Count]:
    ranks, drew_21 = sorted(card.rank for card in hand.cards), hand.total.points == 21
    won = {
        Count.WINS: True,
        Count.DOUBLES_WON: hand.doubled,
        Count.WON_WITH_21: drew_21 and not hand.natural,
        Count.WON_AGAINST_TEN: state.dealer[0].points in (1, 10),
        Count.DEALER_BUSTS: not hand.natural and total(state.dealer).bust,
        Count.SEVENS: ranks == ["7", "7", "7"],
        Count.FIVE_CARD_21S: drew_21 and len(ranks) >= 5,
    }
    return (count for count, was in won.items() if was)
