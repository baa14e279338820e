"""Reads JSON as editors and shells save it: a value on each line, or spread over several."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from blackjack.errors import BadField

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*")
_FENCE = re.compile("```[a-z]*")  # around text that was copied from a chat


def values(file: BinaryIO) -> Iterator[tuple[int, Any]]:
    """Each value and its first line, as soon as it is whole. What is not JSON is a BadField."""
    return ((block[0][0], value) for block in _blocks(_lines(file)) for value in _parse(block))


def _lines(file: BinaryIO) -> Iterator[tuple[int, str]]:
    source: Any = file if hasattr(file, "peek") else io.BufferedReader(file)
    text = io.TextIOWrapper(source, json.detect_encoding(source.peek(4)), "replace")
    for number, line in enumerate(text, 1):
        # Joined files have a byte-order mark at the start of each part.
        if (stripped := line.lstrip("\ufeff").rstrip()) and not _FENCE.fullmatch(stripped):
            yield number, stripped


def _blocks(numbered: Iterable[tuple[int, str]]) -> Iterator[list[tuple[int, str]]]:
    """Group lines until their brackets close."""
    block: list[tuple[int, str]] = []
    depth = 0
    for number, line in numbered:
        # In a file of one object a line, one that is cut short must not take in the rest.
        if len(block) == 1 and block[0][1][0] == "{" and line[0] in "{[":
            yield block
            block, depth = [], 0
        block.append((number, line))
        bare = _STRING.sub("", line)
        depth += bare.count("{") + bare.count("[") - bare.count("}") - bare.count("]")
        if depth <= 0 or (len(block) == 1 and not _unfinished(line)):
            yield block
            block, depth = [], 0
    if block:
        yield block


def _unfinished(line: str) -> bool:
    """Whether this is JSON as far as it goes, so that it is worth waiting for more."""
    try:
        _DECODER.decode(line)
    except (ValueError, RecursionError) as error:
        return isinstance(error, json.JSONDecodeError) and error.pos == len(line)
    return False


def _parse(block: list[tuple[int, str]]) -> list[Any]:
    text = "\n".join(line for _, line in block)
    found, at = [], len(text) - len(text.lstrip())
    try:
        while at < len(text):
            value, end = _DECODER.raw_decode(text, at)
            found.append(value)
            at = gap.end() if (gap := _BETWEEN_VALUES.match(text, end)) else end
    except json.JSONDecodeError as error:
        number = block[error.lineno - 1][0]
        cause = f"{error.msg.removesuffix(' at')} at line {number}, column {error.colno}"
        if error.pos == len(text):
            cause = f"it is cut short at line {number}"
    except (ValueError, RecursionError):
        cause = "a number is too long, or the nesting too deep"
    else:
        return found
    return [BadField(f"not JSON ({cause})")]


def _number(text: str) -> int | float:
    """Some JSON writers spell 100 as 100.0."""
    value = float(text)
    return int(value) if value.is_integer() else value


_DECODER = json.JSONDecoder(parse_float=_number)
