"""What this feature adds to the others."""

from bot.features.lobby import screens
from bot.features.plugins import Plugin

PLUGIN = Plugin(log_line=screens.log_entry)
