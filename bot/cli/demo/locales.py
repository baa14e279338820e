"""Sets the language of each member's Discord, which SimCord always reports as en-US."""

from collections.abc import Mapping, MutableMapping
from typing import Any, cast

import discord
import simcord

from bot.ui.language import catalogues


def discord_locale(code: str) -> str:
    """The locale in which Discord would show one of Upcard's languages, or else its English."""
    known = (each.value for each in discord.Locale if catalogues.find(each.value))
    wanted = catalogues.find(code)
    same = (each for each in known if wanted and catalogues.find(each) is wanted)
    return next(same, discord.Locale.american_english.value)


class Locales:
    """The locale that each member's interactions carry."""

    def __init__(self, env: simcord.Env, default: str = "en-US") -> None:
        self.default = default
        self.by_user: dict[int, str] = {}
        env.backend.subscribers.insert(0, self._hear)  # before the bot's gateway does

    def _hear(self, event: str, payload: Mapping[str, Any]) -> None:
        if event == "INTERACTION_CREATE":
            user = payload.get("member", payload)["user"]
            locale = self.by_user.get(int(user["id"]), self.default)
            cast(MutableMapping[str, Any], payload)["locale"] = locale
