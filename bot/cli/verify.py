"""``upcard verify``: it needs no database and no token."""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, BinaryIO

import click

from blackjack.errors import BlackjackError
from blackjack.proof import break_in_shoe, differences
from bot.cli.lines import lines, parse_json


def verify(file: BinaryIO) -> bool:
    """True if the file holds records, and all of them are sound."""
    findings: dict[int, list[str]] = {}
    shoes: dict[str, list[tuple[int, dict[str, Any]]]] = {}
    secrets: dict[str, int] = {}
    count = voids = 0
    for number, line in lines(file):
        count += 1
        try:
            record = parse_json(line)
            found = differences(record)
        except BlackjackError as error:
            found = [str(error)]
        if not found:
            voids += record.get("void", False)
            first = secrets.setdefault(record["proof"]["commitment"].lower(), number)
            found = [f"its secret was already used on line {first}"] * (first != number)
            if "shoe" in record and "number" in record and not found:
                # Only what the chain needs, so that a large export stays small in memory.
                link = {key: record[key] for key in ("number", "cards")}
                link["proof"] = {"dealt": record["proof"].get("dealt", "")}
                shoes.setdefault(json.dumps(record["shoe"]), []).append((number, link))
        if found:
            findings[number] = found
    for links in shoes.values():
        links.sort(key=lambda link: link[1]["number"])
        findings |= dict(_breaks(links))
        if links[0][1]["number"] > 1:
            click.echo(f"Line {links[0][0]}: its shoe's earlier rounds are not here to check.")
    for number, found in sorted(findings.items()):
        for finding in found:
            click.echo(f"Line {number}: {finding}.")
    if not count:
        click.echo("There are no records to check.")
    else:
        click.echo(f"Rounds checked: {count}. Failed: {len(findings)}. Void: {voids}.")
    return count > 0 and not findings


def _breaks(links: list[tuple[int, dict[str, Any]]]) -> Iterator[tuple[int, list[str]]]:
    for (_, before), (number, after) in pairwise(links):
        if broken := break_in_shoe(before, after):
            yield number, [broken]
