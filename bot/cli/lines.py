"""Reads JSON Lines as editors and shells save them."""

import io
import json
from collections.abc import Iterator
from typing import Any, BinaryIO

from blackjack.errors import BadField
from bot.core.decoding import detect


def lines(file: BinaryIO) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number, as soon as it arrives."""
    source: Any = file if hasattr(file, "peek") else io.BufferedReader(file)
    # A stream cannot be read ahead, so it is UTF-8 unless it starts with another's mark.
    start = detect(source.peek(4)[:4])
    encoding = start.encoding if start and start.bom else "utf-8"
    text = io.TextIOWrapper(source, encoding=encoding, errors="replace")
    for number, line in enumerate(text, 1):
        # Joined files have a byte-order mark at the start of each part.
        if stripped := line.strip().lstrip("\ufeff"):
            yield number, stripped


def parse_json(line: str) -> Any:
    try:
        return json.loads(line, parse_float=_number)
    except json.JSONDecodeError as error:
        cause = f"{error.msg} at column {error.colno}"
    except (ValueError, RecursionError):
        cause = "a number is too long, or the nesting too deep"
    raise BadField(f"not JSON ({cause}): write one whole object on each line")


def _number(text: str) -> int | float:
    """Some JSON writers spell 100 as 100.0."""
    value = float(text)
    return int(value) if value.is_integer() else value
