"""The full record of a round played at a table, as it is stored and exported."""

import json
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

import orjson

from blackjack.money import CHIP
from blackjack.record import net_chips, record_of, version_of
from blackjack.shoe import SHUFFLE_VERSION, commitment
from bot.store.play.notes import Notes
from bot.store.play.rounds import EndedRound
from bot.tables.state import Play, round_id


def ended(play: Play, at: float) -> EndedRound:
    return _stamped(_record(play), at, play.notes)


def if_voided(play: Play) -> str:
    """The record of a round in play, as far as it has gone. It holds the secret."""
    return to_json(_record(play) | {"void": True})


def voided(stored: str, at: float) -> EndedRound | None:
    """Finish a record made by ``if_voided``, unless it is damaged too."""
    try:
        return _stamped(json.loads(stored), at, Notes())
    except (ValueError, KeyError, TypeError, ArithmeticError):
        return None


def to_json(value: Any) -> str:
    return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS).decode()


def _stamped(record: dict[str, Any], at: float, notes: Notes) -> EndedRound:
    when = datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    seats = zip(record["players"], record["net"], strict=True)
    nets = {int(player): int(Decimal(str(net)) * CHIP) for player, net in seats}
    shoe = None if record.get("number") == 1 else str(record.get("shoe"))
    return EndedRound(str(record["round"]), to_json(record | {"ended": when}), nets, notes, shoe)


def _record(play: Play) -> dict[str, Any]:
    return {
        "version": version_of(play.round),
        "round": round_id(play.secret),
        "ended": None,
        "shoe": play.shoe.id,
        "number": play.shoe.number,
        "players": [str(member.user_id) for member in play.members],
        **record_of(play.round),
        "net": net_chips(play.round),
        "proof": {
            "version": SHUFFLE_VERSION,
            "commitment": commitment(play.secret),
            "secret": play.secret.hex(),
            "seeds": list(play.seeds),
            "dealt": play.shoe.dealt,
        },
    }
