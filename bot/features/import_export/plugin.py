"""What this feature adds to the others."""

from bot.features.import_export.screens import log
from bot.features.import_export.store import imports
from bot.features.plugins import Plugin

PLUGIN = Plugin(
    on_reset=lambda connection, guild: imports.make_final(connection, guild.id),
    log_line=log.entry,
)
