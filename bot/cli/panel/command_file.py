"""``command.txt``: one ``upcard`` command, which the next start runs before anyone can play.

The file is renamed once the command has had its effect, and the bot does not play until then. So
a command that a kill cuts short is taken up at the next start, and none runs again after play.
"""

import shlex
from json import detect_encoding
from pathlib import Path

import click

from bot.cli.panel.folder import files_named
from bot.core.errors import HostError
from bot.store.backup import staging
from bot.store.db.failures import explained

HOW = "To run an `upcard` command here, save it in command.txt beside main.py, and restart."
_NAME = "command"
_DONE = Path("command-done.txt")
# Those that ask nothing, and that are safe to take up again after a kill.
_ALLOWED = ("audit", "backup", "doctor", "export", "restore", "run", "transfer")


def read() -> list[str]:
    """The command's arguments, or none if no command is waiting."""
    files = files_named(_NAME)
    with explained(f"Cannot use {' and '.join(map(str, files))}"):
        lines = [line for file in files for line in _lines(file)]
        if not lines:
            return []
        if len(lines) > 1:
            raise HostError("give one command at a time, on one line")
        try:
            words = shlex.split(lines[0])
        except ValueError:
            raise HostError("a quote is not closed, or the line ends in a backslash") from None
        name, *options = words[1:] if words[1:] and words[0].lower() == "upcard" else words
        if (name := name.lower()) not in _ALLOWED:
            raise HostError(f"its command must be one of {', '.join(_ALLOWED)}")
    click.echo(f"Running `upcard {name}`, from {files[0]}.", err=True)
    return [name, "--yes", *options] if name == "restore" else [name, *options]


def mark_done() -> None:
    for file in files_named(_NAME):
        with explained(f"The command has run, but {file} cannot be renamed"):
            staging.publish(file, _DONE, replace=True)
        click.echo(f"Done. {file} is now {_DONE}, so it will not run again.", err=True)


def with_advice(problem: str) -> str:
    """A failure's message, and what its advice means to someone who has no shell."""
    if waiting := files_named(_NAME):
        return f"{problem}\n{waiting[0]} is still waiting. Correct it, or delete it to go without."
    return f"{problem}\n{HOW}" if "`upcard" in problem else problem


def _lines(file: Path) -> list[str]:
    content = file.read_bytes()
    text = content.decode(detect_encoding(content), "replace")
    # Messages put a command in backticks, and word processors curl its quotes.
    text = text.translate(str.maketrans("\u201c\u201d\u00a0", '"" ', "`"))
    return [line for line in text.splitlines() if line.strip()]
