"""What the cogs behind /casino share."""

from bot.features.admin.service import AdminActions
from bot.store.guilds.settings import GuildSettings
from bot.tables.settings import TableSettings
from bot.ui.interactions.reply import Reply
from cogs import AdminCog


class CasinoCog(AdminCog):
    @property
    def _host(self) -> TableSettings:
        return self.bot.registry.context.settings

    def _settings(self, reply: Reply) -> GuildSettings:
        return self.bot.guild_settings.of(reply.guild_id)

    def _actions(self, reply: Reply) -> AdminActions:
        return AdminActions(self.bot.registry, reply.guild_id, reply.member.user_id)
