"""Runs the bot for ``main.py``, on a host whose owner has only a file manager and a console."""

import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path

import click
from sqlalchemy.exc import OperationalError

from bot.cli import main
from bot.cli.account import Unreachable
from bot.cli.panel import command_file, folder
from bot.core.errors import AlreadyRunning, HostError
from bot.store.db.errors import StoreUnavailable

_RETRY_MINUTES = 5  # far fewer than Discord's 1,000 connections a day
_TEMPORARY = (Unreachable, AlreadyRunning, StoreUnavailable, OperationalError)


def serve(script: str) -> str:
    """Run until stopped. Returns what the owner must mend, if a restart alone would not help."""
    os.chdir(Path(script).absolute().parent)
    while True:
        try:
            _start()
            return ""
        except click.Abort:  # Stop was pressed
            return ""
        except ImportError:
            raise  # main.py explains it
        except (click.ClickException, HostError) as error:
            problem = error.format_message() if isinstance(error, click.UsageError) else str(error)
            if not _is_temporary(error):
                return command_file.with_advice(problem)
        except Exception:
            problem = traceback.format_exc()
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # asyncio resets it
        click.echo(f"{problem}\nUpcard will try again in {_RETRY_MINUTES} minutes.", err=True)
        time.sleep(_RETRY_MINUTES * 60)


def _start() -> None:
    if sys.argv[1:]:
        raise HostError("main.py takes no options. Put an `upcard` command in a file instead.")
    folder.prepare()
    command = command_file.read()
    if command and command[0] != "run":
        _upcard(command)
        command_file.mark_done()
        command = []
    folder.require_token()
    click.echo(command_file.HOW, err=True)
    _upcard(command or ["run"], cache(command_file.mark_done) if command else None)  # once only


def _upcard(command: list[str], applied: Callable[[], None] | None = None) -> None:
    try:
        main(command, prog_name="upcard", standalone_mode=False, help_option_names=[], obj=applied)
    except SystemExit as ending:
        if ending.code:
            raise HostError(f"The {command[0]} command found a fault, shown above.") from None


def _is_temporary(error: BaseException | None) -> bool:
    return error is not None and (isinstance(error, _TEMPORARY) or _is_temporary(error.__cause__))
