"""Posts a timer's message in a channel: once, through outages and restarts."""

import zlib
from typing import Any

import discord
import structlog

from bot.maintenance.posts import post_once
from bot.maintenance.timers import TimerService
from bot.store.db.timers import Timer
from bot.store.guilds.settings import instant
from bot.ui.interactions.discord_errors import (
    DISCORD_ERRORS,
    PLACE_GONE,
    code_of,
    describe,
    may_pass,
)
from bot.ui.interactions.layout import Screen
from bot.ui.publishing.context import PublishContext
from bot.ui.table.looks import may_be_upload

log = structlog.get_logger()

_CLOCK_SLACK = 60  # seconds that our clock may be ahead of Discord's
_MOST_SEARCHED = 500


async def announce(
    service: TimerService,
    context: PublishContext,
    timer: Timer,
    channel_id: int,
    screen: Screen,
    otherwise: Screen | None = None,
) -> bool:
    """Post a screen for this run, or ``otherwise`` if Discord refuses its picture.

    Raises if a later try may succeed. A channel that is gone or closed to the bot is given up.
    False if it is gone.
    """
    channel = context.client.get_partial_messageable(channel_id)

    async def send(nonce: str) -> None:
        await context.rate_limiter.turn()
        try:
            await channel.send(**screen.marked(_mark(nonce)).to_send(), nonce=nonce)
        except discord.HTTPException as error:
            if otherwise is None or not may_be_upload(error):
                raise
            await channel.send(**otherwise.marked(_mark(nonce)).to_send(), nonce=nonce)

    async def never_arrived(nonce: str, since: int) -> bool:
        found = context.client.get_channel(channel_id)
        guild: Any = getattr(found, "guild", None)
        # Without this permission Discord lists no messages, and gives no error.
        if not (guild and guild.me and _may_read(found, guild.me)):
            return False
        after = instant(since - _CLOCK_SLACK)
        later = [each async for each in channel.history(after=after, limit=_MOST_SEARCHED)]
        ours = (each for each in later if each.author == context.client.user and each.components)
        marks = {getattr(each.components[0], "id", None) for each in ours}
        return len(later) < _MOST_SEARCHED and _mark(nonce) not in marks

    try:
        await post_once(service, timer, send, never_arrived)
    except DISCORD_ERRORS as error:
        if may_pass(error):
            raise
        log.warning("A post was refused", job=timer.job, error=describe(error))
        return code_of(error) not in PLACE_GONE
    return True


def _may_read(channel: Any, me: discord.Member) -> bool:
    return bool(channel.permissions_for(me).read_message_history)


def _mark(nonce: str) -> int:
    """A component id that tells this post from others. A channel's history has no nonces."""
    return 1_000 + zlib.crc32(nonce.encode()) // 4
