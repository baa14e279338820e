"""The JSON of UnbelievaBoat and of Red."""

import json
import re
from decimal import Decimal
from reprlib import repr as brief
from typing import Any

from bot.features.import_export.readers.entries import BadImport, Parsed
from bot.features.import_export.readers.figures import decimal_point, parse_balance

_RED_BANK = "384734293238749"
# Comments and code fences, as JSON has when it is copied from a chat or a page.
_PREAMBLE = re.compile(r"(?:\s++|(?://|#)[^\r\n]*+|/\*.*?\*/|```[a-zA-Z]*+)*+", re.DOTALL)
# A sheet's title or heading can start with a bracket too: [Casino] balances.
_OPENING = re.compile(r'\{|\[\s*+(?:[{\["\]]|\Z)')


def json_within(text: str) -> str | None:
    """The JSON without what surrounds it and on the same lines, or None if this is not JSON."""
    start = preamble.end() if (preamble := _PREAMBLE.match(text)) else 0
    if not _OPENING.match(text, start):
        return None
    return "\n" * text.count("\n", 0, start) + text[start:].rstrip().removesuffix("```")


def read_json(text: str, guild_id: int) -> Parsed:
    try:
        data = json.loads(
            text, parse_float=Decimal, parse_constant=str, object_pairs_hook=_without_repeats
        )
    except json.JSONDecodeError as error:
        raise BadImport(f"Line {error.lineno}: this is not JSON ({error.msg}).") from None
    except (ValueError, ArithmeticError, RecursionError):
        raise BadImport("The JSON holds a number that is too long, or nests too deep.") from None
    if isinstance(data, list):
        return _unbelievaboat(data)
    if isinstance(data.get("users"), list):
        parsed = _unbelievaboat(data["users"])
        if isinstance(pages := data.get("total_pages"), int) and pages > 1:
            parsed.warnings.append(f"This file is one page of {pages}. Import the others too.")
        return parsed
    if isinstance(data.get(_RED_BANK), dict):
        return _red(data[_RED_BANK], guild_id)
    raise BadImport("This JSON is neither UnbelievaBoat's leaderboard nor Red's bank settings.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise BadImport(f"The key {brief(key)} is repeated. Keep one of them.")
            seen.add(key)
    return found


def _unbelievaboat(users: list[Any]) -> Parsed:
    parsed = Parsed("UnbelievaBoat")
    for number, user in enumerate(users, 1):
        place = f"Entry {number}"
        parsed.add(place, _need(user, "user_id", place), _chips(_need(user, "total", place), place))
    return parsed


def _red(bank: dict[str, Any], guild_id: int) -> Parsed:
    settings = bank.get("GLOBAL")
    if isinstance(settings, dict) and settings.get("is_global") is True:
        accounts = bank.get("USER", {})
    else:
        servers = bank.get("MEMBER")
        servers = servers if isinstance(servers, dict) else {}
        if (accounts := servers.get(str(guild_id))) is None:
            listed = ", ".join(key[:20] for key in list(servers)[:5]) or "none"
            raise BadImport(f"Red's bank has no server {guild_id}. Its servers: {listed}.")
    if not isinstance(accounts, dict):
        raise BadImport("Red's accounts are not a JSON object.")
    parsed = Parsed("Red")
    for user_id, account in accounts.items():
        place = f"Account {user_id[:20]}"
        if not isinstance(account, dict):
            raise BadImport(f"{place}: this is not a JSON object.")
        chips = _chips(account.get("balance", 0), place)  # Red leaves out a default
        parsed.add(place, user_id, chips, account.get("name"))
    return parsed


def _need(item: Any, key: str, place: str) -> Any:
    if not isinstance(item, dict) or item.get(key) is None:
        raise BadImport(f"{place}: {key} is missing.")
    return item[key]


def _chips(value: Any, place: str) -> Decimal:
    if type(value) in (int, Decimal):
        return Decimal(value)
    return parse_balance(str(value), decimal_point([str(value)], ","), place)
