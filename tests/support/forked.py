"""Starts ``upcard`` as a fork of a process that has already paid for its imports."""

import asyncio
import multiprocessing
import os
import signal
import sys
from contextlib import suppress


class Forked:
    """A running command, with the part of asyncio's ``Process`` that the tests use."""

    async def start(self, arguments, folder, environment):
        context, loop = multiprocessing.get_context("forkserver"), asyncio.get_running_loop()
        context.set_forkserver_preload([__name__, "tests.support.warmed"])
        (its_in, our_in), (our_out, its_out), (our_err, its_err) = (
            context.Pipe(duplex=False) for _ in range(3)
        )
        with its_in, its_out, its_err, our_in, our_out, our_err:
            self._process = context.Process(
                target=_run, args=(arguments, folder, environment, (its_in, its_out, its_err))
            )
            self._process.start()
            self.stdin = _file(our_in, "wb")
            self.stdout, self.stderr = await _reader(our_out), await _reader(our_err)
        self.pid, self.returncode = self._process.pid, None
        self._ended = asyncio.Event()
        loop.add_reader(self._process.sentinel, self._end)
        return self

    async def wait(self):
        await self._ended.wait()
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def _end(self):
        asyncio.get_running_loop().remove_reader(self._process.sentinel)
        self._process.join()
        self.returncode = self._process.exitcode
        self._ended.set()


def _file(pipe, mode):
    return os.fdopen(os.dup(pipe.fileno()), mode)


async def _reader(pipe):
    reader = asyncio.StreamReader()
    await asyncio.get_running_loop().connect_read_pipe(
        lambda: asyncio.StreamReaderProtocol(reader), _file(pipe, "rb")
    )
    return reader


def _run(arguments, folder, environment, pipes):
    from bot.cli import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for number, pipe in enumerate(pipes):
        with pipe:
            os.dup2(pipe.fileno(), number)
    sys.stdin, sys.stdout = os.fdopen(0, closefd=False), os.fdopen(1, "w", closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, errors="backslashreplace", closefd=False)
    main(arguments, prog_name="upcard")
