"""Whom a message is written for: their language and currency, and whether cards are in words.

These are context variables. A task or a timer inherits them from whoever started it, who can be
someone else in another guild, so work that answers no interaction must choose its own.
"""

from typing import NamedTuple

from bot.core.scope import Scope
from bot.store.guilds.preferences import Preferences
from bot.store.guilds.settings import GuildSettings
from bot.ui import language
from bot.ui.language import catalogues
from bot.ui.language.catalogues import Language
from bot.ui.text import currency
from bot.ui.text.plain import in_plain_words, plain_words


class Reader(NamedTuple):
    """How someone wants to be written to."""

    language: Language
    plain_words: bool = False

    @staticmethod
    def current() -> "Reader":
        return Reader(language.current(), plain_words())


def member(settings: GuildSettings, chosen: Preferences, locale: str) -> Reader:
    """Their own choice, or their Discord's language, or else the guild's."""
    return Reader(
        _first(chosen.language, locale, settings.language, settings.host_language),
        chosen.plain_words,
    )


def everyone(settings: GuildSettings, opened_in: str = "") -> Reader:
    """A whole channel. With no setting, a table keeps the language that it was opened in."""
    return Reader(_first(settings.language, opened_in, settings.host_language))


def writing_for(reader: Reader, settings: GuildSettings | None) -> Scope:
    """Without a guild's settings, amounts are plain chips."""
    unit = currency.of(settings) if settings else currency.none()
    return language.speaking(reader.language) | in_plain_words(reader.plain_words) | unit


def posting(settings: GuildSettings, opened_in: str = "") -> Scope:
    """Write for a guild's channel, in the block."""
    return writing_for(everyone(settings, opened_in), settings)


def _first(*codes: str | None) -> Language:
    return next(filter(None, map(catalogues.find, codes)), catalogues.ENGLISH)
