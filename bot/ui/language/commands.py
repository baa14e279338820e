"""Translates the descriptions of commands, options and choices. Their names stay English."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.ui.language import catalogues

_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)


class CommandTranslator(app_commands.Translator):
    """What discord.py asks about each text and each of Discord's locales, in a sync."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContext[Any, Any],
    ) -> str | None:
        language = catalogues.find(locale.value)
        if language is None or context.location in _NAMES:
            return None
        translated = language.translations.gettext(string.message)
        return None if translated == string.message else translated
