"""``upcard doctor``. It changes nothing, and is safe beside a running bot."""

import asyncio
import os
import shutil
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
from discord import app_commands

from bot.cli import application
from bot.cli.account import logged_in, portal_faults
from bot.cli.building import build_bot
from bot.core.errors import HostError
from bot.settings import ENV_FILE, Settings, load_settings
from bot.store.backup.backups import folder_of
from bot.store.chips.audit import faults
from bot.store.db import metadata, migrations, postgres, sqlite_file
from bot.store.db.database import Database, StoreUnavailable, explained_use, inspect_database, named
from bot.store.db.shards import EVERY_SHARD
from bot.tables.snapshot import held_by

_LEAST_FREE = 200 * 2**20


@click.command()
def doctor() -> None:
    """Check the installation, and say how to mend what is wrong."""
    complaints: list[str] = []
    try:
        settings = load_settings(warn=complaints.append)
        named(settings.database)  # which raises if the settings leave it unclear
    except HostError as error:
        click.echo(f"FAIL  Settings: {error} The other checks need them.")
        sys.exit(1)
    checks: dict[str, Callable[[Settings], Coroutine[Any, Any, str]]] = {
        "Settings": lambda _: _settings(complaints),
        "Token": _token,
        "Database": _database,
        "Migrations": _migrations,
        "Disk": _disk,
        "Commands": _commands,
    }
    healthy = True
    for name, check in checks.items():
        try:
            click.echo(f"ok    {name}: {asyncio.run(check(settings))}")
        except (HostError, StoreUnavailable, OSError) as error:
            healthy = False
            click.echo(f"FAIL  {name}: {error}")
    sys.exit(0 if healthy else 1)


async def _settings(complaints: list[str]) -> str:
    if complaints:
        raise HostError(" ".join(complaints))
    if os.name == "posix" and ENV_FILE.exists() and ENV_FILE.stat().st_mode & 0o077:
        return "they are valid, but other users can read .env. Run `chmod 600 .env`."
    return "they are valid."


async def _token(settings: Settings) -> str:
    async with logged_in(settings, settings.token.get_secret_value()) as client:
        assert client.application_id is not None
        if found := portal_faults(client):
            raise HostError("\n      ".join(found))
        await application.refuse_anothers(settings.database, client.application_id)
        return f"it is {client.user}'s."


async def _database(settings: Settings) -> str:
    path = settings.database
    if isinstance(path, Path):
        folder = _nearest(path.absolute().parent)
        if not folder.is_dir() or not all(os.access(p, os.W_OK) for p in (folder, _nearest(path))):
            raise HostError(
                f"{path} cannot be written. Mend its permissions, or set UPCARD_DATABASE."
            )
        if not (path.exists() or sqlite_file.log_size(path) or folder_of(path).every()):
            return f"there is none yet. The first start makes {path}."
    async with inspect_database(path) as database:
        with explained_use(path):
            if not isinstance(path, Path):
                await database.read(postgres.require_fit)
            elif sqlite_file.size_of(path):
                try:
                    await asyncio.to_thread(sqlite_file.check_pages, path)
                except sqlite_file.Damaged as damage:
                    raise folder_of(path).refusal_of(damage) from None
            if await database.read(migrations.revision_of) is None:
                folder_of(path).require_none("empty")
        current = await database.read(migrations.is_current)
        found: list[str] = await database.read(faults, held_by) if current else []
        if found:
            raise HostError("The books do not balance. Run `upcard audit` to see where.")
    return f"{named(path)} is sound."


async def _migrations(settings: Settings) -> str:
    if not isinstance(settings.database, Path) or settings.database.exists():
        async with inspect_database(settings.database) as database:
            if await database.read(migrations.is_current):
                return "the database is up to date."
            folder = folder_of(settings.database).folder
            nearest = _nearest(folder)
            writable = nearest.is_dir() and os.access(nearest, os.W_OK)
            if await database.read(migrations.revision_of) and not writable:
                raise HostError(f"They need a backup first, and {folder} cannot be written.")
    return "the next `upcard run` applies them."


async def _disk(settings: Settings) -> str:
    if not isinstance(settings.database, Path):
        return "the database's server has its own, which is not checked from here."
    free = shutil.disk_usage(_nearest(settings.database.absolute())).free
    if free < _LEAST_FREE:
        raise HostError(f"Only {free // 2**20} MiB is free. Make room, or set UPCARD_DATABASE.")
    return f"{free // 2**20:,} MiB is free."


async def _commands(settings: Settings) -> str:
    try:
        async with logged_in(settings, settings.token.get_secret_value()) as client:
            fetched = await app_commands.CommandTree(client).fetch_commands()
            registered = [command.to_dict() for command in fetched]
    except HostError:
        raise HostError("They cannot be checked until Discord accepts the token.") from None
    unopened = Database(Path(os.devnull), EVERY_SHARD)  # listing the commands reads nothing
    async with build_bot(unopened, settings) as bot:
        await bot.load_commands()
        wanted = bot.command_payload()
    if wrong := sorted(
        {name for name, _ in set(map(_shape, wanted)) ^ set(map(_shape, registered))}
    ):
        if not await _has_registered(settings):
            return "the next `upcard run` registers them."
        listed = ", ".join(f"/{name}" for name in wrong)
        raise HostError(f"Discord's list differs for {listed}. Run `upcard run --sync`.")
    return f"all {len(wanted)} are registered."


async def _has_registered(settings: Settings) -> bool:
    """Whether a start on this database has registered commands, so that the next may not."""
    with suppress(HostError, StoreUnavailable):  # it is not there yet, or has failed its own check
        async with inspect_database(settings.database) as database:
            if await database.read(migrations.is_current):
                return bool(await database.read(metadata.recall, metadata.COMMANDS))
    return False


def _shape(command: Any) -> tuple[str, tuple[Any, ...]]:
    return command["name"], tuple(map(_shape, command.get("options") or ()))


def _nearest(path: Path) -> Path:
    return next(place for place in (path, *path.absolute().parents) if place.exists())
