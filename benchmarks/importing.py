"""Sends the real bot large and hostile files: python -m benchmarks.importing

For each it prints the time to the answer, the longest that the bot's event loop left a request
waiting, and how far memory rose, in the bot alone and with the processes that read the files.
"""

import asyncio
import json
import socket
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import aiohttp
import psutil

from tests.support.host import Host
from tests.support.loopback import Loopback

ROWS, SERVERS, ADMIN, MIB = 500_000, 3, 7, 2**20


def sheet(rows: int) -> bytes:
    lines = (f"{10**17 + 7919 * n},{n % 9973}\n" for n in range(rows))
    return ("user_id,balance\n" + "".join(lines)).encode()


def files() -> Iterator[tuple[str, bytes]]:
    yield "99,000 (", b"(" * 99_000
    yield "90,000 empty headings", b"user_id,balance" + b"," * 90_000 + b"\n1,5\n"
    yield "99 MiB of [[],[],...]", b"[" + b"[]," * (33 * MIB) + b"[]]"
    yield "15 MiB of [[],[],...]", b"[" + b"[]," * (5 * MIB) + b"[]]"
    yield "15 MiB of [{},{},...]", b"[" + b"{}," * (5 * MIB) + b"{}]"
    wide = "".join(f'"\U0001f3b2{n:020}":0.5,' for n in range(510_000))
    yield "15 MiB of JSON keys with emoji", f'{{{wide}"a":1}}'.encode()
    users = [
        {"rank": str(n), "user_id": str(10**17 + 7919 * n), "cash": n, "bank": n, "total": 2 * n}
        for n in range(150_000)
    ]
    yield "150,000 balances in JSON", json.dumps(users).encode()


async def watch(name: str, bot: psutil.Process, port: int, work: Awaitable[str]) -> None:
    """Run the work, while asking the bot for a page that does not exist every 10 ms."""
    before, began = bot.memory_info().rss, time.perf_counter()
    running, wait, alone, together = asyncio.ensure_future(work), 0.0, before, before
    async with aiohttp.ClientSession() as session:
        while not running.done():
            asked = time.perf_counter()
            async with session.get(f"http://127.0.0.1:{port}/nothing") as answer:
                await answer.read()
            wait = max(wait, time.perf_counter() - asked)
            with suppress(psutil.NoSuchProcess):
                readers = sum(c.memory_info().rss for c in bot.children() if "-P" in c.cmdline())
                alone = max(alone, own := bot.memory_info().rss)
                together = max(together, own + readers)
            await asyncio.sleep(0.01)
    print(
        f"{name}: {time.perf_counter() - began:.1f} s, loop {wait * 1000:.0f} ms, "
        f"+{(alone - before) / 1e6:.0f} MB, +{(together - before) / 1e6:.0f} MB with readers. "
        f"{running.result()[:90]!r}",
        flush=True,
    )


async def measure(discord: Any, bot: psutil.Process, port: int) -> None:
    channels = [await discord.add_channel(await discord.add_guild()) for _ in range(SERVERS)]
    asked: dict[int, Any] = {}

    async def answer(channel: int, done: Callable[[str], bool]) -> str:
        await discord.until(lambda: done(asked[channel].words), channel, seconds=900)
        return str(asked[channel].words)

    async def ask(command: str, channel: int, **options: bytes) -> str:
        asked[channel] = await discord.slash(ADMIN, command, channel, admin=True, **options)
        return await answer(channel, lambda words: bool(words) and "Working" not in words)

    async def confirm(channel: int) -> str:
        await discord.click(ADMIN, "Import", channel, message=asked[channel].message, admin=True)
        return await answer(channel, lambda words: "Imported" in words)

    async def everywhere(content: bytes) -> str:
        return (await asyncio.gather(*(ask("casino import", c, file=content) for c in channels)))[0]

    timed = partial(watch, bot=bot, port=port)
    for name, content in files():
        await timed(name, work=ask("casino import", channels[0], file=content))
    await timed(f"{ROWS:,} balances in each of {SERVERS} servers", work=everywhere(sheet(ROWS)))
    await timed(f"Applying {ROWS:,}", work=confirm(channels[1]))
    await timed(f"Asking to undo {ROWS:,}", work=ask("casino undo", channels[1]))
    await timed(f"Exporting {ROWS:,}", work=ask("casino export", channels[1]))


async def main(folder: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    async with Loopback(deadline_seconds=30) as discord:
        host = Host(folder, discord.environment)
        try:
            process = await host.start("run", UPCARD_METRICS=f"127.0.0.1:{port}")
            await host.log(process).shows("Ready")
            await measure(discord, psutil.Process(process.pid), port)
        finally:
            await host.stop_all()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
