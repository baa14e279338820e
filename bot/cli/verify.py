"""``upcard verify``: it needs no database and no token."""

import json
from collections.abc import Iterator
from itertools import pairwise
from typing import BinaryIO

import click

from blackjack.errors import BlackjackError
from blackjack.proof import Link, break_in_shoe, differences, link
from bot.cli.lines import lines, parse_json


def verify(file: BinaryIO) -> bool:
    """Check each record's proof. True if the file holds records, and all are sound."""
    findings: dict[int, list[str]] = {}
    shoes: dict[str, list[tuple[int, Link]]] = {}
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
            if first != number:
                found = [f"its secret was already used on line {first}"]
            else:
                # A record that names no shoe has one to itself.
                shoe = json.dumps(record.get("shoe", [number]))
                shoes.setdefault(shoe, []).append((number, link(record)))
        if found:
            findings[number] = found
    for links in shoes.values():
        links.sort(key=lambda pair: pair[1].number)
        findings |= dict(_breaks(links))
        if links[0][1].before:
            click.echo(f"Line {links[0][0]}: its shoe's earlier rounds are not here to check.")
    for number, found in sorted(findings.items()):
        for finding in found:
            click.echo(f"Line {number}: {finding}.")
    if not count:
        click.echo("There are no records to check.")
    else:
        click.echo(f"Rounds checked: {count}. Failed: {len(findings)}. Void: {voids}.")
    return count > 0 and not findings


def _breaks(links: list[tuple[int, Link]]) -> Iterator[tuple[int, list[str]]]:
    for (_, before), (number, after) in pairwise(links):
        if broken := break_in_shoe(before, after):
            yield number, [broken]
