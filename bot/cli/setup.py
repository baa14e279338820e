"""``upcard setup``."""

import asyncio
import os
import re
import sys
import tempfile
from pathlib import Path

import click

from bot.cli.account import PORTAL, logged_in
from bot.client import invite_link
from bot.core.errors import HostError
from bot.settings import ENV_FILE, Settings, clean_token, env_text, load_settings

_TRIES = 3
_STEPS = f"""Upcard needs a Discord application of its own.

  1. Open {PORTAL} and press New Application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Leave the privileged intents off. Upcard needs none.
"""
_TOKEN_LINE = re.compile(r"\s*(export\s+)?DISCORD_TOKEN\s*=", re.IGNORECASE)


def setup() -> None:
    settings = load_settings()
    click.echo(_STEPS)
    for tries_left in reversed(range(_TRIES)):
        token = clean_token(_ask())
        try:
            name, application_id = asyncio.run(_check(settings, token))
            break
        except HostError as error:
            if not (tries_left and sys.stdin.isatty()):
                raise HostError(f"{error} Nothing was written.") from None
            click.echo(error)
    _write(token)
    click.echo(f"The token is {name}'s. It is saved in {ENV_FILE.resolve()}.\n")
    if os.environ.get("DISCORD_TOKEN"):
        click.echo("DISCORD_TOKEN is also set in the environment, which wins over that file.\n")
    click.echo(f"Add the bot to your server:\n  {invite_link(application_id)}\n")
    click.echo("Then start it, from this folder:\n  upcard run")


def _ask() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline()
    token: str = click.prompt("Paste the token (it will not show)", hide_input=True)
    return token


async def _check(settings: Settings, token: str) -> tuple[str, int]:
    if not token:
        raise HostError("No token was given.")
    async with logged_in(settings, token) as client:
        assert client.application_id is not None
        return str(client.user), client.application_id


def _write(token: str) -> None:
    """Save the token in .env.

    Keep the file's other lines. A temporary file is its owner's alone from its first byte.
    """
    try:
        old = env_text().splitlines()
        lines = [line for line in old if not _TOKEN_LINE.match(line)]
        handle, name = tempfile.mkstemp(dir=ENV_FILE.resolve().parent, prefix=".env.")
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write("\n".join([*lines, f"DISCORD_TOKEN={token}", ""]))
        Path(name).replace(ENV_FILE.resolve())
    except OSError as error:
        raise HostError(f"Cannot write {ENV_FILE.resolve()}: {error.strerror}.") from None
