"""Parses JSON as people save it, once it is known to be within the limits."""

import json
import re
from decimal import Decimal
from reprlib import repr as brief
from typing import Any

from bot.features.import_export.readers.faults import BadImport, Fault, on_line
from bot.features.import_export.readers.limits import Limits

# Comments and code fences, as JSON has when it is copied from a chat or a page.
_AROUND = re.compile(r"(?:[\s\x1a]++|(?://|#)[^\r\n]*+|/\*.*?\*/|```[a-zA-Z]*+)*+", re.DOTALL)
# A sheet's title or heading can start with a bracket too: [Casino] balances.
_OPENING = re.compile(r'\{|\[\s*+(?:[{\["\]]|\Z)')
_LIST_OF_LISTS = re.compile(r"\[\s*+\[")


def json_start(opening: str) -> int | None:
    """Where the JSON begins in a file that opens with this text, or None if it is not JSON."""
    start = _past_comments(opening, 0)
    if _LIST_OF_LISTS.match(opening, start):
        raise BadImport(Fault.LIST_OF_LISTS)
    return start if _OPENING.match(opening, start) else None


def parse_json(text: str, start: int, limits: Limits) -> Any:
    # Each value follows one of these marks, so this bounds the memory before any is taken.
    if sum(map(text.count, ",[{")) > limits.json_values:
        raise limits.too_many_values()
    decoder = json.JSONDecoder(
        parse_float=Decimal, parse_constant=str, object_pairs_hook=_without_repeats
    )
    try:
        data, end = decoder.raw_decode(text, start)
        if (end := _past_comments(text, end)) < len(text):
            raise json.JSONDecodeError("Extra data", text, end)
    except json.JSONDecodeError as error:
        raise BadImport(Fault.NOT_JSON, on_line(error.lineno), error=error.msg) from None
    except (ValueError, ArithmeticError, RecursionError):
        raise BadImport(Fault.JSON_TOO_DEEP) from None
    return data


def _past_comments(text: str, start: int) -> int:
    return around.end() if (around := _AROUND.match(text, start)) else start


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise BadImport(Fault.KEY_REPEATED, key=brief(key))
            seen.add(key)
    return found
