"""The round record: writing one, and replaying one (specified in docs/records.md)."""

from collections.abc import Iterator, Mapping
from reprlib import repr as brief
from typing import Any, NamedTuple, TypeVar

from blackjack.actions import Action
from blackjack.cards import format_cards
from blackjack.errors import BadField, IllegalAction
from blackjack.money import CHIP, json_chips
from blackjack.round import Phase, Round, parse_action
from blackjack.rules import Rules, spelt_as
from blackjack.shoe import Shoe

IN_TURNS, TOGETHER = 1, 2  # the record's versions
_ACTIONS = tuple(Action)
_T = TypeVar("_T")


class Step(NamedTuple):
    """A round, and the decision that led to it: none for the deal."""

    round: Round
    seat: int | None = None
    action: Action | None = None


def record_of(state: Round) -> dict[str, Any]:
    """The fields that replay a round, as far as it has gone."""
    answers = {}
    for number, seat in enumerate(state.seats):
        if seat.insured is not None:
            answers[number] = Action.INSURE if seat.insured else Action.DECLINE
        elif not state.together:
            break  # with no ``seats``, a later seat's answer would be read as this one's
    record: dict[str, Any] = {
        "rules": state.rules.switches(),
        "bets": [seat.bet_cents // CHIP for seat in state.seats],
        "cards": format_cards(state.drawn),
        "actions": [action.value for action in (*answers.values(), *state.moves)],
    }
    if state.together:
        record["seats"] = [*answers, *state.movers]
    return record


def version_of(state: Round) -> int:
    return TOGETHER if state.together else IN_TURNS


def next_action_number(state: Round, seat: int) -> int:
    """Where in the record's actions this seat's next decision will stand.

    In a round played together, that holds only until another seat moves.
    """
    if state.phase is Phase.INSURANCE:
        return seat
    return len(state.moves) + len(state.seats) * state.dealer[0].is_ace


def net_chips(state: Round) -> list[int | float]:
    """Each seat's net for a record. In a voided round, a seat still in play has none."""
    return [json_chips(state.net_cents(seat) or 0) for seat in range(len(state.seats))]


def replay(record: Mapping[str, Any]) -> Round:
    """Play a record through. The round is over, unless the record is void."""
    *_, last = steps(record)
    return last.round


def steps(record: Mapping[str, Any]) -> Iterator[Step]:
    if not isinstance(record, Mapping):
        raise BadField(f"a record is a JSON object, not {brief(record)}")
    version = field(record, "version", int, "a whole number", IN_TURNS)
    if version not in (IN_TURNS, TOGETHER):
        raise BadField(
            f"the record is version {brief(version)}; this reads {IN_TURNS} and {TOGETHER}"
        )
    rules = Rules.parse(field(record, "rules", dict, "an object", {}))
    bets = field(record, "bets", list, "a list of chips")
    shoe = Shoe.stacked(cards_field(record, "cards"))
    words = field(record, "actions", list, "a list", [])
    actions = [parse_action(spelt_as(word, _ACTIONS)) for word in words]
    void = field(record, "void", bool, "true or false", False)

    state = Round.deal(rules, bets, shoe, together=version == TOGETHER or "seats" in record)
    seats = _seats(record, len(actions), len(bets)) if state.together else None
    yield Step(state)
    for number, action in enumerate(actions, 1):
        if state.over:
            raise BadField(f"action {number} ({action}) is surplus: the round is over")
        seat = seats[number - 1] if seats else state.waiting_for[0]
        try:
            state = state.play(seat, action)
        except IllegalAction as error:
            raise BadField(f"action {number} is illegal: seat {seat + 1} {error}") from error
        yield Step(state, seat, action)
    if not (state.over or void):
        owed = "to insure or decline" if state.phase is Phase.INSURANCE else "to play"
        raise BadField(f"an action is missing: seat {state.waiting_for[0] + 1} has yet {owed}")


def cards_field(record: Mapping[str, Any], name: str, default: str | None = None) -> str:
    """A field of cards, which people also separate with commas."""
    return field(record, name, str, 'text such as "AS TD 7H"', default).replace(",", " ")


def field(
    record: Mapping[str, Any], name: str, kind: type[_T], expected: str, default: _T | None = None
) -> _T:
    if name not in record and default is None:
        raise BadField(f"{name} is missing")
    value = record.get(name, default)
    if type(value) is not kind:
        raise BadField(f"{name} must be {expected}, not {brief(value)}")
    return value


def _seats(record: Mapping[str, Any], actions: int, bets: int) -> list[int]:
    """The seat that took each action."""
    seats: list[int] = field(record, "seats", list, "a list of seat numbers")
    if len(seats) != actions:
        raise BadField(
            f"seats lists {len(seats)} and actions {actions}: each action needs its seat"
        )
    for seat in seats:
        if type(seat) is not int or not 0 <= seat < bets:
            raise BadField(
                f"each of seats must be a whole number from 0 to {bets - 1}, not {brief(seat)}"
            )
    return seats
