"""Discord ids as files write them, and as spreadsheets and floats damage them."""

import re
from decimal import Decimal
from reprlib import repr as brief

from bot.features.import_export.readers.faults import BadImport, Fault, Place

_DIGITS_KEPT = 15  # by a spreadsheet
SHORTEST_ID = 10**15
_ID = re.compile(r"""['=]?"?(?:<@!?)?([0-9]{1,19})([.,]0+)?>?"?""")
_ROUNDED = re.compile(r"[0-9]+([.,][0-9]+)?e\+?[0-9]+", re.IGNORECASE)
_LONG_NUMBER = re.compile(r"[0-9]{15}")
_PAIR = re.compile(r"([0-9]{15,})[^0-9]{1,3}([0-9]{15,})")
_LARGE = re.compile(r"(?<![.,0-9])[0-9]{16}|[eE]\+?1[5-8]$")


def parse_id(text: str, place: Place) -> int:
    if (match := _ID.fullmatch(text)) and 0 < int(match[1]) < 2**63:
        if not _went_through_float(int(match[1]), match[2]):
            return int(match[1])
    elif not _ROUNDED.fullmatch(text):
        raise BadImport(Fault.NOT_AN_ID, place, cell=brief(text))
    raise BadImport(Fault.ID_ROUNDED, place, id=text[:30])


def split(text: str, guild_id: int) -> tuple[str, str]:
    """The member's id and the server's, which some bots join in either order, or else no server."""
    if not (pair := _PAIR.fullmatch(text)):
        return text, ""
    return (pair[2], pair[1]) if pair[1] == str(guild_id) else (pair[1], pair[2])


def is_id(text: str) -> bool:
    """Whether this is written as an id, even a damaged one."""
    return bool(_ID.fullmatch(text) or _ROUNDED.fullmatch(text))


def is_real(text: str) -> bool:
    """Whether this is written as an id, and is as large as Discord's are."""
    return bool((is_id(text) or _PAIR.fullmatch(text)) and _LARGE.search(text))


def holds_id(text: str) -> bool:
    """Whether a number as long as a real id stands anywhere in this."""
    return bool(_LONG_NUMBER.search(text))


def looks_rounded(user_id: int) -> bool:
    """Whether it has only zeros past the digits that a spreadsheet keeps. A few real ids do."""
    return user_id >= 10 * SHORTEST_ID and not str(user_id)[_DIGITS_KEPT:].strip("0")


def prints_as_float(user_id: int) -> bool:
    """Whether JavaScript would write this id unchanged, as it does one that it has rounded."""
    return user_id > 2**53 and user_id == Decimal(repr(float(user_id)))


def _went_through_float(user_id: int, fraction: str | None) -> bool:
    """A long id with .0 is exact only if it has digits that a float could not have kept."""
    if not fraction or user_id <= 2**53:
        return False
    nearest = float(user_id)
    return user_id in (int(nearest), Decimal(repr(nearest)), Decimal(f"{nearest:.15g}"))
