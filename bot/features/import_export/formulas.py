"""Keeps a member's name from running as a formula when a spreadsheet opens an export."""

import re

# Where a cell could start: some locales split on semicolons, whatever the file meant.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20]|')")
_GUARD = re.compile(r"(^|;)'(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20]|')")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f]")


def guarded(name: str) -> str:
    """A name on one line, with an apostrophe wherever a formula could start."""
    return _FORMULA.sub(r"\1'", _CONTROLS.sub(" ", name))


def unguarded(name: str) -> str:
    """A name without the guards that an export put in it."""
    return _GUARD.sub(r"\1", name)
