"""Makes an uploaded folder ready to run from, which on other hosts an install does."""

import os
import re
from pathlib import Path

import click

from bot.cli.account import PORTAL
from bot.core.catalogue_files import compile_changed
from bot.core.errors import HostError
from bot.settings import ENV_FILE, Settings, load_settings
from bot.store.db.failures import explained

_STORAGE = "storage"  # no release has a folder of this name, so no upload overwrites it
_NO_TOKEN = f"""DISCORD_TOKEN is not set.
  1. Open {PORTAL} and press New Application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Set the panel's variable DISCORD_TOKEN. Or make a file named .env beside main.py, holding:
     DISCORD_TOKEN=your token"""


def prepare() -> None:
    """Compile the translations, and keep the data in the current folder unless told otherwise."""
    with explained(f"Cannot write in {Path.cwd()}"):
        compile_changed(Path("data", "locales"))
        if not ENV_FILE.exists() and (misnamed := files_named(r"\.?env")):
            misnamed[0].rename(ENV_FILE)
            click.echo(f"Renamed {misnamed[0]} to {ENV_FILE}.", err=True)
    if "data_dir" not in _settings().model_fields_set:
        os.environ["UPCARD_DATA_DIR"] = _STORAGE
    database = _settings().database
    if isinstance(database, Path) and not database.resolve().is_relative_to(Path.cwd()):
        click.echo(
            f"Warning: the database {database} is outside {Path.cwd()}, so the panel may delete "
            "it. Without UPCARD_DATABASE and UPCARD_DATA_DIR, it is kept inside.",
            err=True,
        )


def require_token() -> None:
    if not _settings().token.get_secret_value():
        load_settings()  # which points out a token under another name
        raise HostError(_NO_TOKEN)


def files_named(pattern: str) -> list[Path]:
    """The files with such a name, in any letter case and with any .txt that an editor added."""
    name = re.compile(rf"{pattern}(\.txt)*", re.IGNORECASE)
    return sorted(path for path in Path().iterdir() if name.fullmatch(path.name) and path.is_file())


def _settings() -> Settings:
    return load_settings(warn=lambda _: None)  # the command that follows gives the warnings
