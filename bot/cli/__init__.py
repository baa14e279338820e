"""The ``upcard`` command."""

import io
import sys
from collections import UserDict
from pkgutil import resolve_name
from typing import Any

import click

from bot.cli.tuning import tune_interpreter
from bot.core.errors import HostError

_COMMANDS = {
    "advise": "advise:advise",
    "audit": "export:audit",
    "backup": "backup:backup",
    "demo": "demo:demo",
    "doctor": "doctor:doctor",
    "edge": "advise:edge",
    "export": "export:export",
    "import": "importing:import_",
    "replay": "replay:replay",
    "restore": "backup:restore",
    "run": "run:run",
    "setup": "setup:setup",
    "transfer": "backup:transfer",
    "verify": "verify:verify",
}


class _ImportedOnUse(UserDict[str, Any]):
    """The subcommands. Only the one that runs is imported, so that it starts quickly."""

    def __getitem__(self, name: str) -> Any:
        return resolve_name(f"{__name__}.{self.data[name]}")


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except HostError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Group, commands=_ImportedOnUse(_COMMANDS))
@click.version_option(package_name="upcard")
def main() -> None:
    """Multiplayer blackjack for Discord."""
    tune_interpreter()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Whatever the locale, since names and suits are not ASCII.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
