"""/casino currency."""

from discord import app_commands

from bot.client import Upcard
from bot.core.refusals import Refusal
from bot.features.currency import choices
from bot.features.currency.choices import Fault, GuildEmoji
from bot.features.currency.screens import command as screens
from bot.ui.interactions.discord_errors import DISCORD_ERRORS
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from cogs import AdminCog, answers


class Currency(AdminCog):
    def routes(self) -> dict[str, Route]:
        return {"currency": lambda reply, _: self._change(reply, "", "")}

    async def cog_load(self) -> None:
        self.casino_group.command(name="currency", description=screens.COMMAND)(self.currency)

    @app_commands.describe(**screens.OPTIONS)
    @answers
    async def currency(
        self, reply: Reply, name: str | None = None, emoji: str | None = None
    ) -> None:
        try:
            new_name = None if name is None else choices.read_name(name)
            new_emoji = None if emoji is None else await _read_emoji(reply, emoji)
        except Refusal as bad:
            return await reply.tell(screens.refused(bad.why))
        if new_name == "" and new_emoji is None:  # back to chips, so the old emoji goes too
            new_emoji = ""
        return await self._change(reply, new_name, new_emoji)

    async def _change(self, reply: Reply, name: str | None, emoji: str | None) -> None:
        settings, guild_id = self.bot.guild_settings, reply.guild_id
        given = {"currency_name": name, "currency_emoji": emoji}
        changes = {field: value for field, value in given.items() if value is not None}
        changed = bool(changes) and await settings.choose(
            guild_id, reply.member.user_id, changes, deed="currency", prefix="currency_"
        )
        if changed:
            for table in self.bot.registry.tables(guild_id):
                self.bot.publishers.of(table).redraw()
        await reply.replace(screens.shown(settings.of(guild_id), changed=changed))


async def _read_emoji(reply: Reply, typed: str) -> str:
    guild, found = reply.interaction.guild, []
    if guild and choices.names_guild_emoji(typed):
        try:
            found = await guild.fetch_emojis()  # the cache has none, without their intent
        except DISCORD_ERRORS:
            raise Refusal(Fault.NOT_LISTED) from None
    listed = [GuildEmoji(each.id, each.name, str(each), each.is_usable()) for each in found]
    return choices.read_emoji(typed, listed)


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Currency(bot))
