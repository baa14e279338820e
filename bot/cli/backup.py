"""``upcard backup``, ``upcard restore`` and ``upcard transfer``."""

import os
import sys
import time
from functools import partial
from pathlib import Path

import click
from sqlalchemy import URL

from bot.cli.progress import ProgressBars
from bot.core.errors import HostError
from bot.features.privacy.store import deletion
from bot.maintenance import carry_over
from bot.settings import load_settings
from bot.store.backup import backups, staging
from bot.store.backup.folder import Kind
from bot.store.backup.restoring import Restore
from bot.store.backup.transfer import transfer as transfer_rows
from bot.store.db import postgres
from bot.store.db.database import named
from bot.store.db.failures import explained
from bot.tables.snapshot import held_by


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
def backup(file: Path | None) -> None:
    """Copy the database to FILE, or into its backups folder. The bot can keep running."""
    location = load_settings().database
    backup_folder = backups.folder_of(location)
    with explained(f"Cannot back up {named(location)}"):
        if isinstance(location, Path):
            backups.require_ours(location)
        target = (file or backup_folder.place(Kind.MANUAL, time.time())).absolute()
        if target.is_dir():
            raise HostError(f"{target} is a folder, so name a file in it")
        if not target.parent.is_dir():
            raise HostError(f"there is no folder {target.parent}")
        if backup_folder.would_delete(target):
            raise HostError(f"{target.name} is named like an automatic backup, and would expire")
        staging.refuse_existing(target)
        with backups.staged(location, target) as copy:
            faults = backups.faults(copy, held_by)
            staging.publish(copy, target)
    click.echo(target)
    if faults:
        raise HostError(
            "The copy is faithful, but its books do not balance, so `upcard restore` will refuse "
            "it. Run `upcard audit` to see where."
        )


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--yes", is_flag=True, help="Do not ask first.")
def restore(file: Path, yes: bool) -> None:
    """Put the backup in FILE in the database's place. The bot must be stopped.

    FILE is a path, or the name of a file in the backups folder.
    """
    settings, now = load_settings(), time.time()
    location = settings.database
    if not os.path.lexists(file) and os.path.lexists(
        kept := backups.folder_of(location).folder / file
    ):
        file = kept
    apply = partial(
        carry_over.apply, defaults=settings.guild_settings(), now=now, forget=deletion.forget
    )

    def confirm() -> None:
        if not yes and _at_a_terminal():
            question = f"Replace the data in {named(location)}? A copy of it will be kept."
            click.confirm(question, abort=True)

    with ProgressBars() as bars:
        done = Restore(file, now, held_by, carry_over.read, apply, confirm, bars.show).into(
            location
        )
    click.echo(f"Restored {named(location)} from {file}.")
    if done.carried:
        click.echo("Members' breaks, loss limits and deletions since the backup were carried over.")
    else:
        click.echo(
            f"Warning: the database {'could not be read' if done.kept else 'was missing or empty'}"
            ", so any breaks, loss limits and deletions of personal data since the backup were "
            "not carried over. Tell your members to repeat them.",
            err=True,
        )
    if done.kept:
        click.echo(f"What it replaced is kept in {done.kept}")


@click.command()
@click.argument("address", metavar="URL")
def transfer(address: str) -> None:
    """Copy the SQLite database to the empty PostgreSQL one at URL. The bot must be stopped."""
    path, url = load_settings().database, _postgres_url(address)
    if not isinstance(path, Path):
        raise HostError("UPCARD_DATABASE must name the SQLite file to transfer from.")
    with ProgressBars() as bars:
        count = transfer_rows(path, url, held_by, bars.show)
    click.echo(
        f"Transferred {count:,} rows to {named(url)}. They match, and the audit passed on both "
        f"sides.\nSet UPCARD_DATABASE to that URL before you start the bot. {path} is unchanged."
    )


def _postgres_url(address: str) -> URL:
    """Read a PostgreSQL URL. No message quotes it, since it may hold a password."""
    try:
        if not address.strip().lower().startswith(postgres.SCHEMES):
            raise ValueError("must start with postgresql://")
        return postgres.address(address.strip())
    except ValueError as error:
        raise HostError(f"The URL {error}.") from None


def _at_a_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()
