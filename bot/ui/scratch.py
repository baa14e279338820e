"""A public message that is posted, edited and read back only to see what Discord does with it."""

from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import discord

from bot.ui.interactions.discord_errors import DISCORD_ERRORS
from bot.ui.interactions.layout import Screen
from bot.ui.publishing.context import PublishContext


class Stored(NamedTuple):
    """What Discord holds of a message."""

    mark: int | None  # see Screen.marked
    picture: str  # the path of its file, which is new for each upload. Empty if it has none


class ScratchMessage:
    """A follow-up to an interaction that has been answered. Discord's errors are raised."""

    def __init__(self, interaction: discord.Interaction[Any], context: PublishContext) -> None:
        self.may_attach = interaction.app_permissions.attach_files
        self.private = False  # Discord has shown it only to the member
        self.posted: discord.PartialMessage | None = None
        self._token = interaction.followup
        self._rate_limiter = context.rate_limiter
        self._channel = context.client.get_partial_messageable(
            interaction.channel_id or 0, guild_id=interaction.guild_id
        )

    async def send(self, screen: Screen, *, through_channel: bool) -> None:
        """Post it or, from then on, edit it."""
        if self.posted is None:
            sent = await self._token.send(**screen.to_send(), wait=True)
            self.posted = self._channel.get_partial_message(sent.id)
            self.private = sent.flags.ephemeral
        elif through_channel:
            await self._rate_limiter.turn()
            await self.posted.edit(**screen.to_edit())
        else:
            await self._token.edit_message(self.posted.id, **screen.to_edit())

    async def read(self) -> Stored:
        """Through the token, since the channel would need Read Message History."""
        assert self.posted is not None
        parts = (await self._token.fetch_message(self.posted.id)).components
        # Discord lists an upload only in the gallery that shows it, and not in `attachments`.
        galleries = (part for part in parts if isinstance(part, discord.MediaGalleryComponent))
        media = next((item.media for gallery in galleries for item in gallery.items), None)
        path = ""
        if media and media.loading_state is not discord.MediaItemLoadingState.not_found:
            path = urlsplit(media.url).path  # empty if it is still our attachment://name
        return Stored(getattr(parts[0], "id", None) if parts else None, path)

    async def delete(self) -> None:
        """Through the token, or else the channel."""
        assert self.posted is not None
        with suppress(*DISCORD_ERRORS):
            await self._token.delete_message(self.posted.id)
            return
        await self._rate_limiter.turn()
        await self.posted.delete()
