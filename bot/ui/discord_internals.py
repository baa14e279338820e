"""The parts of discord.py that we use and that it does not promise to keep.

Nothing else touches them. pyproject.toml caps discord.py at the minor version that the tests ran
against, and tests/ui/test_discord_internals.py fails if one of these moves.
"""

from contextlib import suppress
from typing import Any

import aiohttp
import discord
import yarl


def silence_voice_warnings() -> None:
    """Upcard has no voice, so the warnings about its missing packages would only worry a host."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def ignore_message_edits(client: discord.Client) -> None:
    """Skip parsing MESSAGE_UPDATE. Discord echoes each edit of a table, and nothing listens."""
    client._connection.parsers["MESSAGE_UPDATE"] = lambda _: None


def use_api(url: str) -> None:
    """Send every client's requests to this address instead of Discord's."""
    discord.http.Route.BASE = url


def use_gateway(client: discord.Client, url: str) -> None:
    """Connect to this gateway, whatever address Discord names for connecting or for resuming."""
    gateway, connect = yarl.URL(url), client.http.ws_connect

    async def ws_connect(url: str, **options: Any) -> aiohttp.ClientWebSocketResponse:
        return await connect(str(gateway.update_query(yarl.URL(url).query)), **options)

    client.http.ws_connect = ws_connect  # type: ignore[method-assign]


def drop_response(interaction: discord.Interaction[Any]) -> None:
    """Break the cycle between an interaction and its response, so that both are freed at once."""
    with suppress(AttributeError):
        del interaction._cs_response  # type: ignore[attr-defined]
