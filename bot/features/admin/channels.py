"""How the settings that name channels change when an admin picks some, or one is deleted."""

from collections.abc import Collection
from typing import Any

from bot.features.admin.pages import Page
from bot.store.guilds.settings import MOST_CHANNELS, GuildSettings

OVERRIDES_PAGE_SIZE = 4  # as many as fit in a message if each has set everything
_POSTED_IN = ("home_channel", "recap_channel", "season_channel")


class BadPick(Exception):
    """A pick that, with another admin's, leaves ``count`` channels: none, or too many."""

    def __init__(self, count: int) -> None:
        self.count = count


def named_in(settings: GuildSettings) -> set[int]:
    return {*settings.channels, *with_overrides(settings), *posted_in(settings)}


def posted_in(settings: GuildSettings) -> list[int]:
    """The channels that admins have chosen for the bot's own posts."""
    return [*(each for name in _POSTED_IN if (each := getattr(settings, name))), *settings.lobbies]


def with_overrides(settings: GuildSettings) -> list[int]:
    """The channels and threads that have rules or settings of their own."""
    return sorted({*settings.channel_rules, *settings.channel_settings})


def overrides_page(settings: GuildSettings, number: int) -> Page[int]:
    every = with_overrides(settings)
    page = Page.of(len(every), OVERRIDES_PAGE_SIZE, number)
    return page.holding(every[page.skipped :][: page.size])


def after_pick(
    shown: Collection[int], picked: Collection[int], settings: GuildSettings
) -> dict[str, Any]:
    """Add what was ticked and remove what was unticked, leaving the rest as it now is."""
    kept = [each for each in settings.channels if each in picked or each not in shown]
    allowed = kept + [each for each in picked if each not in shown and each not in kept]
    # An empty list allows every channel, which someone who picked some did not ask for.
    if (picked and not allowed) or len(allowed) > MOST_CHANNELS:
        raise BadPick(len(allowed))
    return {"channels": allowed, "channels_deleted": False}


def after_deletion(deleted: Collection[int], settings: GuildSettings) -> dict[str, Any]:
    """Forget these channels. Losing the last allowed one must not allow all the others."""
    allowed = [each for each in settings.channels if each not in deleted]
    return {
        "channels": allowed,
        "channels_deleted": not allowed and not settings.allows(()),
        "lobbies": {c: lobby for c, lobby in settings.lobbies.items() if c not in deleted},
        "channel_rules": {c: own for c, own in settings.channel_rules.items() if c not in deleted},
        "channel_settings": {
            c: own for c, own in settings.channel_settings.items() if c not in deleted
        },
    } | {name: None for name in _POSTED_IN if getattr(settings, name) in deleted}
