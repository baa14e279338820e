"""Sends a timer's message once, through failures and restarts.

A nonce is stored before the first try. Discord answers a repeat of it with the first message, but
only for a few minutes. After that, a post is sent again unless it is known to have arrived: a rare
repeat is a lesser harm than a lost result.
"""

import secrets
from collections.abc import Awaitable, Callable

from bot.jobs.timers import TimerService
from bot.store.db import timers
from bot.store.db.timers import Timer

NONCE_SECONDS = 120
RETRY_SECONDS = 20  # for a job that posts, so that it has several tries while its nonce holds
_NONCE_BYTES = 12  # Discord takes up to 25 characters


async def post_once(
    service: TimerService,
    timer: Timer,
    send: Callable[[str], Awaitable[object]],
    arrived: Callable[[str, int], Awaitable[bool]],
    may_yet_land: Callable[[Exception], bool],
) -> None:
    """Have ``send`` post with a nonce, unless this run has posted or is no longer pending.

    ``arrived`` is asked about an expired nonce, with the time of its first try.
    ``may_yet_land`` is asked about an error of ``send``, which is then raised, so that the timer
    service tries the job again.
    """
    database, fresh = service.database, secrets.token_hex(_NONCE_BYTES)
    post = await database.write(timers.begin_post, timer, fresh, service.now())
    if post is None or post.sent:
        return
    if abs(service.now() - post.first_tried) > NONCE_SECONDS:
        if not await arrived(post.nonce, post.first_tried):
            await database.write(timers.forget_post, timer)
            await post_once(service, timer, send, arrived, may_yet_land)
        return
    try:
        await send(post.nonce)
    except Exception as error:
        # A refusal of a later try says nothing about an earlier one.
        if post.nonce == fresh and not may_yet_land(error):
            await database.write(timers.forget_post, timer)
        raise
    await database.write(timers.mark_sent, timer)
