"""Which message is a table's, and the two ways to reach it: a token, or else the channel."""

import secrets
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord
import structlog

from bot.store.db.database import StoreUnavailable
from bot.store.play import tables
from bot.store.play.tables import MessageRef
from bot.tables.live import LiveTable
from bot.tables.view import TableView
from bot.ui.discord_internals import public_answer_id
from bot.ui.interactions import layout
from bot.ui.interactions.discord_errors import DISCORD_ERRORS, may_pass, may_yet_land
from bot.ui.interactions.reply import Reply
from bot.ui.publishing.context import PublishContext
from bot.ui.publishing.delivery import Delivery
from bot.ui.publishing.in_flight import InFlight
from bot.ui.table import wording
from bot.ui.table.looks import TableLook, may_be_upload

log = structlog.get_logger()

_TOKEN_SECONDS = 14 * 60  # Discord allows 15 minutes
_OLD_SECONDS = 3_600  # from this age, Discord rations a message's edits
_STORE_AGAIN_SECONDS = 10
_FORMER_SECONDS = 30
_NONCE_BYTES = 12  # Discord takes up to 25 characters
_Token = discord.Interaction[Any]


def token_works(token: _Token, context: PublishContext) -> bool:
    return context.table_context.now() - token.created_at.timestamp() < _TOKEN_SECONDS


class TableMessage:
    """The Discord message that shows a table: its id, and the newest token that can edit it."""

    def __init__(
        self,
        context: PublishContext,
        table: LiveTable,
        look: TableLook,
        delivery: Delivery,
        stored: MessageRef,
    ) -> None:
        self.id = stored.id
        self.cut_short = stored if stored.unfinished else None  # a post from before a restart
        self._former = stored.replaced
        self._replaced = stored.replaced  # until it has lost its buttons
        self.token: _Token | None = None
        self.below = 0  # how many messages have come after it
        self._delivery = delivery
        self._context = context
        self._table = table
        self._look = look
        self._posts = 0  # how many are in flight
        self._heard: dict[int, bool] = {}  # tables posted (True) or deleted (False) during those

    @property
    def url(self) -> str | None:
        return None if self.id is None else self._channel.get_partial_message(self.id).jump_url

    @property
    def has_token(self) -> bool:
        return self._works(self.token)

    @property
    def old(self) -> bool:
        return self.id is not None and self._age(self.id) >= _OLD_SECONDS

    def may_be(self, message_id: int) -> bool:
        # A new message can be clicked before Discord has told us its id.
        if message_id == self.id or (self._posts > 0 and message_id > (self.id or 0)):
            return True
        # Someone may still click the message that it has just replaced.
        moved_lately = self.id is not None and self._age(self.id) < _FORMER_SECONDS
        return message_id == self._former and moved_lately

    def pointer(self) -> str:
        """What an older message of this table is left saying, to all who read the table."""
        with self._look.writing():
            return wording.moved(self.url)

    def forget(self) -> None:
        self.id = self.token = None

    def saw_table(self, message_id: int) -> None:
        """Retire a second table in the channel, which a post whose reply was lost leaves."""
        if self._posts:
            self._heard.setdefault(message_id, True)
        elif message_id != self.id:
            self.retire(message_id)

    def saw_deletion(self, message_ids: set[int]) -> bool:
        """Note deleted messages. True if this one was among them."""
        if self._posts:
            self._heard |= dict.fromkeys(message_ids, False)
        return self.id in message_ids

    async def edit(self, message_id: int, request: InFlight, screen: layout.Screen) -> None:
        token = self.token if message_id == self.id else None
        # Token edits need no permission, and do not count toward the global rate limit.
        if token and self._works(token):
            try:
                await token.edit_original_response(**screen.to_edit())
                return
            except DISCORD_ERRORS as error:
                if request.overdue or (screen.picture and may_be_upload(error)):
                    raise
                if may_yet_land(error):
                    self._delivery.in_doubt = True
                if self.token is token:
                    self.token = None
        await self._edit_in_channel(message_id, screen)

    async def post(self, view: TableView, reply: Reply | None) -> int:
        """Post a new message, as the reply if it can be, to take the place of the old one."""
        posted = None
        self._posts += 1
        try:
            if reply is not None and not reply.answered:
                await self._note_post(token=reply.interaction.token)
                with suppress(*DISCORD_ERRORS):  # the channel may still take it
                    posted = await self._look.send(view, reply.post)
            token = reply.interaction if reply and posted else None
            posted = posted or await self._look.send(view, self._send)
            self._adopt(posted, token)
            return posted
        finally:
            self._end_post(posted)

    async def finish_post(self, view: TableView) -> bool:
        """Find the message of a post that a kill cut short. True if it is now the table's.

        Discord gives it back for as long as the post's token or nonce lasts.
        """
        lost, self.cut_short, found = self.cut_short, None, None
        if lost is None:
            return False
        if lost.replaced:
            self.retire(lost.replaced)
        self._posts += 1
        try:
            try:
                if lost.token:
                    await self._context.rate_limiter.turn()
                    found = await public_answer_id(self._context.client, lost.token)
                elif lost.nonce:
                    found = await self._look.send(view, partial(self._send, nonce=lost.nonce))
            except DISCORD_ERRORS as error:
                if may_pass(error):  # the publisher tries again
                    self.cut_short = replace(lost, replaced=None)
                    raise
            if found and found != self.id:
                self._adopt(found, None)
        finally:
            self._end_post(found)
        await self.store()
        return found is not None and found == self.id

    async def store(self) -> None:
        """Store the message's id, so that a restart finds it."""
        table_context = self._context.table_context
        try:
            if self.id is not None:
                await self._write(MessageRef(self.id, replaced=self._replaced))
        except StoreUnavailable as error:
            log.warning("A table's new message is not stored yet", error=str(error))
            table_context.tasks.later(_STORE_AGAIN_SECONDS, self.store)

    def retire(self, message_id: int, token: _Token | None = None) -> None:
        self._context.table_context.tasks.spawn(self._retire(message_id, token))

    @property
    def _channel(self) -> discord.PartialMessageable:
        table = self._table
        return self._context.client.get_partial_messageable(
            table.channel_id, guild_id=table.guild_id
        )

    def _age(self, snowflake: int) -> float:
        return (
            self._context.table_context.now() - discord.utils.snowflake_time(snowflake).timestamp()
        )

    def _works(self, token: _Token | None) -> bool:
        return token is not None and token_works(token, self._context)

    async def _note_post(self, *, token: str | None = None, nonce: str | None = None) -> None:
        """Store how to find a post again, before it is made. Showing the table comes first."""
        with suppress(StoreUnavailable):
            await self._write(MessageRef(self.id, token, nonce, self._replaced))

    async def _write(self, message: MessageRef) -> None:
        if not self._table.closed:
            database = self._context.table_context.database
            await database.write(tables.set_message, self._table.id, message)

    def _end_post(self, posted: int | None) -> None:
        self._posts -= 1
        if not self._posts:
            heard, self._heard = self._heard, {}
            for message_id, there in heard.items():
                if there and message_id != posted:
                    self.saw_table(message_id)

    def _adopt(self, posted: int, token: _Token | None) -> None:
        if self.id is not None and posted < self.id:  # it was overdue, and has been overtaken
            self.retire(posted, token)
            return
        if self.id is not None:
            self._former = self._replaced = self.id
            self.retire(self.id, self.token)
        self.id, self.token, self.below = posted, token, 0
        if not self._heard.get(posted, True):
            self.forget()

    async def _send(self, screen: layout.Screen, nonce: str | None = None) -> int:
        if nonce is None:
            await self._note_post(nonce=(nonce := secrets.token_hex(_NONCE_BYTES)))
        await self._context.rate_limiter.turn()
        return (await self._channel.send(**screen.to_send(), nonce=nonce)).id

    async def _edit_in_channel(self, message_id: int, screen: layout.Screen) -> None:
        await self._context.rate_limiter.turn()
        await self._channel.get_partial_message(message_id).edit(**screen.to_edit())

    async def _retire(self, message_id: int, token: _Token | None) -> None:
        await self._point_away(message_id, token)
        if message_id == self._replaced:
            self._replaced = None
            if not self._posts:  # or this would overwrite the stored note of a post in flight
                await self.store()

    async def _point_away(self, message_id: int, token: _Token | None) -> None:
        pointer = layout.screen("-# " + self.pointer())
        if token and self._works(token):
            with suppress(*DISCORD_ERRORS):
                await token.edit_original_response(**pointer.to_edit())
                return
        with suppress(*DISCORD_ERRORS):  # if it stays, a click on it is refused and tries again
            await self._edit_in_channel(message_id, pointer)
