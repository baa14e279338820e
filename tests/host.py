"""Runs the real command in another process, in a folder of its own."""

import asyncio
import os
import sys
from dataclasses import dataclass
from pathlib import Path

# scripts/check-wheel points this at an installed wheel.
_INSTALLED = os.environ.get("TEST_UPCARD_COMMAND")
COMMAND = [_INSTALLED] if _INSTALLED else [sys.executable, "-m", "bot.cli"]


@dataclass
class Finished:
    status: int
    out: str
    err: str


class Host:
    def __init__(self, folder, environment):
        self.folder = folder
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("UPCARD_", "DISCORD_", "PYTHONPATH"))
        }
        if not _INSTALLED:
            inherited["PYTHONPATH"] = str(Path(__file__).parents[1])
        self.environment = inherited | {"UPCARD_DATABASE": str(folder / "upcard.db")} | environment
        self._started = []

    async def start(self, *arguments, **environment):
        merged = self.environment | environment
        process = await asyncio.create_subprocess_exec(
            *COMMAND,
            *arguments,
            cwd=self.folder,
            env={name: value for name, value in merged.items() if value is not None},
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        self._started.append(process)
        return process

    async def run(self, *arguments, typed="", **environment):
        return await self.finish(await self.start(*arguments, **environment), typed)

    async def finish(self, process, typed=""):
        out, err = await asyncio.wait_for(process.communicate(typed.encode()), 60)
        return Finished(process.returncode, out.decode(), err.decode())

    async def stop_all(self):
        for process in self._started:
            if process.returncode is None:
                process.kill()
                await process.communicate()
