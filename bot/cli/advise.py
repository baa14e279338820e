"""``upcard advise`` and ``upcard edge``."""

import json
import re
import sys
from collections import Counter
from dataclasses import replace
from reprlib import repr as brief
from typing import Any, BinaryIO

import click

from blackjack.actions import INSURANCE_ANSWERS, Action
from blackjack.cards import Card
from blackjack.coach.advice import Position
from blackjack.coach.advice import advise as advice_on
from blackjack.coach.opening import described
from blackjack.coach.strategy import strategy
from blackjack.errors import BadField, BlackjackError
from blackjack.record import field
from blackjack.rules import Rules
from bot.cli.lines import values
from bot.cli.options import rule_options, rules_from

_CARD = re.compile(r"(10|[A2-9TJQK])([SHDC]?)")


@click.command()
@rule_options
def edge(**switches: Any) -> None:
    """Print the house edge of a rule set, with best play from a fresh shoe."""
    house_edge = strategy(rules_from(switches)).house_edge
    note = " (the player has the edge)" if house_edge < 0 else ""
    click.echo(f"House edge: {house_edge:.4%}{note}")


@click.command()
@click.argument("hand", metavar="HAND|FILE")
@click.option("--up", help="The dealer's card.")
@click.option("--removed", default="", help="Other cards that are out of the shoe.")
@click.option("--json", "as_json", is_flag=True, help="Read positions from FILE, or - for stdin.")
@rule_options
def advise(hand: str, up: str | None, removed: str, as_json: bool, **switches: Any) -> None:
    """Give the value of each move, as in: upcard advise "T 6" --up T"""
    if as_json:
        if up or removed or any(value is not None for value in switches.values()):
            raise click.UsageError("With --json, each line gives its own cards and rules.")
        file: Any = click.File("rb").convert(hand, None, click.get_current_context())
        sys.exit(0 if _for_programs(file) else 1)
    if up is None:
        raise click.UsageError("Give the dealer's card with --up.")
    _for_people(rules_from(switches), hand, up, removed)


def _for_people(rules: Rules, hand: str, up: str, removed: str) -> None:
    try:
        position = _position(rules, hand, up, removed)
        advice = advice_on(position)
    except BlackjackError as error:
        raise click.ClickException(f"{error}.") from None
    click.echo(f"Best: {advice.best()}. Expected net for each chip bet:")
    for action, value in sorted(advice.values.items(), key=lambda item: -item[1]):
        click.echo(f"  {action:<10}{value:+.4f}")
    if Action.HIT in advice.values:
        click.echo(f"One more card busts {advice.bust:.1%} of the time.")
    if position.up == 1 and len(position.hand) == 2:
        insurance = advice_on(replace(position, actions=INSURANCE_ANSWERS)).values[Action.INSURE]
        click.echo(f"Before the peek, insurance is worth {insurance:+.4f}.")


def _for_programs(file: BinaryIO) -> bool:
    """Answer each line of JSON with another. True if every line was answered."""
    sound = True
    for _, asked in values(file):
        try:
            advice = advice_on(_read(asked))
            click.echo(json.dumps({"best": advice.best(), "values": advice.values}))
        except BlackjackError as error:
            sound = False
            click.echo(json.dumps({"error": str(error)}))
    return sound


def _read(asked: Any) -> Position:
    if isinstance(asked, BadField):
        raise asked
    if not isinstance(asked, dict):
        raise BadField(f"a position is a JSON object, not {brief(asked)}")
    if unknown := asked.keys() - {"rules", "hand", "up", "removed"}:
        # A misspelt "removed" would otherwise give the answer to another question.
        raise BadField(f"{brief(min(unknown))} is not one of rules, hand, up and removed")
    given = {name: str(v) if type(v) is int else v for name, v in asked.items() if v is not None}
    return _position(
        Rules.parse(field(given, "rules", dict, "an object", {})),
        field(given, "hand", str, 'text such as "A 7"'),
        field(given, "up", str, 'text such as "9"'),
        field(given, "removed", str, 'text such as "5 5 T"', ""),
    )


def _position(rules: Rules, hand: str, up: str, removed: str) -> Position:
    held, shown, gone = map(_cards, (hand, up, removed))
    if len(shown) != 1:
        raise BadField(f"the dealer shows one card, not {len(shown)}")
    # The coach counts values. Only here can there be five kings, or two aces of spades.
    seen = (*held, *shown, *gone)
    named = Counter(str(card) for card in seen if card.suit)
    named += Counter(card.rank for card in seen if card.rank in "JQK")
    for name, count in named.items():
        if count > (most := rules.decks * (4 if len(name) == 1 else 1)):
            raise BadField(f"that is {count} of {name}, and the shoe has only {most}")
    points = [tuple(card.points for card in cards) for cards in (held, gone)]
    return described(rules, points[0], shown[0].points, points[1])


def _cards(text: str) -> list[Card]:
    """Read cards as typed. The suit is optional, and T stands for any ten-value card."""
    cards = []
    for name in text.replace(",", " ").split():
        if not (match := _CARD.fullmatch(name.upper())):
            raise BadField(f"{brief(name)} is not a card: write A, 2 to 9, T, J, Q or K")
        cards.append(Card("T" if match[1] == "10" else match[1], match[2]))
    return cards
