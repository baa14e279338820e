"""Reads an attachment in a process of its own.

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

from bot.features.import_export.readers import read_balances
from bot.features.import_export.readers.entries import Parsed
from bot.features.import_export.readers.faults import BadImport, Fault
from bot.features.import_export.readers.limits import ATTACHMENT
from bot.features.import_export.readers.scales import UNSCALED

MOST_SECONDS = 120
MOST_MEMORY = 150 * 10**6  # bytes, on Linux. Elsewhere only the limits on size and shape hold it


async def read_attachment(content: bytes, guild_id: int, scale: Fraction = UNSCALED) -> Parsed:
    # -P, or a bot.py in the working folder would be imported in place of this package.
    command = [sys.executable, "-P", "-m", __name__, str(guild_id), str(MOST_MEMORY), str(scale)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    pipe = subprocess.PIPE
    # Started without waiting for it, and not through asyncio, whose pipes SimCord cannot follow.
    process = subprocess.Popen(  # noqa: ASYNC220
        command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment
    )
    try:
        return await asyncio.to_thread(_exchange, process, content)
    finally:
        process.kill()  # if the bot is stopping


def _exchange(process: "subprocess.Popen[bytes]", content: bytes) -> Parsed:
    with process:
        try:
            answer, errors = process.communicate(content, MOST_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            raise BadImport(Fault.TOO_SLOW, seconds=MOST_SECONDS) from None
    if process.returncode:
        cause = errors[-2_000:].decode(errors="replace")
        raise RuntimeError(f"the file's reader ended with {process.returncode}: {cause}")
    result: Parsed | BadImport = pickle.loads(answer)
    if isinstance(result, BadImport):
        raise result
    return result


def _serve(guild_id: int, most_memory: int, scale: Fraction) -> None:
    """Read a file from standard input, and pickle its balances or its refusal to the output."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the host has set a lower limit
            resource.setrlimit(resource.RLIMIT_DATA, (most_memory, most_memory))
    result: Parsed | BadImport = BadImport(Fault.TOO_MUCH_MEMORY, megabytes=most_memory // 10**6)
    with suppress(MemoryError):
        try:
            result = read_balances(sys.stdin.buffer.read(), guild_id, ATTACHMENT, scale)
        except BadImport as refusal:
            result = refusal
    pickle.dump(result, sys.stdout.buffer, pickle.HIGHEST_PROTOCOL)


if __name__ == "__main__":
    _serve(int(sys.argv[1]), int(sys.argv[2]), Fraction(sys.argv[3]))
