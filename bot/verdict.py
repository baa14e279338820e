"""Recomputes a stored round, and checks it against its id, its shoe and the ledger."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from blackjack.money import CHIP, json_chips
from blackjack.proof import break_in_shoe, differences, recomputed_cards
from blackjack.record import replay
from blackjack.round import Round
from bot.store.evidence import Evidence
from bot.store.ledger import NOBODY


@dataclass(frozen=True, slots=True)
class Sound:
    record: dict[str, Any]
    round: Round  # played again, on cards drawn again from the secret


def examine(evidence: Evidence, shown: str) -> Sound | list[str]:
    """The round, or what is wrong with it. ``shown`` is as much of its commitment as was given."""
    try:
        record = json.loads(evidence.record)
        if found := differences(record) or list(_at_odds(evidence, record, shown)):
            return found
        return Sound(record, replay(record | {"cards": recomputed_cards(record)}))
    except (ValueError, LookupError, TypeError, RecursionError):
        return ["the stored record cannot be read"]


def _at_odds(evidence: Evidence, record: dict[str, Any], shown: str) -> Iterator[str]:
    if not all(map(record["proof"]["commitment"].startswith, (evidence.round_id, shown))):
        yield "its commitment is not the one that you asked about"
    if record["number"] > 1:
        if evidence.previous is None:
            yield "the round before it in its shoe is missing"
        elif broken := break_in_shoe(json.loads(evidence.previous), record):
            yield broken
    for seat, (player, net) in enumerate(zip(record["players"], record["net"], strict=True), 1):
        if int(player) != NOBODY and (paid := evidence.paid[int(player)]) != round(net * CHIP):
            yield f"seat {seat}'s net is {net}, but the ledger paid {json_chips(paid)}"
