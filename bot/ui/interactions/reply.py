"""One interaction's answer: always given, given once, and given in time."""

import asyncio
import io
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from typing import Any

import discord
import structlog

from bot.store.chips.limits import Ages
from bot.store.chips.wallets import Member
from bot.tables.state import Place
from bot.ui import discord_internals
from bot.ui.interactions import layout
from bot.ui.interactions.discord_errors import (
    ALREADY_ACKNOWLEDGED,
    DISCORD_ERRORS,
    TOO_LATE,
    code_of,
    describe,
    may_yet_land,
)
from bot.ui.interactions.layout import Screen
from bot.ui.language import Words, translated
from bot.ui.text import refusals

log = structlog.get_logger()


class Reply:
    """The way to answer one interaction, whether or not it has been acknowledged yet."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        assert interaction.guild_id is not None
        assert interaction.channel_id is not None
        self.interaction = interaction
        self.guild_id: int = interaction.guild_id
        self.channel_id: int = interaction.channel_id
        self.member = Member(interaction.user.id, interaction.user.display_name)
        self.answered = False
        self.holds_message = False  # its token can edit the message that was clicked or posted
        self.may_be_public = True  # false in a channel where the casino is not allowed
        self.tells_in_place = False  # what it is told replaces the clicked message
        self._thinks_in_public = False
        self._thinking = False  # a command has been acknowledged, and its answer is still due
        self._lock = asyncio.Lock()

    @property
    def owns_message(self) -> bool:
        """Whether the clicked message was an answer to this same member."""
        message = self.interaction.message
        origin = message.interaction_metadata if message else None
        return origin is not None and origin.user.id == self.member.user_id

    @property
    def selections(self) -> list[str]:
        data: Any = self.interaction.data
        return list(data.get("values", ()))

    @property
    def selected(self) -> str | None:
        return next(iter(self.selections), None)

    @property
    def ages(self) -> Ages:
        user = self.interaction.user
        joined = getattr(user, "joined_at", None) or self.interaction.created_at
        return Ages(user.created_at.timestamp(), joined.timestamp())

    @property
    def place(self) -> Place:
        channel = self.interaction.channel
        return Place(
            self.channel_id, channel.parent_id if isinstance(channel, discord.Thread) else None
        )

    @property
    def from_private_message(self) -> bool:
        """Whether the click, or the modal, came from a message that only this member sees."""
        message = self.interaction.message
        return message is not None and message.flags.ephemeral

    @property
    def shows_clicked_button(self) -> bool:
        """False if the message had already lost the button, as it has for a late second tap."""
        message = self.interaction.message
        return message is not None and self.interaction.custom_id in button_ids(message)

    @property
    def places(self) -> list[int]:
        """The channel, and the channel and category that it lies in."""
        channel = self.interaction.channel
        parent = channel.parent if isinstance(channel, discord.Thread) else channel
        above = (getattr(channel, "parent_id", None), getattr(parent, "category_id", None))
        return [self.channel_id, *filter(None, above)]

    def typed(self, custom_id: str) -> str:
        """What was typed into a field of the submitted modal."""
        return str(self._field(custom_id).get("value") or "")

    def picked(self, custom_id: str) -> list[str]:
        """What was chosen in a menu, or ticked, in the submitted modal."""
        return list(self._field(custom_id).get("values") or ())

    def as_command(self) -> None:
        """Answer this click in a message of its own, and leave the clicked one. Call it first."""
        self.interaction.message = None

    def expect_public(self) -> None:
        """Say that the answer will be public, so that a late one is awaited in public too."""
        if not self.answered:
            self._thinks_in_public = self.may_be_public

    async def acknowledge(self) -> None:
        """Buy time: silently for a click, and with "thinking" for a command."""
        async with self._lock:
            if not self.answered:
                await self._defer()

    async def tell(self, words: Words) -> None:
        if self.tells_in_place:
            await self.replace(layout.screen(words))
        else:
            await self._send(content=translated(words), ephemeral=True)

    async def tell_instead(self, words: str, latest: dict[int, discord.WebhookMessage]) -> None:
        """After a click's update: tell them this, and delete their message in ``latest``."""
        with suppress(*DISCORD_ERRORS):
            sent = await self.interaction.followup.send(words, ephemeral=True, wait=True)
            earlier, latest[self.member.user_id] = latest.get(self.member.user_id), sent
            if earlier:
                await earlier.delete()

    async def show(
        self, screen: Screen, *, private: bool = True, otherwise: Screen | None = None
    ) -> None:
        """Answer with a screen, or with ``otherwise`` if Discord refuses its picture."""
        hidden = private or not self.may_be_public
        if not await self._send(**screen.to_send(), ephemeral=hidden) and otherwise:
            await self.show(otherwise, private=private)

    async def replace(self, screen: Screen) -> bool:
        """Put this in place of the clicked message or of a command's private answer."""
        if self.interaction.message is None and not self.answered:
            return await self._send(**screen.to_send(), ephemeral=True)
        try:
            await self.update(screen)
        except DISCORD_ERRORS as error:
            log.warning("An answer did not reach Discord", error=describe(error))
            return False
        self._thinking = False
        return True

    async def hand_over(self, words: Words, filename: str, content: bytes) -> None:
        """Answer privately with a file."""
        files = [discord.File(io.BytesIO(content), filename)]
        if not await self._send(content=translated(words), files=files, ephemeral=True):
            await self.tell(refusals.COULD_NOT_UPLOAD)

    async def post(self, screen: Screen) -> int | None:
        """Answer with a public message and give its id, or None if it cannot be one."""
        async with self._lock:
            if self.answered:
                return None
            try:
                posted = await self.interaction.response.send_message(**screen.to_send())
            except DISCORD_ERRORS as error:
                self.answered = code_of(error) in (ALREADY_ACKNOWLEDGED, TOO_LATE)
                if may_yet_land(error):
                    await self._defer()  # Discord refuses this if the post did arrive
                raise
            if posted.is_ephemeral():  # Discord can make it so, and nobody else would see it
                await self._deliver(self.interaction.delete_original_response())
                return None
            self.answered = self.holds_message = True
            return posted.message_id

    async def update(self, screen: Screen) -> None:
        """Answer by replacing the message that was clicked. Discord's errors are raised."""
        async with self._lock:
            if self.answered:
                await self.interaction.edit_original_response(**screen.to_edit())
            else:
                try:
                    await discord_internals.update_message(self.interaction, **screen.to_edit())
                except discord.HTTPException as error:
                    # discord.py repeats a callback that failed, even if it had taken effect.
                    self.holds_message = error.code == ALREADY_ACKNOWLEDGED
                    self.answered = self.holds_message or error.code == TOO_LATE
                    raise
            self.answered = self.holds_message = True

    async def retire_message(self, words: Words, *rows: layout.Component) -> None:
        """Take the buttons off a clicked message that should have lost them already."""
        if self.shows_clicked_button:
            with suppress(*DISCORD_ERRORS):
                await self.update(layout.screen("-# " + translated(words), *rows))

    async def ask(self, form: discord.ui.Modal) -> None:
        async with self._lock:
            await self._deliver(self.interaction.response.send_modal(form))

    def _field(self, custom_id: str) -> dict[str, Any]:
        data: Any = self.interaction.data
        return _find_field(data.get("components", ()), custom_id)

    async def _defer(self) -> None:
        clicked = self.interaction.message is not None
        self.answered = True
        try:
            await self.interaction.response.defer(
                ephemeral=not self._thinks_in_public, thinking=not clicked
            )
        except DISCORD_ERRORS as error:
            if code_of(error) != ALREADY_ACKNOWLEDGED:
                log.warning("An answer did not reach Discord", error=describe(error))
                return
            # The earlier answer may be public, so private words must not be edited into it.
        else:
            self._thinking = not clicked
        self.holds_message = clicked

    async def _send(self, **message: Any) -> bool:
        async with self._lock:
            if not self.answered:
                sent = await self._deliver(self.interaction.response.send_message(**message))
                self.answered = sent or "files" not in message  # it can be tried without them
                return sent
            if not self._thinking:
                return await self._deliver(self.interaction.followup.send(**message))
            if message["ephemeral"] == self._thinks_in_public:
                return await self._send_apart(message)
            del message["ephemeral"]
            message["attachments"] = message.pop("files", [])
            sent = await self._deliver(self.interaction.edit_original_response(**message))
            self._thinking = not sent
            return sent

    async def _send_apart(self, message: dict[str, Any]) -> bool:
        """Answer in a message of its own, since "thinking" has fixed who sees the first.

        That one is filled in beforehand, or Discord would put the answer in it, and then deleted.
        """
        interaction, self._thinking = self.interaction, False
        await self._deliver(interaction.edit_original_response(content=refusals.ANSWER_FOLLOWS()))
        sent = await self._deliver(interaction.followup.send(**message))
        await self._deliver(interaction.delete_original_response())
        return sent

    async def _deliver(self, request: Awaitable[object]) -> bool:
        self.answered = True
        try:
            await request
        except DISCORD_ERRORS as error:
            if code_of(error) != ALREADY_ACKNOWLEDGED:
                log.warning("An answer did not reach Discord", error=describe(error))
                return False
        return True


def button_ids(message: discord.Message) -> list[str]:
    """The ids in a message's rows of buttons, which is where a table has its own."""
    rows = (part for part in message.components if isinstance(part, discord.ActionRow))
    return [item.custom_id for row in rows for item in row.children if item.custom_id]


def _find_field(components: Iterable[dict[str, Any]], custom_id: str) -> dict[str, Any]:
    for component in components:
        if component.get("custom_id") == custom_id:
            return component
        inner = [component["component"]] if "component" in component else []
        if found := _find_field(component.get("components", inner), custom_id):
            return found
    return {}
