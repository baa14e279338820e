"""Keeps within Discord's limits on identifying, which is how a shard starts a gateway session.

Discord takes one identify every five seconds, and resets the token of a bot that uses up its
day's allowance. Both limits count all of a bot's shards, in every process.
"""

import asyncio
import random

import discord
import structlog

from bot.client import Upcard
from bot.store.db import identify_turns
from bot.store.db.database import Database, StoreUnavailable

log = structlog.get_logger()

_TURN_SECONDS = 5.5  # Discord's five, and a margin for the journey there
# Shares of the day's allowance.
_SPARE = 0.05  # never used, since several processes can each see the same last identify
_LOW = 0.2  # below this, starts are spread over the rest of the day


def start_delay(limits: discord.SessionStartLimits, shards: int) -> float:
    """The seconds to wait before starting so many shards.

    A bot that keeps crashing slows down as its allowance runs low. It does not use it all and
    then stay away for the rest of the day, long after the fault is mended.
    """
    if limits.remaining >= limits.total * _LOW:
        return 0
    return limits.reset_after / 1000 * shards / max(_usable(limits), shards)


async def wait_to_start(limits: discord.SessionStartLimits, shards: int) -> None:
    if seconds := start_delay(limits, shards):
        await _pause(limits, seconds)


class PacedUpcard(Upcard):
    """The bot, asking before each identify whether it may."""

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """If this takes long, discord.py gives the connection up, makes another and asks again."""
        # Shielded, because a request cancelled during a global rate limit blocks all later ones.
        while _usable(limits := await asyncio.shield(self.fetch_session_start_limits())) < 1:
            await _pause(limits, max(limits.reset_after / 1000, _TURN_SECONDS))
        lane = (shard_id or 0) % limits.max_concurrency  # very large bots have more than one
        if not await _took_turn(self.database, lane):
            await super().before_identify_hook(shard_id, initial=initial)


async def _took_turn(database: Database, lane: int) -> bool:
    """Wait for a turn among the processes. False if there are no others, or no way to ask."""
    if not database.shared or database.shards.share == 1:
        return False
    try:
        while seconds := await database.write(identify_turns.take, lane, _TURN_SECONDS):  # noqa: ASYNC110
            await asyncio.sleep(seconds + random.random() / 4)  # so that none always comes last
    except StoreUnavailable:
        return False
    return True


def _usable(limits: discord.SessionStartLimits) -> int:
    return limits.remaining - round(limits.total * _SPARE)


async def _pause(limits: discord.SessionStartLimits, seconds: float) -> None:
    log.warning(
        "Waiting to connect: the bot has connected so often today that Discord would soon "
        "reset its token",
        connections_left=limits.remaining,
        seconds=round(seconds),
    )
    await asyncio.sleep(seconds)
