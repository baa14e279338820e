"""Joins the files in data/verifier into the one page that players are given.

``python -m bot.features.fairness.verifier > docs/verify.html`` writes the manual's copy.
"""

import re
import sys
from functools import cache
from importlib.resources import files

FILENAME = "verify.html"
_SOURCE = files("data") / "verifier"
_NOTICE = "<!-- Made from data/verifier by bot/features/fairness/verifier.py. Edit it there. -->"


@cache
def page() -> bytes:
    """The page with its scripts inside it, so that it needs no other file."""
    html = re.sub(
        r'<script src="(.+)"></script>',
        lambda script: f"<script>\n{_read(script[1])}</script>",
        _read("page.html"),
    )
    return html.replace("\n", f"\n{_NOTICE}\n", 1).encode()


def _read(name: str) -> str:
    return (_SOURCE / name).read_text("utf-8")


if __name__ == "__main__":
    sys.stdout.buffer.write(page())
