"""Keeps a table's one message on its newest committed state, with one request in flight."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

import discord
import structlog

from bot.store import tables
from bot.store.database import StoreUnavailable
from bot.tables.live import House, LiveTable
from bot.tables.view import TableView
from bot.ui import layout, table_text
from bot.ui.looks import TableLook, may_be_upload
from bot.ui.reply import DISCORD_ERRORS, Reply, describe

log = structlog.get_logger()

# How many messages below the table make /blackjack move it, and make it move by itself.
SCROLLED_AWAY = 3
BURIED = 8

_TOKEN_SECONDS = 14 * 60  # Discord allows 15 minutes
_DOUBLE_CLICK_SECONDS = 2
_RETRY_SECONDS = (6, 15, 45, 120)
_MESSAGE_GONE = 10008
_NEEDS_NEW_MESSAGE = {_MESSAGE_GONE, 30046, 50083}  # or too old to edit, or its thread archived
_PLACE_GONE = {10003, 10004}


class Publisher:
    def __init__(
        self,
        channel: discord.PartialMessageable,
        house: House,
        table: LiveTable,
        look: TableLook,
        message_id: int | None = None,
    ) -> None:
        self.table = table
        self.message_id = message_id
        self.messages_below = 0
        self._channel = channel
        self._house = house
        self._look = look
        self._flight = asyncio.Lock()
        self._token: discord.Interaction[Any] | None = None
        self._shown: TableView | None = None
        self._shown_at = 0.0
        self._moved_for: str | None = None
        self._reposted_for: tuple[str, int] | None = None
        self._posting = False
        self._queued = False
        self._failures = 0

    @property
    def link(self) -> str | None:
        if self.message_id is None:
            return None
        return self._channel.get_partial_message(self.message_id).jump_url

    @property
    def open_round_shown(self) -> str | None:
        """The round whose commitment has reached the channel, if it is still taking bets."""
        shown = self._shown
        return shown.round_id if shown and not shown.in_play else None

    def is_live(self, message_id: int) -> bool:
        # A new message can be clicked before Discord has told us its id.
        newer = self._posting and message_id > (self.message_id or 0)
        return message_id == self.message_id or newer

    async def answer(self, reply: Reply) -> None:
        """Answer a click with the update itself if possible: one request."""
        self._look.saw(reply.interaction)
        message = reply.interaction.message
        ours = message is not None and message.id == self.message_id
        if ours and not self._flight.locked() and not self._should_move():
            async with self._flight:
                view = self.table.view()
                try:
                    await self._look.send(view, reply.update)
                    self._mark_shown(view)
                except DISCORD_ERRORS as error:
                    log.warning("A click's update failed", error=describe(error))
        await reply.acknowledge()
        if reply.holds_message and message is not None and message.id == self.message_id:
            self._token = reply.interaction
        self.refresh()

    async def summon(self, reply: Reply, scrolled_away: int = SCROLLED_AWAY) -> None:
        """Bring the table to the bottom, as the command's answer, unless it is in sight."""

        def out_of_sight() -> bool:
            return self.message_id is None or self.messages_below >= scrolled_away

        self._look.saw(reply.interaction)
        if out_of_sight():
            async with self._flight:
                if out_of_sight():  # someone else's command may just have brought it
                    await self._post(self.table.view(), reply)

    def refresh(self) -> None:
        """Catch up in the background, if there is anything new to show."""
        # What is in flight may differ from both what is shown and what is newest.
        behind = self._flight.locked() or self.table.view() != self._shown
        if not self._queued and (behind or self._should_move()):
            self._queued = True
            self._house.tasks.spawn(self._catch_up())

    def redraw(self) -> None:
        self._shown = None
        self.refresh()

    def saw_stale_click(self) -> None:
        """Unless it was a double click, Discord is showing something older than we believed."""
        if self._house.now() - self._shown_at > _DOUBLE_CLICK_SECONDS:
            self.redraw()

    def saw_message(self, message_id: int) -> None:
        if self.message_id is not None and message_id > self.message_id:
            self.messages_below += 1
            if self._should_move():
                self.refresh()

    def saw_deletion(self, message_ids: set[int]) -> None:
        """Between rounds a deleted table stays away until it is asked for, or has news."""
        if self.message_id in message_ids:
            self.message_id = self._token = None
            view = self.table.view()
            wait = (view.round_id, view.decision)
            # Once for each decision, or a bot that deletes our messages would keep us posting.
            if (view.in_play or view.counting_down) and wait != self._reposted_for:
                self._shown, self._reposted_for = None, wait
                self.refresh()

    async def saw_channel_go(self) -> None:
        self.message_id = self._token = None
        await self.table.close()

    async def _retire(self, message_id: int, token: discord.Interaction[Any] | None) -> None:
        with suppress(*DISCORD_ERRORS):  # if it stays, a click on it is refused and tries again
            pointer = layout.screen("-# " + table_text.moved(self.link))
            await self._edit(message_id, token, pointer)

    def _should_move(self) -> bool:
        """At most once between two rounds, so that a table nobody is playing stays buried."""
        if self.messages_below < BURIED or self.message_id is None:
            return False
        view = self.table.view()
        return not (view.in_play or view.closed) and self._moved_for != view.round_id

    async def _catch_up(self) -> None:
        try:
            async with self._flight:
                self._queued = False
                await self._publish(self.table.view())
        except DISCORD_ERRORS as error:
            await self._recover(error)

    async def _publish(self, view: TableView) -> None:
        if self._should_move():
            self._moved_for = view.round_id
            with suppress(*DISCORD_ERRORS):  # it can still be edited where it is
                await self._post(view)
        if view == self._shown:
            return
        if self.message_id is not None:
            try:
                await self._look.send(view, partial(self._edit, self.message_id, self._token))
                self._mark_shown(view)
                return
            except discord.HTTPException as error:
                if error.code not in _NEEDS_NEW_MESSAGE:
                    raise
                if error.code == _MESSAGE_GONE:
                    self.message_id = self._token = None
        if not view.closed:
            await self._post(view)

    async def _edit(
        self, message_id: int, token: discord.Interaction[Any] | None, screen: layout.Screen
    ) -> None:
        # Token edits need no permission, and do not count toward the global rate limit.
        if token and self._house.now() - token.created_at.timestamp() < _TOKEN_SECONDS:
            try:
                await token.edit_original_response(**screen.to_edit())
                return
            except DISCORD_ERRORS as error:
                if screen.picture and may_be_upload(error):
                    raise
                if self._token is token:
                    self._token = None
        await self._channel.get_partial_message(message_id).edit(**screen.to_edit())

    async def _post(self, view: TableView, reply: Reply | None = None) -> None:
        message_id = None
        self._posting = True
        try:
            if reply is not None:
                with suppress(*DISCORD_ERRORS):  # the channel may still take it
                    message_id = await self._look.send(view, reply.post)
            token = reply.interaction if reply and message_id else None
            if message_id is None:
                posted = await self._look.send(view, lambda s: self._channel.send(**s.to_send()))
                message_id = posted.id
        finally:
            self._posting = False
        old_message, old_token = self.message_id, self._token
        self.message_id, self._token, self.messages_below = message_id, token, 0
        self._mark_shown(view)
        try:
            if not self.table.closed:
                await self._house.database.write(tables.set_message, self._channel.id, message_id)
        except StoreUnavailable as error:
            log.warning("A table's new message was not stored", error=str(error))
        if old_message is not None:
            self._house.tasks.spawn(self._retire(old_message, old_token))

    def _mark_shown(self, view: TableView) -> None:
        self._shown, self._shown_at, self._failures = view, self._house.now(), 0
        self.table.seen(view)

    async def _recover(self, error: Exception) -> None:
        log.warning("A table was not redrawn", channel=self._channel.id, error=describe(error))
        if isinstance(error, discord.HTTPException):
            if error.code in _PLACE_GONE:
                await self.saw_channel_go()
            if error.status < 500 and error.status != 429:
                return  # asking again cannot help, and refused requests count toward a ban
        if self._failures < len(_RETRY_SECONDS):
            self._house.tasks.later(_RETRY_SECONDS[self._failures], self._catch_up)
            self._failures += 1
