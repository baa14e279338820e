"""``upcard replay``."""

import json
from typing import Any, BinaryIO

import click

from blackjack.cards import format_cards
from blackjack.errors import BlackjackError
from blackjack.record import net_chips, steps
from blackjack.round import Round
from bot.cli.lines import lines, parse_json
from bot.ui.text.narration import narrate


def replay(file: BinaryIO, as_json: bool) -> bool:
    """Print each record's round. True if every line replayed."""
    sound = True
    for number, line in lines(file):
        try:
            played = list(steps(parse_json(line)))
        except BlackjackError as error:
            sound = False
            if as_json:
                click.echo(json.dumps({"error": str(error)}))
            else:
                click.echo(f"Line {number} cannot be replayed: {error}.\n", err=True)
            continue
        if as_json:
            click.echo(json.dumps(_result(played[-1].round)))
        else:
            click.echo("\n  ".join([f"Line {number}", *narrate(played)]) + "\n")
    return sound


def _result(state: Round) -> dict[str, Any]:
    result = {
        "net": net_chips(state),
        "dealer": format_cards(state.dealer),
        "hands": [[format_cards(hand.cards) for hand in seat.hands] for seat in state.seats],
    }
    return result if state.over else result | {"void": True}
