"""/casino setup."""

import discord

from blackjack.rules import PRESETS
from bot.client import Upcard
from bot.core.refusals import Refusal
from bot.features import plugins
from bot.features.currency.choices import split
from bot.features.lobby.service import move_home
from bot.features.setup import choices, screens
from bot.features.setup.choices import AUTOMATIC, CHANNEL, CURRENCY, LANGUAGE, RULES
from bot.store.db.database import StoreUnavailable
from bot.ui import audience, language, posting
from bot.ui.interactions.ids import Id
from bot.ui.interactions.reply import Reply
from bot.ui.interactions.router import Route
from bot.ui.text import refusals
from cogs import answers, currency
from cogs.admin_base import CasinoCog


class Setup(CasinoCog):
    def routes(self) -> dict[str, Route]:
        return {"setup": lambda reply, _: self._ask(reply), "setupdone": self._submitted}

    async def cog_load(self) -> None:
        self.casino_group.command(name="setup", description=screens.COMMAND)(self.setup)

    @answers
    async def setup(self, reply: Reply) -> None:
        await self._ask(reply)

    async def _ask(self, reply: Reply) -> None:
        settings, shown = self._settings(reply), await self._stored(reply)
        if settings.home_channel is None:  # the first time, so suggest what the admin is using
            if not posting.obstacle(self.bot, here := reply.place.parent_id or reply.channel_id):
                shown[CHANNEL] = str(here)
            if not settings.language and language.current() != audience.everyone(settings).language:
                shown[LANGUAGE] = language.current().code
        if reply.answered:  # Discord takes a form only as the first answer
            return await reply.tell(refusals.BUSY)
        return await reply.ask(screens.form(shown, choices.marks(shown)))

    async def _submitted(self, reply: Reply, target: Id) -> None:
        """Each choice is saved by itself, so one that is refused costs none of the others."""
        wanted = choices.to_save(screens.submitted(reply), target.scope, await self._stored(reply))
        if wanted is None:
            return await reply.tell(refusals.OUT_OF_DATE)
        refused = {}
        for name, value in wanted.items():
            try:
                if obstacle := await self._save(reply, name, value):
                    refused[name] = obstacle
            except (Refusal, StoreUnavailable) as error:
                refused[name] = screens.why(error)
        return await reply.show(
            screens.answer(
                wanted, refused, self._settings(reply), self._home(reply), reply.channel_id
            )
        )

    async def _save(self, reply: Reply, name: str, value: str) -> str | None:
        """Gives what is in the way, if the choice needs a channel that the bot cannot post in."""
        bot, by = self.bot, (reply.guild_id, reply.member.user_id)
        if name == LANGUAGE:
            edits = {"language": None if value == AUTOMATIC else value}
            await self._save_settings(reply, edits, None)
        elif name == RULES:
            await self._actions(reply).choose_preset(PRESETS[value])
        elif name == CURRENCY:
            await currency.choose(bot, reply, *split(value))
        elif value and (obstacle := posting.obstacle(bot, int(value))):
            return obstacle
        elif name == CHANNEL:
            await move_home(bot.guild_settings, *by, int(value))
        else:
            await plugins.weekly()[name].choose(bot.registry, *by, int(value) if value else None)
        return None

    def _home(self, reply: Reply) -> discord.TextChannel | None:
        home = self.bot.get_channel(self._settings(reply).home_channel or 0)
        return home if isinstance(home, discord.TextChannel) else None

    async def _stored(self, reply: Reply) -> dict[str, str]:
        guild, read = self.bot.guild_settings.today(reply.guild_id), self.bot.database.read
        weekly = {name: await read(each.channel, guild) for name, each in plugins.weekly().items()}
        return choices.stored(guild.settings, self._host.under(guild.settings, 0).rules, weekly)


async def setup(bot: Upcard) -> None:
    await bot.add_cog(Setup(bot))
