"""Checks an exported record against its proof. Each finding names what differs."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from reprlib import repr as brief
from typing import Any, NamedTuple

from blackjack.cards import Card, format_cards, parse_cards
from blackjack.errors import BadField, BlackjackError
from blackjack.record import cards_field, field, net_chips, replay
from blackjack.rules import Rules
from blackjack.shoe import SHUFFLE_VERSION, Shoe, commitment, needs_shuffle


def differences(record: Any) -> list[str]:
    """What is wrong with a record: nothing, if its cards, moves and payouts all follow."""
    found: list[str] = []
    for check in (_shuffle, _play):
        try:
            if not isinstance(record, dict):
                raise BadField(f"a record is a JSON object, not {brief(record)}")
            found.extend(check(record))
        except BlackjackError as error:
            found.append(str(error))
    return list(dict.fromkeys(found))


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


def break_in_shoe(earlier: Link, later: Link, *, gaps: bool = False) -> str | None:
    """Why one round cannot follow another. With ``gaps``, others may have come between them."""
    skipped = later.number - earlier.number - 1
    if skipped < 0 or (skipped and not gaps):
        return f"it is number {later.number} of its shoe, but follows number {earlier.number}"
    if later.rules != earlier.rules:
        return "its rules are not those of the round before it in its shoe"
    if skipped:
        if not Counter(earlier.after) < Counter(later.before):
            return "its dealt cards do not follow from an earlier round of its shoe"
    elif later.before != earlier.after:
        return "its dealt cards are not those that the round before it left out of the shoe"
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


def _shuffle(record: Mapping[str, Any]) -> Iterator[str]:
    proof = field(record, "proof", dict, "an object")
    if (version := field(proof, "version", int, "a whole number")) != SHUFFLE_VERSION:
        raise BadField(f"the shuffle is version {brief(version)}; this checks {SHUFFLE_VERSION}")
    hashed = commitment(_secret(proof))
    if hashed != field(proof, "commitment", str, "text").lower():
        yield f"the secret's hash is {hashed}, which is not the commitment"
    if re.fullmatch("[0-9a-f]{16}", named := str(record.get("round"))) and named != hashed[:16]:
        yield f"the round's id, {named}, is not the start of its secret's hash"
    drawn = parse_cards(recomputed_cards(record))
    for place, pair in enumerate(zip(_cards(record), drawn, strict=True), 1):
        if pair[0] != pair[1]:
            yield f"card {place} is recorded as {pair[0]}, but the shuffle gives {pair[1]}"
            break
    if len(proof["seeds"]) != len(field(record, "bets", list, "a list of chips")):
        yield "there is not one seed for each seat"
    out = len(_dealt(proof))
    number = field(record, "number", int, "a whole number", 2 if out else 1)
    if out and needs_shuffle(_rules(record), out):
        yield f"{out} cards were out of the shoe, when the rules call for a new one"
    elif number < 1 or (number == 1) != (out == 0):
        yield f"it is number {brief(number)} of its shoe, with {out} cards dealt before it"


def _play(record: Mapping[str, Any]) -> Iterator[str]:
    state, stated = replay(record), field(record, "net", list, "a list of chips")
    if record.get("void") and state.over:
        yield "it is marked void, but was played to its end"
    # A replay ignores spare cards. The bot records none, so here they mean that a move was changed.
    if (held := len(_cards(record))) != len(state.drawn):
        yield f"it holds {held} cards, but its moves draw only {len(state.drawn)}"
    if len(stated) != len(state.seats):
        raise BadField("there is not one net for each seat")
    for seat, (claimed, due) in enumerate(zip(stated, net_chips(state), strict=True), 1):
        if claimed != due or isinstance(claimed, bool):
            yield f"seat {seat}'s net is recorded as {brief(claimed)}, but the cards pay {due}"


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
