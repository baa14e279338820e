"""Reads which role an admin means: an existing one, or a name and a colour for a new one."""

import re

from PIL import ImageColor

from bot.core.roles import NewRole
from bot.features.roles.refusals import Reason, RoleRefusal
from bot.ui import text

LONGEST_NAME = 100
LONGEST_COLOUR = 50
_HEX = re.compile(r"(?:0x)?#?([0-9a-f]{6}|[0-9a-f]{3})")
_RED_GREEN_BLUE = re.compile(r"(?:rgb)?[ (]*(\d+)[ ,;]+(\d+)[ ,;]+(\d+)[ )]*")


def read_role(role_id: int | None, name: str | None, colour: str | None) -> int | NewRole:
    if role_id and name is None and colour is None:
        return role_id
    if role_id or not (cleaned := text.visible(name or "")):
        raise RoleRefusal(Reason.ROLE_OR_NAME)
    return NewRole(cleaned, None if colour is None else read_colour(colour))


def read_colour(typed: str) -> int:
    """A CSS colour, or its digits alone, as 0xRRGGBB."""
    colour = typed.strip().lower()
    if found := _HEX.fullmatch(colour):
        colour = f"#{found[1]}"
    elif found := _RED_GREEN_BLUE.fullmatch(colour):
        colour = f"rgb({','.join(found.groups())})"
    try:
        value = int.from_bytes(bytes(ImageColor.getrgb(re.sub(r"[\s_-]", "", colour))[:3]))
    except ValueError:
        raise RoleRefusal(Reason.BAD_COLOUR) from None
    return value or 1  # Discord takes 0 to mean no colour, and not black
