"""Settings of the interpreter that make a busy bot faster."""

import gc
import sys
from collections.abc import Coroutine
from typing import Any

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run


def run_tuned(work: Coroutine[Any, Any, None]) -> None:
    gc.freeze()  # the modules live for ever, so no collection need look at them
    gc.set_threshold(20_000, 10, 10)
    run(work)
