"""What this feature adds to the others."""

from bot.features.currency.screens import log
from bot.features.plugins import Plugin

PLUGIN = Plugin(log_line=log.entry)
