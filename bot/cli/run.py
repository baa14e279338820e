"""``upcard run``."""

import asyncio
from contextlib import suppress
from typing import Any

import aiohttp
import discord
import structlog
import yarl

from bot.cli.signals import stop_event, until_stopped
from bot.client import Upcard
from bot.errors import HostError
from bot.logs import configure_logs
from bot.settings import Settings, load_settings
from bot.store.database import StoreUnavailable, open_database

log = structlog.get_logger()

_BAD_TOKEN = (
    "Discord refused DISCORD_TOKEN. Copy a new one from the Bot page of your application at "
    "https://discord.com/developers/applications."
)
_AUTHENTICATION_FAILED = 4004


def run() -> None:
    settings = load_settings()
    token = settings.token.get_secret_value().strip()
    if not token:
        raise HostError(
            "DISCORD_TOKEN is not set. Put it in .env or the environment, "
            "or try `upcard demo`, which needs none."
        )
    if not (token.isascii() and token.isprintable()):
        raise HostError("DISCORD_TOKEN holds characters that no token has. Copy it again.")
    configure_logs()
    try:
        asyncio.run(_serve(settings, token))
    except discord.LoginFailure:
        raise HostError(_BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the gateway with code {error.code}."
        raise HostError(_BAD_TOKEN if error.code == _AUTHENTICATION_FAILED else closed) from None
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        raise HostError(f"Discord refused to start the bot: {_one_line(error)}") from None
    except (aiohttp.ClientError, OSError) as error:
        raise HostError(f"Cannot reach Discord: {_one_line(error)}") from None
    except StoreUnavailable as error:
        raise HostError(f"Cannot use the database {settings.database}: {error}.") from None


async def _serve(settings: Settings, token: str) -> None:
    stop = stop_event()
    async with open_database(settings.database, owner=True) as database:
        async with Upcard(database, settings.table_settings(), settings.server_settings()) as bot:
            _redirect(bot, settings)
            if settings.table_settings().rules.penetration:
                log.warning("Cards can be counted under this preset, so bet spreads are capped")
            running = await until_stopped(bot.start(token), stop)
            if running.done():
                running.result()
            else:
                await bot.tasks.stop()
                running.cancel()
                with suppress(asyncio.CancelledError):
                    await running
        log.info("Stopped. Every table resumes on the next start")


def _redirect(bot: Upcard, settings: Settings) -> None:
    if settings.api_url:
        discord.http.Route.BASE = settings.api_url
    if settings.gateway_url:
        gateway, connect = yarl.URL(settings.gateway_url), bot.http.ws_connect

        # Here, because Discord names other addresses for the first connection and for resuming.
        async def ws_connect(url: str, **options: Any) -> aiohttp.ClientWebSocketResponse:
            return await connect(str(gateway.update_query(yarl.URL(url).query)), **options)

        bot.http.ws_connect = ws_connect  # type: ignore[method-assign]


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split())[:200] or type(error).__name__
