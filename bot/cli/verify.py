"""``upcard verify``: it needs no database and no token."""

import json
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import BinaryIO

import click

from blackjack.errors import BadField
from blackjack.proof import Link, break_in_shoe, differences, link
from bot.cli.record_files import Entry, entries, nothing_in


@dataclass(slots=True)
class Verdict:
    """What came of checking one record."""

    place: str
    findings: list[str]
    void: bool = False
    unlinked: bool = False  # the round before it in its shoe is not there to check


@dataclass(slots=True)
class _Shoe:
    """The sound rounds of one shoe."""

    rounds: list[tuple[Link, Verdict]] = field(default_factory=list)
    gaps: bool = False  # whether some may be missing through no fault of these

    def check(self) -> None:
        self.rounds.sort(key=lambda pair: pair[0].number)
        for first, verdict in self.rounds[:1]:
            verdict.unlinked = first.number > 1
        for (earlier, _), (later, verdict) in pairwise(self.rounds):
            if broken := break_in_shoe(earlier, later, gaps=self.gaps):
                verdict.findings.append(str(broken))
            else:
                verdict.unlinked = later.number > earlier.number + 1


@click.command()
@click.argument("file", type=click.File("rb"))
def verify(file: BinaryIO) -> None:
    """Check the exported round records in FILE, or - for standard input."""
    if not (verdicts := check(entries(file))):
        click.echo(nothing_in(file))
        sys.exit(1)
    for verdict in verdicts:
        for finding in verdict.findings:
            click.echo(f"{verdict.place.capitalize()}: {finding}.")
    unlinked = [verdict.place for verdict in verdicts if verdict.unlinked]
    if len(unlinked) == 1:
        click.echo(f"{unlinked[0].capitalize()}: its shoe's earlier rounds are not here to check.")
    elif unlinked:
        click.echo(
            f"For {len(unlinked)} rounds, their shoe's earlier rounds are not here to check."
        )
    failed = sum(bool(verdict.findings) for verdict in verdicts)
    voids = sum(verdict.void for verdict in verdicts)
    click.echo(f"Rounds checked: {len(verdicts)}. Failed: {failed}. Void: {voids}.")
    sys.exit(1 if failed else 0)


def check(found: Iterable[Entry]) -> list[Verdict]:
    """Check each record by itself, and then against the others."""
    verdicts: list[Verdict] = []
    shoes: dict[str, _Shoe] = {}
    secrets: dict[str, str] = {}
    for place, record, own in found:
        findings = [str(record)] if isinstance(record, BadField) else differences(record)
        verdicts.append(verdict := Verdict(place, findings))
        if not isinstance(record, dict):
            continue
        # A record that names no shoe has one to itself.
        named = json.dumps(record["shoe"]) if "shoe" in record else f"#{len(verdicts)}"
        shoe = shoes.setdefault(named, _Shoe())
        shoe.gaps |= own or bool(findings)
        if findings:
            continue
        verdict.void = record.get("void", False)
        if (commitment := record["proof"]["commitment"].lower()) in secrets:
            findings.append(f"its secret was already used on {secrets[commitment]}")
        else:
            secrets[commitment] = place
            shoe.rounds.append((link(record), verdict))
    for shoe in shoes.values():
        shoe.check()
    return verdicts
