"""/preferences, and the pings that it turns on."""

from discord import app_commands
from discord.ext import commands

from bot.client import Upcard
from bot.features.preferences import messages, screens
from bot.features.preferences.pings import Pings
from bot.ui import audience
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.language import catalogues
from bot.ui.text import refusals
from cogs import FeatureCog, answers

_SWITCHES = ("ping", "plain_words", "extra_time", "refuses_duels")


class Preferences(FeatureCog):
    def __init__(self, bot: Upcard) -> None:
        super().__init__(bot)
        self._messages = messages.PingMessages(bot.publishers.context)
        self._pings = Pings(bot.registry, bot.publishers, self._messages)
        bot.publishers.context.on_shown.append(self._pings.shown)

    def routes(self) -> dict[str, Route]:
        return {"prefer": self._choose}

    @app_commands.command(description=screens.COMMAND)
    @answers
    async def preferences(self, reply: Reply) -> None:
        await self._show(reply)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.bot.timers.handle(
            messages.JOB, self._messages.delete_left_over, retry_seconds=messages.RETRY_SECONDS
        )

    async def _choose(self, reply: Reply, target: Id) -> None:
        name, value = target.scope, reply.selected
        changes: dict[str, object]
        if name in _SWITCHES and target.number in (0, 1):
            changes = {name: target.number == 1}
        elif name == "language" and value in (screens.AUTOMATIC, *catalogues.available()):
            changes = {name: None if value == screens.AUTOMATIC else value}
        else:
            await reply.tell(refusals.OUT_OF_DATE)
            return
        guild = self.bot.guild_settings.today(reply.guild_id)
        chosen = await self.bot.guild_settings.preferences.change(guild, reply.member, **changes)
        if chosen.ping:
            self._pings.follow(reply.guild_id)
        await self._show(reply)

    async def _show(self, reply: Reply) -> None:
        """The panel, in the language that its member may have just chosen."""
        settings = self.bot.guild_settings.of(reply.guild_id)
        chosen = self.bot.guild_settings.preferences.of(reply.guild_id, reply.member.user_id)
        reader = audience.member(settings, chosen, reply.interaction.locale.value)
        with audience.writing_for(reader, settings):
            panel = screens.panel(chosen, extra_time_allowed=settings.extra_time)
            await reply.replace(panel.plus(await self.additions("preferences", reply)))


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Preferences(bot))
