"""The environment, less the quotes and comments that `docker --env-file` leaves in values."""

import os
import re
from contextlib import suppress
from pathlib import Path

from bot.settings.model import QUOTES, read_location

_QUOTED = re.compile(r"""\s*(["'])(.*?)\1\s*(#.*)?""", re.DOTALL)
_COMMENT = re.compile(r"(^|\s)#.*", re.DOTALL)


def environment() -> dict[str, str]:
    """Each variable that has a value, by its name in capitals."""
    found = {name.upper(): _bare(name.upper(), value) for name, value in os.environ.items()}
    return {name: value for name, value in found.items() if value}


def _bare(name: str, value: str) -> str:
    if name == "UPCARD_DATABASE" and _is_a_real_path(value):
        return value
    quoted = _QUOTED.fullmatch(value)
    return (quoted[2] if quoted else _COMMENT.sub("", value)).strip(QUOTES)


def _is_a_real_path(value: str) -> bool:
    """Whether what looks like a comment is part of an existing file's or folder's name."""
    with suppress(ValueError, OSError, RuntimeError):
        if "#" in value and isinstance(path := read_location(value), Path):
            return any("#" in place.name and place.exists() for place in (path, *path.parents))
    return False
