"""Reads a file in a process of its own.

A thread would not do: decoding and parsing are single calls that hold the interpreter's lock, and
so the event loop, for as long as they take. A process can also be limited, and stopped.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

from bot.features.import_export.readers import read_balances
from bot.features.import_export.readers.entries import Parsed
from bot.features.import_export.readers.faults import BadImport, Fault
from bot.features.import_export.readers.limits import Limits
from bot.features.import_export.readers.tables import Choice

# For an attachment. A small one gets less, since other small ones wait behind it.
SECONDS, _SECONDS_A_MEBIBYTE = 20, 6


async def read_apart(
    file: bytes | Path, guild_id: int, limits: Limits, scale: Fraction, choice: Choice
) -> Parsed:
    seconds = None
    if limits.attached and isinstance(file, bytes):
        seconds = SECONDS + (_SECONDS_A_MEBIBYTE * len(file) >> 20)
    request = pickle.dumps((file, guild_id, limits, scale, choice))
    # -P, or a bot.py in the working folder would be imported in place of this package.
    command = [sys.executable, "-P", "-m", __name__]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    pipe = subprocess.PIPE
    # Started without waiting for it, and not through asyncio, whose pipes SimCord cannot follow.
    process = subprocess.Popen(  # noqa: ASYNC220
        command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment
    )
    try:
        return await asyncio.to_thread(_exchange, process, request, seconds, limits)
    finally:
        process.kill()  # if the bot is stopping


def _exchange(
    process: "subprocess.Popen[bytes]", request: bytes, seconds: int | None, limits: Limits
) -> Parsed:
    with process:
        try:
            answer, errors = process.communicate(request, seconds)
        except subprocess.TimeoutExpired:
            process.kill()
            raise BadImport(Fault.TOO_SLOW, limits=limits, seconds=seconds) from None
    if process.returncode:
        # The second is how the library for workbooks ends, which cannot be caught.
        if b"MemoryError" in errors or b"memory allocation of" in errors:
            raise BadImport(Fault.TOO_MUCH_MEMORY, limits=limits, megabytes=limits.memory)
        if b"PanicException" in errors:  # that library again, on a damaged file
            raise BadImport(Fault.UNREADABLE, error="damaged")
        cause = errors[-2_000:].decode(errors="replace")
        raise RuntimeError(f"the file's reader ended with {process.returncode}: {cause}")
    result: Parsed | BadImport = pickle.loads(answer)
    if isinstance(result, BadImport):
        raise result
    return result


def _serve() -> None:
    """Take a request from standard input, and pickle its balances or its refusal to the output."""
    file, guild_id, limits, scale, choice = pickle.load(sys.stdin.buffer)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the host has set a lower limit
            resource.setrlimit(resource.RLIMIT_DATA, (limits.memory * 10**6,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    result: Parsed | BadImport
    try:
        result = read_balances(file, guild_id, limits, scale, choice)
    except BadImport as refusal:
        result = refusal
    pickle.dump(result, sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)


if __name__ == "__main__":
    _serve()
