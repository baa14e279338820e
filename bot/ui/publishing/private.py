"""Keeps a private table's message on its newest committed state.

The message is ephemeral, so only an interaction's token can reach it, and Discord does not say when
it is dismissed. The table's clocks run on regardless, and each click or command shows it afresh.
"""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.tables.live import LiveTable
from bot.tables.view import TableView
from bot.ui.interactions import layout
from bot.ui.interactions.discord_errors import DISCORD_ERRORS, may_pass
from bot.ui.interactions.reply import Reply
from bot.ui.publishing.context import PublishContext
from bot.ui.publishing.in_flight import InFlight
from bot.ui.publishing.message import token_works
from bot.ui.publishing.publisher import RETRY_SECONDS
from bot.ui.table import wording
from bot.ui.table.looks import TableLook


class PrivatePublisher:
    """Sends one private table's changes to its owner, with one request in flight."""

    def __init__(self, context: PublishContext, table: LiveTable, look: TableLook) -> None:
        self.table = table
        self._context = context
        self.look = look
        self._lock = asyncio.Lock()  # held by the request in flight
        self._queued = False  # a catch-up is waiting for the lock
        self._token: discord.Interaction[Any] | None = None
        self._origin: int | None = None  # the interaction that posted the newest copy
        self._shown: TableView | None = None

    @property
    def open_round_shown(self) -> str | None:
        """The round whose commitment has reached its owner, if it is still taking bets."""
        shown = self._shown
        return shown.round_id if shown and not shown.in_play else None

    async def answer(self, reply: Reply) -> None:
        """Show the table in the clicked message, or as the command's answer."""
        interaction, message = reply.interaction, reply.interaction.message
        posted_by = message.interaction_metadata if message else None
        origin = posted_by.id if posted_by else interaction.id
        self.look.saw(interaction)
        async with InFlight(self._lock, self._drop_token):
            self.table.start_clock()
            view = self.table.view()
            sent = False
            with suppress(*DISCORD_ERRORS):  # tried once more below
                sent = await self.look.send(view, partial(_replace, reply))
            if sent or await reply.replace(self.look.in_text(view)):
                if self._token and origin != self._origin:
                    self._context.table_context.tasks.spawn(self._retire(self._token))
                self._token, self._origin = interaction, origin
                self._landed(view)
        self.refresh()

    def refresh(self) -> None:
        """Catch up in the background, if there is anything new and a token to show it with."""
        behind = self._lock.locked() or self.table.view() != self._shown
        if behind and not self._queued and (self._token or self._lock.locked()):
            self._queued = True
            self._context.table_context.tasks.spawn(self._catch_up())

    def redraw(self) -> None:
        self._shown = None
        self.refresh()

    def wake(self) -> None:
        """Note that clicks may reach us again."""
        if self._shown:
            self._landed(self._shown)

    def _drop_token(self) -> None:
        """Give up a token whose request hangs, since discord.py would queue the next behind it."""
        self._token = self._shown = None

    async def _catch_up(self, tries: int = 0) -> None:
        async with InFlight(self._lock, self._drop_token):
            self._queued = False
            view, token = self.table.view(), self._token
            if token and token_works(token, self._context) and view != self._shown:
                try:
                    await self.look.send(
                        view, lambda screen: token.edit_original_response(**screen.to_edit())
                    )
                    self._landed(view)
                except DISCORD_ERRORS as error:  # after the last try, a click or command shows it
                    if may_pass(error) and tries < len(RETRY_SECONDS):
                        again = partial(self._catch_up, tries + 1)
                        self._context.table_context.tasks.later(RETRY_SECONDS[tries], again)

    def _landed(self, view: TableView) -> None:
        self._shown = view
        if self._context.hears(self.table.guild_id):
            self.table.seen(view)

    async def _retire(self, token: discord.Interaction[Any]) -> None:
        if token_works(token, self._context):
            with self.look.writing():
                pointer = layout.screen("-# " + wording.SHOWN_AGAIN())
            with suppress(*DISCORD_ERRORS):  # if it stays, its buttons still work
                await token.edit_original_response(**pointer.to_edit())


async def _replace(reply: Reply, screen: layout.Screen) -> bool:
    """Raise a click's errors, from which the look learns that uploads are refused."""
    if reply.interaction.message is None:
        return await reply.replace(screen)
    await reply.update(screen)
    return True
