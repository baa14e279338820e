"""Posts a ping's message, and sees that it is deleted, through failures and restarts.

A timer is stored before the message is sent, and stays until it has been deleted. So whatever a
kill leaves in a channel is due for deletion at the next start.
"""

import secrets
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import structlog

from bot.features.preferences import screens
from bot.store.db import timers
from bot.store.db.database import Connection, StoreUnavailable
from bot.store.db.timers import Timer
from bot.ui import audience
from bot.ui.interactions import discord_errors
from bot.ui.interactions.discord_errors import DISCORD_ERRORS, code_of, describe
from bot.ui.publishing.context import PublishContext

log = structlog.get_logger()

JOB = "delete_ping"
RETRY_SECONDS = 30
MOST_TRIES = 5
_NONCE_SECONDS = 120  # for this long, Discord answers a repeated nonce with the first message
_NONCE_BYTES = 12  # Discord takes up to 25 characters
_GONE = (discord_errors.MESSAGE_GONE, *discord_errors.PLACE_GONE)


@dataclass(frozen=True, slots=True)
class PingMessage:
    """A ping that may be in a channel. Its timer's key is a stored format."""

    guild_id: int
    channel_id: int
    sent_at: int
    nonce: str
    id: int = 0  # until Discord has told us

    @classmethod
    def of(cls, timer: Timer) -> "PingMessage":
        channel_id, nonce, message_id = timer.key.split(":")
        return cls(timer.guild_id, int(channel_id), timer.due, nonce, int(message_id))

    @property
    def timer(self) -> Timer:
        key = f"{self.channel_id}:{self.nonce}:{self.id}"
        return Timer(JOB, self.guild_id, self.sent_at, key=key)


class PingMessages:
    """The pings that this process has in channels."""

    def __init__(self, context: PublishContext) -> None:
        self._context = context
        self._database = context.table_context.database
        self._in_use: set[str] = set()  # the nonces of those that their timers must leave alone
        self._tries: Counter[str] = Counter()

    async def post(
        self, guild_id: int, channel_id: int, compose: Callable[[], dict[str, Any] | None]
    ) -> PingMessage | None:
        """Send what ``compose`` gives at the last moment, if anything. Errors are raised."""
        now, nonce = self._context.table_context.now(), secrets.token_hex(_NONCE_BYTES)
        ping = PingMessage(guild_id, channel_id, int(now), nonce)
        self._in_use.add(nonce)
        try:
            await self._database.write(timers.schedule, ping.timer)
            await self._context.rate_limiter.turn()
            if message := compose():
                return await self._send(ping, message)
            await self._forget(ping)
        except DISCORD_ERRORS as error:
            if discord_errors.may_yet_land(error):
                await self._leave_to_timer(ping)
            else:
                await self._forget(ping)
            raise
        except StoreUnavailable:
            self._in_use.discard(nonce)
            raise
        return None

    async def delete(self, ping: PingMessage) -> None:
        """Delete a ping. After a failure that may pass, its timer tries again."""
        try:
            age = abs(self._context.table_context.now() - ping.sent_at)
            if not ping.id and age < _NONCE_SECONDS:
                await self._context.rate_limiter.turn()
                with audience.posting(self._context.table_context.guild_settings.of(ping.guild_id)):
                    ping = await self._send(ping, screens.stand_in())
            if ping.id:
                await self._context.rate_limiter.turn()
                channel = self._context.client.get_partial_messageable(ping.channel_id)
                await channel.get_partial_message(ping.id).delete()
        except DISCORD_ERRORS as error:
            self._tries[ping.nonce] += 1
            if discord_errors.may_pass(error) and self._tries[ping.nonce] < MOST_TRIES:
                await self._leave_to_timer(ping)
                return
            if code_of(error) not in _GONE:
                log.warning(
                    "A ping was not deleted", channel=ping.channel_id, error=describe(error)
                )
        await self._forget(ping)

    async def delete_left_over(self, timer: Timer) -> None:
        """The timer's job. While the timer stays stored, it is run again."""
        ping = PingMessage.of(timer)
        if ping.nonce not in self._in_use:
            self._in_use.add(ping.nonce)
            await self.delete(ping)

    async def _send(self, ping: PingMessage, message: dict[str, Any]) -> PingMessage:
        channel = self._context.client.get_partial_messageable(ping.channel_id)
        sent = replace(ping, id=(await channel.send(**message, nonce=ping.nonce)).id)

        def note_id(connection: Connection) -> None:
            timers.cancel(connection, JOB, ping.guild_id, ping.timer.key)
            timers.schedule(connection, sent.timer)

        with suppress(StoreUnavailable):  # its nonce is stored, and can still find it
            await self._database.write(note_id)
        return sent

    async def _leave_to_timer(self, ping: PingMessage) -> None:
        self._in_use.discard(ping.nonce)
        with suppress(StoreUnavailable):  # the stored timer is tried again in any case
            await self._database.write(timers.schedule, ping.timer)

    async def _forget(self, ping: PingMessage) -> None:
        def cancel(connection: Connection) -> None:
            for stored in (ping, replace(ping, id=0)):
                timers.cancel(connection, JOB, ping.guild_id, stored.timer.key)

        with suppress(StoreUnavailable):  # its timer will find that it has gone
            await self._database.write(cancel)
        self._in_use.discard(ping.nonce)
        self._tries.pop(ping.nonce, None)
