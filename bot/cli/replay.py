"""``upcard replay``."""

import json
import sys
from typing import Any, BinaryIO

import click

from blackjack.cards import format_cards
from blackjack.errors import BadField, BlackjackError
from blackjack.record import net_chips, steps
from blackjack.round import Round
from bot.cli.record_files import entries, nothing_in
from bot.ui.text.narration import narrate


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Answer each line with one line of JSON.")
def replay(file: BinaryIO, as_json: bool) -> None:
    """Replay the round records in FILE, or - for standard input."""
    sound, empty = True, True
    for entry in entries(file):
        place, empty = entry.place.capitalize(), False
        try:
            if isinstance(entry.record, BadField):
                raise entry.record
            played = list(steps(entry.record))
        except BlackjackError as error:
            sound = False
            if as_json:
                click.echo(json.dumps({"error": str(error)}))
            else:
                click.echo(f"{place} cannot be replayed: {error}.\n", err=True)
            continue
        if as_json:
            click.echo(json.dumps(_result(played[-1].round)))
        else:
            click.echo("\n  ".join([place, *narrate(played)]) + "\n")
    if empty:
        click.echo(nothing_in(file), err=True)
    sys.exit(0 if sound and not empty else 1)


def _result(state: Round) -> dict[str, Any]:
    result = {
        "net": net_chips(state),
        "dealer": format_cards(state.dealer),
        "hands": [[format_cards(hand.cards) for hand in seat.hands] for seat in state.seats],
    }
    return result if state.over else result | {"void": True}
