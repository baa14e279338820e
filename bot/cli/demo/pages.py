"""A browser page for each of the demo's channels, kept up to date."""

import asyncio
from collections import deque
from collections.abc import Mapping
from contextlib import AsyncExitStack, suppress
from typing import Any

import simcord
from discord import app_commands

from bot.cli.demo.server import DemoServer, emoji_assets
from bot.cli.demo.typed import NotUnderstood, read_command

_WATCH_SECONDS = 0.2
_NOT_RUN = "{cause} Type `/` and pick the command from the list to see its options."


class Pages:
    """SimCord's previews. On its own, one redraws only after its own clicks."""

    def __init__(self, server: DemoServer, tree: app_commands.CommandTree[Any]) -> None:
        self._server, self._env, self._tree = server, server.env, tree
        self._previews: list[simcord.Preview] = []
        self._typed: deque[Mapping[str, Any]] = deque()
        self._stale: set[int] = set()  # the channels whose pages are behind
        self._busy = asyncio.Lock()  # SimCord does one thing at a time, and refuses a second
        self._env.backend.subscribers.append(self._hear)

    @property
    def addresses(self) -> list[str]:
        return [preview.url for preview in self._previews]

    async def open(self, stack: AsyncExitStack, port: int | None) -> None:
        """The first channel's page gets the port, and the others any that is free."""
        for channel in self._server.channels:
            self._env._preview = None  # a private part: SimCord would allow only one page
            preview = self._env.preview(
                channel,
                viewers=self._server.members,
                layout="channel",
                locale=self._server.locales.default,
                port=None if self._previews else port,
                assets=emoji_assets(self._env),
            )
            self._queue_actions(preview)
            self._previews.append(await stack.enter_async_context(preview))

    async def redraw(self) -> None:
        """Redraw the pages that are behind, and no other: a page drops a click that crosses one."""
        for preview in self._previews:
            if preview.channel.id in self._stale:
                await preview.refresh()
                self._stale.discard(preview.channel.id)

    def mark_stale(self, but: int | None = None) -> None:
        self._stale |= {channel.id for channel in self._server.channels if channel.id != but}

    async def watch(self) -> None:
        """Run typed commands and redraw, until the demo is ended from one of its pages."""
        ends = [asyncio.create_task(preview.wait_closed()) for preview in self._previews]
        shown = self._env.now()
        while not any(end.done() for end in ends):
            await asyncio.sleep(_WATCH_SECONDS)
            if self._env.now() != shown:  # SimCord's clock moves exactly when a timer fires
                shown = self._env.now()
                self.mark_stale()
            async with self._busy:
                with suppress(simcord.SetupError, TimeoutError):  # the bot is busy: try again
                    while self._typed:
                        await self._env.settle()
                        self.mark_stale()
                        await self._run(self._typed.popleft())
                    await self.redraw()

    def _queue_actions(self, preview: Any) -> None:
        """Have a page's actions wait their turn. One that is refused freezes the page for good."""
        act = preview._action  # a private part

        async def in_turn(*arguments: object) -> object:
            async with self._busy:
                return await act(*arguments)

        preview._action = in_turn

    def _hear(self, event: str, payload: Mapping[str, Any]) -> None:
        if event == "INTERACTION_CREATE":  # it can change the other channel's table too
            self.mark_stale(but=int(payload["channel_id"]))
        elif (
            event == "MESSAGE_CREATE"
            and payload["content"].startswith("/")
            and not payload["author"].get("bot")
        ):
            self._typed.append(payload)

    async def _run(self, message: Mapping[str, Any]) -> None:
        """Run a command that was typed and not picked, which a page posts as chat."""
        server = self._server
        member = next(m for m in server.members if m.id == int(message["author"]["id"]))
        channel = next(c for c in server.channels if c.id == int(message["channel_id"]))
        try:
            name, options = read_command(message["content"], self._tree, server)
            if name not in member.available_commands(channel):
                raise NotUnderstood(f"Only {server.members[-1].name} can use `/{name}`.")
            await member.slash(channel, name, **options)
            self._env.backend.delete_message(channel.id, int(message["id"]))
        except NotUnderstood as cause:
            await server.say(channel, _NOT_RUN.format(cause=cause))
        except simcord.OptionError as cause:
            await server.say(channel, _NOT_RUN.format(cause=f"{cause}."))
