"""The parts of discord.py that we use and that it does not promise to keep.

Nothing else touches them. pyproject.toml caps discord.py at the minor version that the tests ran
against, and tests/ui/test_discord_internals.py fails if one of these moves.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import aiohttp
import discord
import orjson
import yarl
from discord import ui
from discord.webhook import async_ as webhook

ENTRY_POINT = 4  # the type of the command that Discord adds to an application with Activities
_NOT_FOR_THE_TOKEN = (
    *("message", "data", "user", "extras", "context"),
    *("entitlements", "entitlement_sku_ids", "_integration_owners"),
)


def silence_voice_warnings() -> None:
    """Turn off the warnings about voice packages, which Upcard does not need."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def ignore_message_edits(client: discord.Client) -> None:
    """Skip parsing MESSAGE_UPDATE. Discord echoes each edit of a table, and nothing listens.

    Parsing them takes 3% off the top rate of clicks.
    """
    client._connection.parsers["MESSAGE_UPDATE"] = lambda _: None


def screen_messages(client: discord.Client, wanted: Callable[[dict[str, Any]], bool]) -> None:
    """Build a Message only from the MESSAGE_CREATE payloads that ``wanted`` passes.

    Building them all would take 9% of the event loop for each 1,000 chat messages a second.
    """
    parsers = client._connection.parsers
    parse = parsers["MESSAGE_CREATE"]
    parsers["MESSAGE_CREATE"] = lambda data: parse(data) if wanted(data) else None


def replace_lone_surrogates() -> None:
    """Read half of a surrogate pair as U+FFFD, in every event and response of every client.

    A client that cuts a name or a message in the middle of an emoji leaves one. orjson refuses
    the whole payload, which ends the gateway, and no database, font or reply could take it later.
    """

    def from_json(text: str | bytes) -> Any:
        try:
            return orjson.loads(text)
        except orjson.JSONDecodeError:
            unescaped = json.dumps(json.loads(text), ensure_ascii=False)
            return json.loads(
                unescaped.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            )

    discord.utils._from_json = from_json  # type: ignore[assignment]


async def advised_shards(client: discord.Client) -> tuple[int, discord.SessionStartLimits]:
    """How many shards Discord advises, and how many more sessions it allows today."""
    count, _, limits = await client.http.get_bot_gateway()
    return count, discord.SessionStartLimits(**limits)


async def public_answer_id(client: discord.Client, token: str) -> int | None:
    """The message that answered an interaction, found by its token alone. None if it is private."""
    route = discord.http.Route(
        "GET",
        "/webhooks/{webhook_id}/{webhook_token}/messages/@original",
        webhook_id=client.application_id,
        webhook_token=token,
    )
    message = await client.http.request(route)
    private = message.get("flags", 0) & discord.MessageFlags.ephemeral.flag
    return None if private else int(message["id"])


async def overwrite_commands(client: discord.Client, commands: list[dict[str, Any]]) -> None:
    """As ``CommandTree.sync``, but keeping any Entry Point command, which Discord insists on."""
    route = partial(
        discord.http.Route,
        path="/applications/{application_id}/commands",
        application_id=client.application_id,
    )
    registered = await client.http.request(route("GET"), params={"with_localizations": "true"})
    kept = [command for command in registered if command["type"] == ENTRY_POINT]
    await client.http.request(route("PUT"), json=commands + kept)


def use_api(url: str) -> None:
    """Send every client's requests to this address instead of Discord's."""
    discord.http.Route.BASE = url


def use_gateway(client: discord.Client, url: str) -> None:
    """Connect to this gateway, whatever address Discord names for connecting or for resuming."""
    gateway, connect = yarl.URL(url), client.http.ws_connect

    async def ws_connect(url: str, **options: Any) -> aiohttp.ClientWebSocketResponse:
        return await connect(str(gateway.update_query(yarl.URL(url).query)), **options)

    client.http.ws_connect = ws_connect  # type: ignore[method-assign]


async def update_message(interaction: discord.Interaction[Any], **message: Any) -> None:
    """``response.edit_message``, without asking Discord to send the message back to be parsed.

    Asking takes 8% off the top rate of clicks.
    """
    kind, http = discord.InteractionResponseType.message_update, interaction.client.http
    built = webhook.interaction_message_response_params(type=kind.value, **message)
    route = discord.http.Route(
        "POST",
        "/interactions/{webhook_id}/{webhook_token}/callback",
        webhook_id=interaction.id,
        webhook_token=interaction.token,
    )
    await webhook.async_context.get().request(
        route,
        session=interaction._session,
        proxy=http.proxy,
        proxy_auth=http.proxy_auth,
        **built._asdict(),
    )
    interaction.response._response_type = kind


def keep_only_token(interaction: discord.Interaction[Any]) -> None:
    """Free the data of an interaction that has been answered, since each table keeps its latest.

    Without this, 100 busy tables take an eighth more memory.
    """
    for name in _NOT_FOR_THE_TOKEN:
        setattr(interaction, name, None)
    with suppress(AttributeError):  # its response points back at it, so both would wait to be freed
        del interaction._cs_response  # type: ignore[attr-defined]


class PrebuiltView(ui.LayoutView):
    """A view that hands discord.py ready-made JSON.

    Clicks are routed by their ids, so discord.py's own items would only be built to be turned into
    this. Building them takes a fifth off the top rate of clicks.
    """

    def __init__(self, components: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._components = components
        self.stop()  # so that discord.py does not keep it

    def to_components(self) -> list[dict[str, Any]]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


def json_of(item: ui.Item[Any]) -> dict[str, Any]:
    return item.to_component_dict()
