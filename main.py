"""Starts Upcard on a game panel, which runs one file and gives its owner no shell.

A panel restarts whatever ends, so after a failure this says why and waits to be stopped. Keep to
syntax that Python 2.7 can read, or an old Python would never reach its message.
"""

import platform
import signal
import sys
import time

try:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    problem = "Upcard runs on Python 3.11 to 3.14, and this is " + platform.python_version() + ". "
    if sys.version_info[:2] < (3, 11):  # noqa: UP036
        problem += "Choose one of those in the panel's startup settings."
    else:
        try:
            from bot.cli.panel import serve

            problem = serve(__file__)
        except ImportError as error:
            problem = (
                "Part of Upcard is missing (" + str(error) + "). Upload all of its files, have the "
                "panel install requirements.txt, and read pip's errors above. " + problem
            )
    if problem:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # asyncio resets it
        sys.stderr.write("\n" + problem + "\nUpcard is not running, and waits for a restart.\n")
        while True:
            time.sleep(3600)
except KeyboardInterrupt:
    pass
