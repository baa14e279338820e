"""The host's settings, from the environment and from .env."""

import io
import sys
from collections.abc import Callable

from dotenv import dotenv_values
from pydantic import ValidationError

from bot.core.errors import HostError
from bot.settings.env_file import ENV_FILE, check_lines, env_text
from bot.settings.environment import environment
from bot.settings.model import QUOTES, Settings, clean_token
from bot.settings.names import TOKEN_NAMES, complaints

__all__ = ["ENV_FILE", "Settings", "clean_token", "env_text", "lacks_token", "load_settings"]


def _print_warning(complaint: str) -> None:
    print(f"Warning: {complaint}", file=sys.stderr)


def load_settings(warn: Callable[[str], object] = _print_warning) -> Settings:
    """The settings, from the environment or else .env. ``warn`` hears of each misspelt name."""
    text = env_text()
    check_lines(text)
    written = dotenv_values(stream=io.StringIO(text))
    given = {name.upper(): value.strip(QUOTES) for name, value in written.items() if value}
    for complaint in complaints(written, given):
        warn(complaint)
    try:
        return Settings.model_validate(given | environment())
    except ValidationError as invalid:
        # Never the value itself, which may hold a password.
        first = invalid.errors()[0]
        cause = first["msg"].removeprefix("Value error, ").replace("Input should", "must")
        cause = cause.partition(", unable to")[0]
        raise HostError(f"{first['loc'][0]} {cause}.") from None


def lacks_token() -> bool:
    """Whether scripts/run should offer the setup.

    Bad settings, and a token in .env under another name, are left for ``upcard run`` to explain.
    """
    try:
        written = dotenv_values(stream=io.StringIO(env_text()))
        if any(value and TOKEN_NAMES.fullmatch(name.upper()) for name, value in written.items()):
            return False
        return not load_settings(warn=lambda _: None).token.get_secret_value()
    except HostError:
        return False
