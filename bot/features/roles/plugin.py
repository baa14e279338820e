"""What this feature adds to the others."""

from bot.features.plugins import Plugin
from bot.features.roles.screens import log
from bot.features.roles.store import champions, holdings, sales

PLUGIN = Plugin(
    on_reset=sales.note_reset,
    on_deletion=holdings.give_up,
    on_champions=champions.award,
    on_restore=holdings.given_out,
    log_line=log.entry,
)
