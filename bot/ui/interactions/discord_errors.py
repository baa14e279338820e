"""What Discord's errors mean."""

import aiohttp
import discord

# A dropped connection does not come as an HTTPException.
DISCORD_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

PLACE_GONE = (10003, 10004)
MESSAGE_GONE = 10008
TOO_LATE = 10062
TOO_OLD_TO_EDIT = 30046
ALREADY_ACKNOWLEDGED = 40060
INVALID_REQUEST = 50035
THREAD_ARCHIVED = 50083


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def may_yet_land(error: BaseException) -> bool:
    """Whether a failed request may have taken effect, or may still: Discord did not say no."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500


def may_pass(error: BaseException) -> bool:
    """Whether a retry may succeed. Other refusals would repeat, and count toward a ban."""
    return may_yet_land(error) or getattr(error, "status", None) == 429


def describe(error: BaseException) -> str:
    """An error for the log. aiohttp's own text can quote an address with a token in it."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__
