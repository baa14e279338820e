"""Settings of the interpreter for a bot that runs long and busy."""

import ctypes
import gc
import platform
import sys

_ARENA_MAX = -8  # from glibc's malloc.h


def tune_interpreter() -> None:
    # At the usual threshold, collecting garbage takes a tenth off the top rate of clicks.
    gc.set_threshold(20_000, 10, 10)
    # At the usual 5 ms, a thread that computes, such as an export, holds up every click for long.
    sys.setswitchinterval(0.001)
    if platform.libc_ver()[0] == "glibc":
        # Or each thread that draws keeps its own spare memory, which is a fifth more in all.
        ctypes.CDLL(None).mallopt(_ARENA_MAX, 1)
