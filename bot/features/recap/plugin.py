"""What this feature adds to the others."""

from bot.features.plugins import Plugin, Weekly
from bot.features.recap import service
from bot.features.recap.screens import command, log

_RECAP = Weekly(
    command.TITLE, command.IN_BRIEF, lambda _, guild: guild.settings.recap_channel, service.choose
)
PLUGIN = Plugin(log_line=log.entry, weekly={"recap": _RECAP})
