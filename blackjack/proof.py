"""Checks an exported record against its proof. Each finding names what differs."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from enum import Enum
from reprlib import repr as brief
from typing import Any, NamedTuple

from blackjack.cards import Card, format_cards, parse_cards
from blackjack.errors import BadField, BlackjackError
from blackjack.record import cards_field, field, net_chips, replay
from blackjack.rules import Rules
from blackjack.shoe import SHUFFLE_VERSION, Shoe, commitment, needs_shuffle


class Fault(Enum):
    """What can be wrong with a record. The values word it for the command line."""

    HASH = "the secret's hash is {hash}, which is not the commitment"
    ROUND_ID = "the round's id, {round_id}, is not the start of its secret's hash"
    CARD = "card {place} is recorded as {recorded}, but the shuffle gives {due}"
    SEEDS = "there is not one seed for each seat"
    SHUFFLE_DUE = "{count} cards were out of the shoe, when the rules call for a new one"
    PLACE_IN_SHOE = "it is number {number} of its shoe, with {count} cards dealt before it"
    NOT_VOID = "it is marked void, but was played to its end"
    SPARE_CARDS = "it holds {count} cards, but its moves draw only {drawn}"
    NET = "seat {seat}'s net is recorded as {recorded}, but the cards pay {due}"
    OUT_OF_ORDER = "it is number {number} of its shoe, but follows number {previous}"
    RULES_CHANGED = "its rules are not those of the round before it in its shoe"
    DEALT_CHANGED = "its dealt cards are not those that the round before it left out of the shoe"
    DEALT_UNRELATED = "its dealt cards do not follow from an earlier round of its shoe"
    INVALID = "{detail}"  # a malformed field or an illegal move


class Finding:
    """A fault, with the values that its sentence names."""

    def __init__(self, fault: Enum, **values: object) -> None:
        self.fault = fault
        self.values = {name: str(value) for name, value in values.items()}

    def __str__(self) -> str:
        return str(self.fault.value).format(**self.values)


def findings(record: Any) -> list[Finding]:
    """What is wrong with a record: nothing, if its cards, moves and payouts all follow."""
    found: list[Finding] = []
    for check in (_shuffle, _play):
        try:
            if not isinstance(record, dict):
                raise BadField(f"a record is a JSON object, not {brief(record)}")
            found.extend(check(record))
        except BlackjackError as error:
            found.append(Finding(Fault.INVALID, detail=error))
    return list({str(finding): finding for finding in found}.values())


def differences(record: Any) -> list[str]:
    return [str(finding) for finding in findings(record)]


class Link(NamedTuple):
    """A sound round's place in its shoe."""

    number: int
    rules: Rules
    before: tuple[Card, ...]  # the cards out of the shoe, sorted
    after: tuple[Card, ...]


def link(record: Mapping[str, Any]) -> Link:
    state, dealt = replay(record), _dealt(record["proof"])
    number = record.get("number", 2 if dealt else 1)
    return Link(number, state.rules, tuple(sorted(dealt)), tuple(sorted(dealt + state.drawn)))


def break_in_shoe(earlier: Link, later: Link, *, gaps: bool = False) -> Finding | None:
    """Why one round cannot follow another. With ``gaps``, others may have come between them."""
    skipped = later.number - earlier.number - 1
    if skipped < 0 or (skipped and not gaps):
        return Finding(Fault.OUT_OF_ORDER, number=later.number, previous=earlier.number)
    if later.rules != earlier.rules:
        return Finding(Fault.RULES_CHANGED)
    if skipped:
        if not Counter(earlier.after) < Counter(later.before):
            return Finding(Fault.DEALT_UNRELATED)
    elif later.before != earlier.after:
        return Finding(Fault.DEALT_CHANGED)
    return None


def recomputed_cards(record: Mapping[str, Any]) -> str:
    """As many cards as the record holds, drawn afresh from its secret and seeds."""
    proof = field(record, "proof", dict, "an object")
    seeds = field(proof, "seeds", list, "a list")
    if not all(isinstance(seed, str) and _encodes(seed) for seed in seeds):
        raise BadField("each seed must be text")
    dealt = cards_field(proof, "dealt", "")
    shoe, cards = Shoe.shuffled(_rules(record).decks, _secret(proof), seeds, dealt), []
    for _ in _cards(record):
        card, shoe = shoe.draw()
        cards.append(card)
    return format_cards(cards)


def _shuffle(record: Mapping[str, Any]) -> Iterator[Finding]:
    proof = field(record, "proof", dict, "an object")
    if (version := field(proof, "version", int, "a whole number")) != SHUFFLE_VERSION:
        raise BadField(f"the shuffle is version {brief(version)}; this checks {SHUFFLE_VERSION}")
    hashed = commitment(_secret(proof))
    if hashed != field(proof, "commitment", str, "text").lower():
        yield Finding(Fault.HASH, hash=hashed)
    if re.fullmatch("[0-9a-f]{16}", named := str(record.get("round"))) and named != hashed[:16]:
        yield Finding(Fault.ROUND_ID, round_id=named)
    drawn = parse_cards(recomputed_cards(record))
    for place, pair in enumerate(zip(_cards(record), drawn, strict=True), 1):
        if pair[0] != pair[1]:
            yield Finding(Fault.CARD, place=place, recorded=pair[0], due=pair[1])
            break
    if len(proof["seeds"]) != len(field(record, "bets", list, "a list of chips")):
        yield Finding(Fault.SEEDS)
    out = len(_dealt(proof))
    number = field(record, "number", int, "a whole number", 2 if out else 1)
    if out and needs_shuffle(_rules(record), out):
        yield Finding(Fault.SHUFFLE_DUE, count=out)
    elif number < 1 or (number == 1) != (out == 0):
        yield Finding(Fault.PLACE_IN_SHOE, number=brief(number), count=out)


def _play(record: Mapping[str, Any]) -> Iterator[Finding]:
    state, stated = replay(record), field(record, "net", list, "a list of chips")
    if record.get("void") and state.over:
        yield Finding(Fault.NOT_VOID)
    # A replay ignores spare cards. The bot records none, so here they mean that a move was changed.
    if (held := len(_cards(record))) != len(state.drawn):
        yield Finding(Fault.SPARE_CARDS, count=held, drawn=len(state.drawn))
    if len(stated) != len(state.seats):
        raise BadField("there is not one net for each seat")
    for seat, (claimed, due) in enumerate(zip(stated, net_chips(state), strict=True), 1):
        if claimed != due or isinstance(claimed, bool):
            yield Finding(Fault.NET, seat=seat, recorded=brief(claimed), due=due)


def _cards(record: Mapping[str, Any]) -> tuple[Card, ...]:
    return parse_cards(cards_field(record, "cards"))


def _dealt(proof: Mapping[str, Any]) -> tuple[Card, ...]:
    return parse_cards(cards_field(proof, "dealt", ""))


def _rules(record: Mapping[str, Any]) -> Rules:
    return Rules.parse(field(record, "rules", dict, "an object", {}))


def _secret(proof: Mapping[str, Any]) -> bytes:
    written = field(proof, "secret", str, "text")
    try:
        return bytes.fromhex(written)
    except ValueError:
        raise BadField("the secret is not hexadecimal") from None


def _encodes(text: str) -> bool:
    return not any("\ud800" <= char <= "\udfff" for char in text)
