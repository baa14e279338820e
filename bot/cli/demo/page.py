"""One channel's page: SimCord's preview, made to behave more like Discord.

It overrides the preview's private parts, which tests/browser/test_demo.py exercises.
"""

import json
import re
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager
from importlib import resources
from typing import Any, Protocol
from zoneinfo import available_timezones

import simcord
from aiohttp import web
from babel.dates import LOCALTZ
from simcord.preview._server import PreviewServer

from bot.cli.demo.server import DemoServer
from bot.cli.demo.simulation import RunningEnv, emoji_assets

_TIME_ZONE = str(LOCALTZ) if str(LOCALTZ) in available_timezones() else "UTC"
_MESSAGE_LINK = re.compile(r"https://discord\.com/channels/\d+/(\d+)/(\d+)")


class Site(Protocol):
    """What the pages share."""

    env: RunningEnv
    server: DemoServer
    pages: dict[int, "Page"]
    viewer_id: int | None

    def turn(self) -> AbstractAsyncContextManager[None]: ...


class Page(simcord.Preview):
    def __init__(self, site: Site, channel: simcord.ChannelHandle, port: int = 0) -> None:
        super().__init__(
            site.env,
            channel,
            tuple(site.server.members),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale=site.server.locales.default,
            timezone=_TIME_ZONE,
            presentation_time=None,
            assets=emoji_assets(site.env),
            port=port,
        )
        self._site, self._server = site, _Server(self, port)
        self._drawn: list[tuple[int, str | None]] = []

    @property
    def ended(self) -> bool:
        return self._closed

    async def open(self) -> None:
        """Serve it until SimCord shuts down."""
        self.env._preview = None  # SimCord would allow only one
        await self.__aenter__()

    async def redraw(self) -> None:
        """Redraw only if a message has changed, since a click that crosses a redraw is dropped."""
        messages = self.env.backend.messages[self.channel.id].values()
        if (now := [(each.id, each.edited_timestamp) for each in messages]) != self._drawn:
            await self.refresh()
            self._drawn = now

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """Wait for a turn, but date a click from its arrival, as the double-tap guard expects."""
        clock = self._site.env.clock
        arrived = clock.elapsed
        async with self._site.turn():
            clock.stopped_at = arrived if body.get("kind") == "click" else None
            try:
                result = await super()._action(context_id, body)
            finally:
                clock.stopped_at = None
            self._site.viewer_id = self._get_page(context_id).viewer.id
            return result

    def _on_dispatch(self, interaction: Any) -> None:
        self._site.env.clock.stopped_at = None  # the click has its id, and the bot hears it next
        super()._on_dispatch(interaction)

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> Any:
        """Whoever follows a link, or reloads, stays the same member."""
        return super()._open_page(viewer_id or self._site.viewer_id, target_id)

    def _page_payload(self, page: Any) -> Any:
        """Point each link to a message at its channel's page, and not at the real Discord."""

        def local(link: re.Match[str]) -> str:
            there = self._site.pages.get(int(link[1]))
            return there.url.replace("#", f"?message={link[2]}#") if there else link[0]

        return json.loads(_MESSAGE_LINK.sub(local, json.dumps(super()._page_payload(page))))


class _Server(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if request.path == "/app.js":
            ours = resources.files(__package__).joinpath("page.js").read_text("utf-8")
            response.text = f"{response.text}\n{ours}"
        return response
