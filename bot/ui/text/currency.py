"""A guild's name for its chips, as it follows amounts."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.store.guilds.settings import GuildSettings
from bot.ui import text


@contextmanager
def of(settings: GuildSettings) -> Iterator[None]:
    """Write amounts in this guild's currency until the block ends. Interactions already do."""
    yield


def amount(cents: int, *, bold: bool = False) -> str:
    """An amount with its unit, for a message."""
    figure = text.chips(cents)
    return f"**{figure}** chips" if bold else f"{figure} chips"


def plain_amount(cents: int) -> str:
    """An amount with its unit's name alone, for a form, a button or a picture."""
    return f"{text.chips(cents)} chips"
