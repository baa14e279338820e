"""Starts the real ``upcard run`` by forking a process that has already paid for its imports.

Run as a module, this is that process: each line on its input forks a bot, and it prints the bot's
id, and then its status when it has ended.
"""

import asyncio
import os
import signal
import sys
import traceback
from contextlib import suppress
from functools import partialmethod
from importlib import import_module

from tests.support.host import Log


class Forks:
    def __init__(self, host):
        self._host = host
        self._pid = None

    async def __aenter__(self):
        pipe = asyncio.subprocess.PIPE
        self._parent = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", __name__),
            cwd=self._host.folder,
            env=self._host.environment,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
        )
        self.log = Log(self._parent.stderr)
        return self

    async def __aexit__(self, *_):
        if self._pid:
            await self.kill()
        self._parent.stdin.close()
        await self._parent.wait()
        await self.log.reading

    async def start(self):
        self._parent.stdin.write(b"\n")
        self._pid = await self._number()

    async def kill(self):
        """Give its status, which is -9 unless it had ended by itself."""
        pid, self._pid = self._pid, None
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)
        self._parent.stdin.write(b"\n")
        return await self._number()

    async def _number(self):
        line = await self._parent.stdout.readline()
        assert line, self.log.text
        return int(line)


def _shorten_waits():
    """Timers must come due within the second or two that each bot lives."""
    from discord.ext.commands import AutoShardedBot as Bot

    from bot.features.roles.store import holdings
    from bot.features.tournaments.store import starting

    starting.HOUR = holdings.FIRST_RETRY_SECONDS = holdings.UNSURE_SECONDS = 1
    # They start once no more servers have arrived for this long.
    Bot.__init__ = partialmethod(Bot.__init__, guild_ready_timeout=0.05)


def _serve():
    from bot.cli import main

    import_module("tests.support.warmed")
    _shorten_waits()
    while sys.stdin.readline():
        if (pid := os.fork()) == 0:
            try:
                main(["run"])
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(1)
        print(pid, flush=True)
        # Not reaped until it has been killed, so that its id cannot pass to another process.
        if not sys.stdin.readline():
            os.kill(pid, signal.SIGKILL)
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)


if __name__ == "__main__":
    _serve()
