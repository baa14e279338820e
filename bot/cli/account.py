"""Reaching Discord as the bot: the token, the addresses, and each failure in one line."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import aiohttp
import discord

from bot.core.errors import HostError
from bot.settings import Settings
from bot.ui import discord_internals

PORTAL = "https://discord.com/developers/applications"
_BAD_TOKEN = (
    f"Discord refused DISCORD_TOKEN. Copy a new one from your application's Bot page at {PORTAL}."
)
_AUTHENTICATION_FAILED = 4004


class Unreachable(HostError):
    """Discord or the network has failed, so the same start may work later."""


def usable(token: str) -> str:
    """The token, unless it is missing or cannot be one."""
    if not token:
        raise HostError(
            "DISCORD_TOKEN is not set. Run `upcard setup`, or try `upcard demo`, which needs none."
        )
    if not (token.isascii() and token.isprintable()):
        raise HostError("DISCORD_TOKEN holds characters that no token has. Copy it again.")
    return token


@contextmanager
def explained(token: str) -> Iterator[None]:
    """Turn a failure to reach Discord into one line for the host, with no token in it."""
    try:
        yield
    except discord.LoginFailure:
        raise HostError(_BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the gateway with code {error.code}."
        raise HostError(_BAD_TOKEN if error.code == _AUTHENTICATION_FAILED else closed) from None
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        raise Unreachable(f"Discord refused the bot: {_one_line(error, token)}") from None
    except (aiohttp.ClientError, OSError) as error:
        cause = _one_line(error, token)
        raise Unreachable(
            f"Cannot reach Discord: {cause}. Check the network and UPCARD_API_URL."
        ) from None


@asynccontextmanager
async def logged_in(settings: Settings, token: str) -> AsyncIterator[discord.Client]:
    """A client that makes requests, with no gateway, so it is safe beside a running bot."""
    with explained(token):
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            configure(client, settings)
            await client.login(usable(token))
            yield client


def deaf(client: discord.Client) -> str | None:
    """Why no command or click would reach a logged-in bot, and the cure."""
    if not (client.application and client.application.interactions_endpoint_url):
        return None
    return (
        "The application has an Interactions Endpoint URL, so Discord sends every command and "
        f"click there, and none to Upcard. Clear it at {PORTAL}/{client.application_id}/information"
    )


def uninvitable(client: discord.Client) -> str | None:
    """Why a logged-in bot's invite link would fail, and the cure."""
    if not (client.application and client.application.bot_require_code_grant):
        return None
    return (
        "The application requires a code grant, so its invite link cannot add it to a server. "
        f"Turn off Requires OAuth2 Code Grant at {PORTAL}/{client.application_id}/bot"
    )


def portal_faults(client: discord.Client) -> list[str]:
    return [fault for fault in (deaf(client), uninvitable(client)) if fault]


def configure(client: discord.Client, settings: Settings) -> None:
    """Prepare a client for the network, and apply UPCARD_API_URL and UPCARD_GATEWAY_URL."""
    discord_internals.replace_lone_surrogates()
    if settings.api_url:
        discord_internals.use_api(settings.api_url)
    if settings.gateway_url:
        discord_internals.use_gateway(client, settings.gateway_url)


def _one_line(error: Exception, token: str) -> str:
    return " ".join(str(error).replace(token, "[token]").split())[:200] or type(error).__name__
