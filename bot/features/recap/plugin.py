"""What this feature adds to the others."""

from bot.features.plugins import Plugin
from bot.features.recap.screens import log

PLUGIN = Plugin(log_line=log.entry)
