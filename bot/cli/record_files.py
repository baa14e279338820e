"""Finds the round records in a file: one, one on each line, an array, or a /mydata export."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from itertools import count, takewhile
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import click

from blackjack.errors import BadField
from bot.cli.lines import values

_GZIP = b"\x1f\x8b"
_PART = re.compile(r"(.*\.gz)\.[0-9]{3}")


class Entry(NamedTuple):
    """One record, unchecked, and where it is in its file."""

    place: str  # such as "line 3"
    record: Any  # a BadField if there is no record to be read there
    own: bool = False  # among one member's rounds, so others of its shoe may be missing


def entries(file: BinaryIO) -> Iterator[Entry]:
    """Each record, as soon as it arrives."""
    name, numbers = _name(file), count(1)
    try:
        for line, value in values(_unpacked(file)):
            listed = _exported(value)
            if own := listed is not None:
                value = BadField("the export holds no rounds")
            elif value == []:
                value = BadField("the array is empty, and should hold a JSON object for each round")
            elif isinstance(value, list) and any(isinstance(each, dict) for each in value):
                listed = value
            if not listed:
                next(numbers)
                yield Entry(f"line {line}", value)
            for record in listed or ():
                yield Entry(_place(next(numbers), record), record, own)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise click.ClickException(
            f"{name} is cut short or damaged. If it came in parts, put them all in one folder."
        ) from None


def nothing_in(file: BinaryIO) -> str:
    return f"{_name(file)} is empty, so there are no records to read."


def _name(file: BinaryIO) -> str:
    name = getattr(file, "name", None)
    named = isinstance(name, str) and name != "<stdin>"
    return click.format_filename(str(name)) if named else "Standard input"


def _unpacked(file: BinaryIO) -> Any:
    """A large export is compressed, and a huge one is then cut into numbered parts."""
    source: Any = file if hasattr(file, "peek") else io.BufferedReader(file)
    if part := _PART.fullmatch(str(getattr(file, "name", ""))):
        paths = (Path(f"{part[1]}.{number:03}") for number in count(1))
        if not (parts := [path.read_bytes() for path in takewhile(Path.is_file, paths)]):
            raise EOFError
        return gzip.open(io.BytesIO(b"".join(parts)))
    return gzip.open(source) if source.peek(2).startswith(_GZIP) else source


def _exported(value: Any) -> list[Any] | None:
    """The records of a /mydata export, or None if this is not one."""
    servers = value.get("servers") if isinstance(value, dict) else None
    if not isinstance(servers, dict):
        return None
    found: list[Any] = []
    for server in servers.values():
        rounds = server.get("rounds") if isinstance(server, dict) else None
        found += rounds if isinstance(rounds, list) else [BadField("a server's rounds are missing")]
    return found


def _place(number: int, record: Any) -> str:
    named = record.get("round") if isinstance(record, dict) else None
    if isinstance(named, str) and re.fullmatch("[0-9a-f]{16}", named):
        return f"record {number} (round {named})"
    return f"record {number}"
