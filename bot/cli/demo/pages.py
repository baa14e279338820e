"""A browser page for each of the demo's channels and threads, kept up to date."""

import asyncio
import socket
from collections import deque
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any

import simcord
from discord import app_commands

from bot.cli.demo.page import Page
from bot.cli.demo.server import DemoServer
from bot.cli.demo.simulation import RunningEnv
from bot.cli.demo.typed import NotUnderstood, read_command

_WATCH_SECONDS = 0.1
_NOT_RUN = "{cause} Type `/` and pick the command from the list to see its options."
_THREAD = "The thread [{thread}]({thread_page}) is in [#{channel}]({channel_page})."


class Pages:
    """Fires the bot's timers, runs typed commands, and redraws what they change."""

    def __init__(
        self, env: RunningEnv, server: DemoServer, tree: app_commands.CommandTree[Any]
    ) -> None:
        self.env, self.server, self._tree = env, server, tree
        self.pages: dict[int, Page] = {}  # by the channel's id
        self.viewer_id: int | None = None  # the member who was last viewed as
        self._typed: deque[Mapping[str, Any]] = deque()
        self._port = 0  # any, until one is asked for
        self._busy = asyncio.Lock()
        env.backend.subscribers.append(self._hear)

    @property
    def addresses(self) -> list[str]:
        return [self.pages[channel.id].url for channel in self.server.channels]

    async def open(self, channel: simcord.ChannelHandle, port: int = 0) -> str:
        """Serve a channel's page, on this port or else near the last one. Gives its address."""
        self._port = port or (self._port and _free_port_after(self._port))
        page = Page(self, channel, self._port)
        await page.open()
        self.pages[channel.id] = page
        return page.url

    async def watch(self) -> None:
        """Keep up with the clock, until the demo is ended from one of its pages."""
        while not any(page.ended for page in self.pages.values()):
            async with self.turn():
                pass
            await asyncio.sleep(_WATCH_SECONDS)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """SimCord does one thing at a time, and a page whose action it refuses freezes for good."""
        async with self._busy:
            yield
            with suppress(simcord.SetupError, TimeoutError):  # it is ending, or the bot is busy
                await self._catch_up()

    async def _catch_up(self) -> None:
        await self.env.settle()
        while self._typed:
            await self._run(self._typed.popleft())
        for channel in self.server.channels:
            for thread in channel.threads:
                if thread.id not in self.pages:
                    await self._open_thread(thread, channel)
        for page in self.pages.values():
            await page.redraw()

    async def _open_thread(
        self, thread: simcord.ChannelHandle, channel: simcord.ChannelHandle
    ) -> None:
        words = _THREAD.format(
            thread=thread.name,
            thread_page=await self.open(thread),
            channel=channel.name,
            channel_page=self.pages[channel.id].url,
        )
        for place in (thread, channel):
            await self.server.say(place, words)

    def _hear(self, event: str, payload: Mapping[str, Any]) -> None:
        if (
            event == "MESSAGE_CREATE"
            and payload["content"].startswith("/")
            and not payload["author"].get("bot")
        ):
            self._typed.append(payload)

    async def _run(self, message: Mapping[str, Any]) -> None:
        """Run a command that was typed and not picked, which a page posts as chat."""
        server = self.server
        member = next(m for m in server.members if m.id == int(message["author"]["id"]))
        channel = self.pages[int(message["channel_id"])].channel
        try:
            name, options = read_command(message["content"], self._tree, server)
            if name not in member.available_commands(channel):
                raise NotUnderstood(f"Only {server.members[-1].name} can use `/{name}`.")
            await member.slash(channel, name, **options)
            self.env.backend.delete_message(channel.id, int(message["id"]))
        except NotUnderstood as cause:
            await server.say(channel, _NOT_RUN.format(cause=cause))
        except simcord.OptionError as cause:
            await server.say(channel, _NOT_RUN.format(cause=f"{cause}."))


def _free_port_after(port: int) -> int:
    for candidate in range(port + 1, 2**16):
        with suppress(OSError), socket.create_server(("127.0.0.1", candidate)):
            return candidate
    return 0
