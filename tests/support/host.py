"""Runs the real command in another process, in a folder of its own."""

import asyncio
import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tests.support.forked import Forked

# scripts/check-wheel points this at an installed wheel.
_INSTALLED = os.environ.get("TEST_UPCARD_COMMAND")
COMMAND = [_INSTALLED] if _INSTALLED else [sys.executable, "-m", "bot.cli"]


@dataclass
class Finished:
    status: int
    out: str
    err: str


class Log:
    """A process's standard error, read as it comes, so that a full pipe never blocks it."""

    def __init__(self, stream):
        self._bytes = bytearray()
        self._grown = asyncio.Event()
        self.reading = asyncio.create_task(self._read(stream))

    @property
    def text(self):
        return self._bytes.decode(errors="replace")

    async def shows(self, words, times=1, seconds=60):
        async with asyncio.timeout(seconds):
            while self._bytes.count(words.encode()) < times:
                assert not self.reading.done(), f"It ended without {words!r}:\n{self.text}"
                self._grown.clear()
                await self._grown.wait()

    async def _read(self, stream):
        while chunk := await stream.read(2**16):
            self._bytes += chunk
            self._grown.set()
        self._grown.set()


class Host:
    def __init__(self, folder, environment, forked=False):
        """``forked`` spares each command the second or two that its imports take."""
        self.folder = folder
        self._forked = forked and sys.platform == "linux" and not _INSTALLED
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("UPCARD_", "DISCORD_", "PYTHONPATH"))
        }
        if not _INSTALLED:
            inherited["PYTHONPATH"] = str(Path(__file__).parents[2])
        self.environment = inherited | {"UPCARD_DATABASE": str(folder / "upcard.db")} | environment
        self._logs = {}

    async def start(self, *arguments, **environment):
        merged = self.environment | environment
        merged = {name: value for name, value in merged.items() if value is not None}
        if self._forked:
            process = await Forked().start(arguments, self.folder, merged)
        else:
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
            process = await asyncio.create_subprocess_exec(
                *COMMAND, *arguments, cwd=self.folder, env=merged, **pipes
            )
        self._logs[process] = Log(process.stderr)
        return process

    async def run(self, *arguments, typed="", **environment):
        return await self.finish(await self.start(*arguments, **environment), typed)

    async def finish(self, process, typed=""):
        async with asyncio.timeout(60):
            if typed:
                process.stdin.write(typed.encode())
            with suppress(BrokenPipeError):  # it has ended without reading
                process.stdin.close()
            out = await process.stdout.read()
            await process.wait()
            await self.log(process).reading
        return Finished(process.returncode, out.decode(), self.log(process).text)

    def log(self, process):
        return self._logs[process]

    async def stop_all(self):
        for process in self._logs:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    process.kill()
            await self.finish(process)
