"""``upcard import``. It takes the database for itself, so the bot must be stopped."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

import click

from bot.cli.options import guild_option
from bot.cli.progress import ProgressBars
from bot.core.errors import HostError
from bot.core.refusals import Refusal
from bot.core.tasks import Tasks
from bot.features import plugins
from bot.features.import_export.readers import databases
from bot.features.import_export.readers.entries import Parsed
from bot.features.import_export.readers.faults import BadImport
from bot.features.import_export.readers.limits import FILE
from bot.features.import_export.readers.scales import read_scale
from bot.features.import_export.readers.tables import Choice, Pick
from bot.features.import_export.readers.worker import read_apart
from bot.features.import_export.screens import choices, faults
from bot.features.import_export.screens import command as screens
from bot.features.import_export.service import Importer, Progress, Unfinished
from bot.settings import load_settings
from bot.store.db.database import StoreUnavailable, open_database
from bot.store.guilds.admin_log import COMMAND_LINE
from bot.store.guilds.cache import GuildSettingsCache
from bot.tables.registry import TableRegistry
from bot.ui.text import currency, refusals

_FINISHED_LATER = "The next `upcard run` or `upcard import` does the rest."


@click.command("import")
@click.argument(
    "file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@guild_option(required=True, help="The server.")
@click.option("--scale", metavar="SCALE", help="Multiply every balance: 1/1000, 0.001 or 10%.")
@click.option(
    "--table", metavar="NAME", multiple=True, help="The sheet or table to read, if several fit."
)
@click.option(
    "--id", metavar="COLUMN", multiple=True, help="The members' ids: a heading or a number."
)
@click.option("--balance", metavar="COLUMN", multiple=True, help="The balance. Repeat it to add.")
@click.option("--undo", is_flag=True, help="Undo the server's latest import instead.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def import_(
    file: Path | None, guild: int, scale: str | None, undo: bool, yes: bool, **chosen: Sequence[str]
) -> None:
    """Set a server's balances from FILE, after a preview. The bot must be stopped."""
    if undo == (file is not None):
        raise click.UsageError("Give either a FILE or --undo.")
    if undo and (scale is not None or any(chosen.values())):
        raise click.UsageError("--scale, --table, --id and --balance go with a FILE, not --undo.")
    # Only the balance can be several columns. Of any other option, the last one given counts.
    choice = {what: chosen[what] if what is Pick.BALANCE else chosen[what][-1:] for what in Pick}
    try:
        parsed = _read(file, guild, read_scale(scale), choice) if file else None
        asyncio.run(_run(parsed, guild, yes))
    except BadImport as error:
        lines = [f"Nothing was imported. {faults.cause(error)}", *choices.flags(error.menus)]
        raise HostError("\n".join(lines)) from None
    except Refusal as refusal:
        raise HostError(refusals.refusal(refusal)) from None
    except Unfinished as error:
        raise HostError(f"The database failed part way: {error}. {_FINISHED_LATER}") from None
    except StoreUnavailable as error:
        raise HostError(f"Nothing was changed, because the database failed: {error}.") from None


def _read(file: Path, guild_id: int, scale: Fraction, choice: Choice) -> Parsed:
    with file.open("rb") as opened:
        start = opened.read(len(databases.HEADER))
        # A database is read where it lies, with its log, and can be of any size.
        content = file if start == databases.HEADER else start + opened.read(FILE.bytes)
    return asyncio.run(read_apart(content, guild_id, FILE, scale, choice))


async def _run(parsed: Parsed | None, guild_id: int, yes: bool) -> None:
    settings, tasks = load_settings(), Tasks()
    async with open_database(settings.database, owner=True) as database:
        guild_settings = GuildSettingsCache(database, settings.guild_settings(), time.time)
        registry = TableRegistry(
            database,
            tasks,
            guild_settings,
            settings.table_settings(),
            lambda _: None,
            banks=plugins.bank,
        )
        await guild_settings.load()
        await registry.restore()  # so that undealt bets can go back
        tasks.stopping = True  # no clock may run: nobody can see these tables
        importer = Importer(registry, waits=False)
        await importer.resume()
        try:
            with currency.of(guild_settings.of(guild_id)):
                await (
                    _apply(importer, parsed, guild_id, yes)
                    if parsed
                    else _undo(importer, guild_id, yes)
                )
        finally:
            await tasks.stop()


async def _apply(importer: Importer, parsed: Parsed, guild_id: int, yes: bool) -> None:
    with _progress("Reading") as progress:
        preview = await importer.preview(guild_id, parsed, progress)
    click.echo("\n".join(screens.summary(preview, screens.IN_TERMINAL)))
    click.echo("\n".join(choices.flags(parsed.menus)))
    if preview.earlier:
        click.echo(f"\n{screens.makes_permanent(preview.earlier)}")
    if not _agreed(f"Import {_balances(preview.size)}?", yes):
        await importer.discard(guild_id, preview.job_id)
        raise HostError("Nothing was imported. To go ahead without being asked, add --yes.")
    with _progress("Importing", if_stopped=_FINISHED_LATER) as progress:
        job = await importer.apply(guild_id, preview.job_id, COMMAND_LINE, progress)
    click.echo(
        f"Imported {_balances(job.size)}. `upcard import --undo --guild {guild_id}` undoes it."
    )


async def _undo(importer: Importer, guild_id: int, yes: bool) -> None:
    job = await importer.latest(guild_id)
    click.echo("\n".join(screens.undo_summary(job, await importer.changes(job))))
    if not _agreed("Undo it?", yes):
        raise HostError("Nothing was undone. To go ahead without being asked, add --yes.")
    with _progress("Undoing", if_stopped=_FINISHED_LATER) as progress:
        await importer.undo(guild_id, job.id, COMMAND_LINE, progress)
    click.echo(screens.undone(job))


def _balances(count: int) -> str:
    return "1 balance" if count == 1 else f"{count:,} balances"


def _agreed(question: str, yes: bool) -> bool:
    try:
        return yes or click.confirm(question)
    except click.Abort:
        return False


@contextmanager
def _progress(label: str, if_stopped: str = "Nothing was changed.") -> Iterator[Progress]:
    bars = ProgressBars()

    async def show(done: int, size: int) -> None:
        bars.show(label, done, size)

    try:
        with bars:
            yield show
    except asyncio.CancelledError:  # Ctrl+C
        click.echo(f"Stopped. {if_stopped}", err=True)
        raise
