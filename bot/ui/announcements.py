"""Posts a timer's message in a channel: once, through outages and restarts."""

import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
import structlog

from bot.jobs.posts import post_once
from bot.jobs.timers import TimerService
from bot.store.db.timers import Timer
from bot.store.guilds.settings import instant
from bot.ui.interactions.discord_errors import (
    DISCORD_ERRORS,
    PLACE_GONE,
    code_of,
    describe,
    may_pass,
    may_yet_land,
)
from bot.ui.interactions.layout import Screen
from bot.ui.publishing.context import PublishContext
from bot.ui.table.looks import may_be_upload

log = structlog.get_logger()

_CLOCK_SLACK = 60  # seconds that our clock may be ahead of Discord's
_MOST_SEARCHED = 500
REFUSED_SECONDS = 3_600  # until a channel that is closed to the bot is tried again


async def announce(
    service: TimerService,
    context: PublishContext,
    timer: Timer,
    channel_id: int,
    screen: Screen,
    otherwise: Screen | None = None,
    *,
    on_posted: Callable[[int], Awaitable[object]] | None = None,
) -> bool:
    """Post a screen for this run, or ``otherwise`` if Discord refuses its picture.

    False if the channel is gone. Raises if a try soon may succeed. After any other refusal the
    timer is moved to a later time, so that finishing this run, and its effect, do nothing.
    ``on_posted`` is given the message's id, at least once.
    """
    channel = context.client.get_partial_messageable(channel_id)

    async def send(nonce: str) -> None:
        await context.rate_limiter.turn()
        try:
            sent = await channel.send(**screen.marked(_mark(nonce)).to_send(), nonce=nonce)
        except discord.HTTPException as error:
            if otherwise is None or not may_be_upload(error):
                raise
            sent = await channel.send(**otherwise.marked(_mark(nonce)).to_send(), nonce=nonce)
        if on_posted:
            await on_posted(sent.id)

    async def arrived(nonce: str, since: int) -> bool:
        # Without Read Message History, Discord lists no messages or refuses.
        with suppress(discord.Forbidden):
            later = channel.history(after=instant(since - _CLOCK_SLACK), limit=_MOST_SEARCHED)
            async for each in later:
                marks = [getattr(part, "id", None) for part in each.components[:1]]
                if each.author == context.client.user and marks == [_mark(nonce)]:
                    if on_posted:
                        await on_posted(each.id)
                    return True
        return False

    try:
        await post_once(service, timer, send, arrived, may_yet_land)
    except DISCORD_ERRORS as error:
        if may_pass(error):
            raise
        log.warning("A post was refused", job=timer.job, error=describe(error))
        if code_of(error) in PLACE_GONE:
            return False
        await service.finish(timer, again_at=service.now() + REFUSED_SECONDS)
    return True


def _mark(nonce: str) -> int:
    """A component id that tells this post from others. A channel's history has no nonces."""
    return 1_000 + zlib.crc32(nonce.encode()) // 4
