"""The ``upcard`` command. Each subcommand imports its own code, so that all start quickly."""

import io
import sys
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import click

from blackjack.rules import PRESETS
from bot.cli.switches import rule_options, rules_from
from bot.cli.tuning import tune_interpreter
from bot.core.errors import HostError

_guild_option = partial(click.option, "--guild", type=click.IntRange(1, 2**63 - 1), metavar="ID")


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except HostError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Group)
@click.version_option(package_name="upcard")
def main() -> None:
    """Multiplayer blackjack for Discord."""
    tune_interpreter()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Whatever the locale, since names and suits are not ASCII.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


@main.command()
@click.option("--sync", is_flag=True, help="Register the slash commands even if unchanged.")
@click.option("--shards", metavar="LIST", help="The shards to serve, such as 0-3 or 0,2,4.")
@click.option("--shard-count", type=click.IntRange(1, 65_536), help="Across all processes.")
@click.option("--adopt", is_flag=True, help="Take over the database of a bot that this replaces.")
@click.option("--fresh", is_flag=True, help="Start with no data, though backups remain.")
def run(sync: bool, shards: str | None, shard_count: int | None, adopt: bool, fresh: bool) -> None:
    """Run the bot, with the token from .env or the environment."""
    from bot.cli.run import run
    from bot.cli.shards import shards_from

    run(shards_from(shards, shard_count), sync=sync, adopt=adopt, fresh=fresh)


@main.command()
@click.option(
    "--preset", type=click.Choice(list(PRESETS), case_sensitive=False), help="The rules to play by."
)
@click.option("--language", metavar="CODE", help="Such as de or pt-BR. UPCARD_LANGUAGE by default.")
@click.option("--port", type=click.IntRange(1, 65535), help="The port. Any free one by default.")
@click.option("--browser/--no-browser", default=True, help="Open the page in your browser.")
def demo(preset: str | None, language: str | None, port: int | None, browser: bool) -> None:
    """Play the real bot in your browser, with no token."""
    from bot.cli.demo import demo

    demo(preset, language, port, browser)


@main.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Answer each line with one line of JSON.")
def replay(file: BinaryIO, as_json: bool) -> None:
    """Replay the round records in FILE, or - for standard input."""
    from bot.cli.replay import replay

    sys.exit(0 if replay(file, as_json) else 1)


@main.command()
@_guild_option(help="The server, if the database holds more than one.")
@click.option("--rounds", is_flag=True, help="Print the round records instead, oldest first.")
def export(guild: int | None, rounds: bool) -> None:
    """Print a server's balances as CSV."""
    from bot.cli.export import export

    export(guild, rounds)


@main.command()
def audit() -> None:
    """Check that every chip is accounted for."""
    from bot.cli.export import audit

    sys.exit(0 if audit() else 1)


@main.command()
@click.argument("hand", metavar="HAND|FILE")
@click.option("--up", help="The dealer's card.")
@click.option("--removed", default="", help="Other cards that are out of the shoe.")
@click.option("--json", "as_json", is_flag=True, help="Read positions from FILE, or - for stdin.")
@rule_options
def advise(hand: str, up: str | None, removed: str, as_json: bool, **switches: Any) -> None:
    """Give the value of each move, as in: upcard advise "T 6" --up T"""
    from bot.cli.advise import for_people, for_programs

    if as_json:
        if up or removed or any(value is not None for value in switches.values()):
            raise click.UsageError("With --json, each line gives its own cards and rules.")
        file: Any = click.File("rb").convert(hand, None, click.get_current_context())
        sys.exit(0 if for_programs(file) else 1)
    if up is None:
        raise click.UsageError("Give the dealer's card with --up.")
    for_people(rules_from(switches), hand, up, removed)


@main.command()
@rule_options
def edge(**switches: Any) -> None:
    """Print the house edge of a rule set, with best play from a fresh shoe."""
    from blackjack.coach.strategy import strategy

    house_edge = strategy(rules_from(switches)).house_edge
    note = " (the player has the edge)" if house_edge < 0 else ""
    click.echo(f"House edge: {house_edge:.4%}{note}")


@main.command()
@click.argument("file", type=click.File("rb"))
def verify(file: BinaryIO) -> None:
    """Check the exported round records in FILE, or - for standard input."""
    from bot.cli.verify import verify

    sys.exit(0 if verify(file) else 1)


@main.command("import")
@click.argument(
    "file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@_guild_option(required=True, help="The server.")
@click.option("--scale", metavar="SCALE", help="Multiply every balance: 1/1000, 0.001 or 10%.")
@click.option("--table", metavar="NAME", help="The sheet or table to read, if several fit.")
@click.option("--id", "id_", metavar="COLUMN", help="The members' ids: a heading or a number.")
@click.option("--balance", metavar="COLUMN", multiple=True, help="The balance. Repeat it to add.")
@click.option("--undo", is_flag=True, help="Undo the server's latest import instead.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def import_(
    file: Path | None,
    guild: int,
    scale: str | None,
    table: str | None,
    id_: str | None,
    balance: tuple[str, ...],
    undo: bool,
    yes: bool,
) -> None:
    """Set a server's balances from FILE, after a preview. The bot must be stopped."""
    from bot.cli.importing import import_

    if undo == (file is not None):
        raise click.UsageError("Give either a FILE or --undo.")
    if undo and (scale is not None or table or id_ or balance):
        raise click.UsageError("--scale, --table, --id and --balance go with a FILE, not --undo.")
    import_(
        file,
        guild,
        yes,
        scale,
        table=[table] if table else [],
        id=[id_] if id_ else [],
        balance=balance,
    )


@main.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
def backup(file: Path | None) -> None:
    """Copy the database to FILE, or into its backups folder. The bot can keep running."""
    from bot.cli.backup import backup

    backup(file)


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--yes", is_flag=True, help="Do not ask first.")
def restore(file: Path, yes: bool) -> None:
    """Put the backup in FILE in the database's place. The bot must be stopped."""
    from bot.cli.backup import restore

    restore(file, yes)


@main.command()
@click.argument("url")
def transfer(url: str) -> None:
    """Copy the SQLite database to the empty PostgreSQL one at URL. The bot must be stopped."""
    from bot.cli.backup import transfer

    transfer(url)


@main.command()
def setup() -> None:
    """Make the bot's application, check its token and save it."""
    from bot.cli.setup import setup

    setup()


@main.command()
def doctor() -> None:
    """Check the installation, and say how to mend what is wrong."""
    from bot.cli.doctor import doctor

    sys.exit(0 if doctor() else 1)
