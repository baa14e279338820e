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
        return {"currency": lambda reply, _: self._change(reply, choices.CHIPS, None)}

    async def cog_load(self) -> None:
        self.casino_group.command(name="currency", description=screens.COMMAND)(self.currency)

    @app_commands.describe(**screens.OPTIONS)
    @answers
    async def currency(
        self, reply: Reply, name: str | None = None, emoji: str | None = None
    ) -> None:
        await self._change(reply, name, emoji)

    async def _change(self, reply: Reply, name: str | None, emoji: str | None) -> None:
        try:
            changed = await choose(self.bot, reply, name, emoji)
        except Refusal as bad:
            return await reply.tell(screens.refused(bad.why))
        settings = self.bot.guild_settings.of(reply.guild_id)
        await reply.replace(screens.shown(settings, changed=changed))
        return None


async def choose(bot: Upcard, reply: Reply, name: str | None, emoji: str | None) -> bool:
    """Store whichever of the two an admin has typed. False if that changed nothing."""
    changes = {}
    if name is not None:
        changes["currency_name"] = choices.read_name(name)
    if emoji is not None:
        changes["currency_emoji"] = await _read_emoji(reply, emoji)
    elif changes.get("currency_name") == "":  # back to chips, so the old emoji goes too
        changes["currency_emoji"] = ""
    changed = bool(changes) and await bot.guild_settings.choose(
        reply.guild_id, reply.member.user_id, changes, deed="currency", prefix="currency_"
    )
    if changed:
        for table in bot.registry.tables(reply.guild_id):
            bot.publishers.of(table).redraw()
    return changed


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
