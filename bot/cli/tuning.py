"""Settings of the interpreter for a bot that runs long and busy."""

import asyncio
import ctypes
import gc
import platform
import sys

_ARENA_MAX = -8  # from glibc's malloc.h
_RELEASE_SECONDS = 10
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def tune_interpreter() -> None:
    # At the usual threshold, collecting garbage takes a tenth off the top rate of clicks.
    gc.set_threshold(20_000, 10, 10)
    # At the usual 5 ms, a thread that computes, such as an export, holds up every click for long.
    sys.setswitchinterval(0.001)
    if _GLIBC:
        # Or each thread that draws keeps its own spare memory, which is a fifth more in all.
        _GLIBC.mallopt(_ARENA_MAX, 1)


def keep_releasing_memory() -> None:
    """Give unused memory back to the system every few seconds, for as long as the loop runs."""
    gc.collect(1)  # recent objects only. At our threshold, their garbage can wait for minutes
    if _GLIBC:
        _GLIBC.malloc_trim(0)  # by itself, glibc gives back only what is at the end of its heap
    asyncio.get_running_loop().call_later(_RELEASE_SECONDS, keep_releasing_memory)
