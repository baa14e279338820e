"""``upcard setup``."""

import asyncio
import os
import re
import sys
import tempfile
from pathlib import Path

import click

from bot.cli.account import PORTAL, logged_in, portal_faults
from bot.cli.application import AnotherBotsDatabase, owner_of
from bot.client import invite_link
from bot.core.errors import HostError
from bot.settings import ENV_FILE, Settings, clean_token, env_text, load_settings
from bot.store.backup.folder import BackupFolder
from bot.store.db.database import explained_use, named

_TRIES = 3
_STEPS = f"""Upcard needs a Discord application of its own.

  1. Open {PORTAL} and press New Application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Leave the privileged intents off. Upcard needs none.
"""


@click.command()
def setup() -> None:
    """Make the bot's application, check its token and save it."""
    settings = load_settings()
    click.echo(_STEPS)
    for tries_left in reversed(range(_TRIES)):
        token = clean_token(_ask())
        try:
            name, application_id, faults = asyncio.run(_check(settings, token))
            break
        except HostError as error:
            if not (tries_left and sys.stdin.isatty()):
                raise HostError(f"{error} Nothing was written.") from None
            click.echo(error)
    lines, about_database = _choose_database(settings, application_id)
    _write(lines | {"DISCORD_TOKEN": token})
    click.echo(f"The token is {name}'s. It is saved in {ENV_FILE.resolve()}.\n")
    if os.environ.get("DISCORD_TOKEN"):
        click.echo("DISCORD_TOKEN is also set in the environment, which wins over that file.\n")
    click.echo(f"{about_database}\n")
    click.echo(f"Add the bot to your server:\n  {invite_link(application_id)}\n")
    click.echo("Then start it from this folder, with `upcard run` or, in a checkout, ./scripts/run")
    if faults:
        raise HostError(
            "\n".join(["Before those steps, change the application's settings.", *faults])
        )


def _ask() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline()
    token: str = click.prompt("Paste the token (it will not show)", hide_input=True)
    return token


async def _check(settings: Settings, token: str) -> tuple[str, int, list[str]]:
    if not token:
        raise HostError("No token was given.")
    async with logged_in(settings, token) as client:
        assert client.application_id is not None
        return str(client.user), client.application_id, portal_faults(client)


def _choose_database(settings: Settings, application_id: int) -> tuple[dict[str, str], str]:
    """What .env must say so that this bot shares no other's database, and a word for the host."""
    try:
        location = settings.database
        if isinstance(location, Path) and not location.exists():
            with explained_use(location):
                BackupFolder(location).require_none("missing")
    except HostError as error:
        return {}, f"It cannot start yet. {error}"
    owner = asyncio.run(owner_of(location))
    by_default = settings.chosen_database is None
    if owner is None and by_default and isinstance(location, Path) and location.exists():
        return {}, (
            f"It will use the database that is already at {location}. If that is another "
            "bot's, set UPCARD_DATABASE to give this one its own."
        )
    if owner is None or owner == application_id:
        return {}, f"Its database is {named(location)}."
    if not (by_default and isinstance(location, Path)):
        return {}, f"It cannot start yet. {AnotherBotsDatabase(location, owner, application_id)}"
    own = location.with_stem(f"{location.stem}-{application_id}")
    quoted = own.as_posix().replace("'", "\\'")
    return {"UPCARD_DATABASE": f"'{quoted}'"}, (
        f"{location} belongs to another bot, so this one gets its own database: {own}. If this "
        "bot replaces that one, remove UPCARD_DATABASE from .env and run `upcard run --adopt` "
        "once to keep the chips."
    )


def _write(values: dict[str, str]) -> None:
    """Save these settings in .env.

    Keep the file's other lines. A temporary file is its owner's alone from its first byte.
    """
    replaced = re.compile(rf"\s*(export\s+)?({'|'.join(values)})\s*=", re.IGNORECASE)
    try:
        old = env_text().splitlines()
        lines = [line for line in old if not replaced.match(line)]
        lines += [f"{name}={value}" for name, value in values.items()]
        handle, name = tempfile.mkstemp(dir=ENV_FILE.resolve().parent, prefix=".env.")
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write("\n".join([*lines, ""]))
        Path(name).replace(ENV_FILE.resolve())
    except OSError as error:
        raise HostError(f"Cannot write {ENV_FILE.resolve()}: {error.strerror}.") from None
