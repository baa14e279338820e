"""Options that several commands take: a server, a preset, and each switch of the rules."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

import click

from blackjack.errors import BlackjackError
from blackjack.rules import PRESETS, Rules

_F = TypeVar("_F", bound=Callable[..., Any])

guild_option = partial(click.option, "--guild", type=click.IntRange(1, 2**63 - 1), metavar="ID")
preset_option = partial(
    click.option, "--preset", type=click.Choice(list(PRESETS), case_sensitive=False)
)


def rule_options(command: _F) -> _F:
    for switch, default in reversed(Rules().switches().items()):
        flag = switch.replace("_", "-")
        if isinstance(default, bool):
            command = click.option(f"--{flag}/--no-{flag}", default=None)(command)
        else:
            kind = float if switch == "penetration" else type(default)
            command = click.option(f"--{flag}", type=kind)(command)
    return preset_option(help="The switches below go over it.")(command)


def rules_from(options: Mapping[str, Any]) -> Rules:
    try:
        return Rules.parse({name: value for name, value in options.items() if value is not None})
    except BlackjackError as error:
        raise click.UsageError(f"{error}.") from None
