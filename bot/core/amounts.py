"""Reads an amount of chips as people type it."""

import re

_LONGEST = 30
_SCALES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_AMOUNT = re.compile(
    r"""
    (?P<whole> \d+ | [1-9]\d{0,2} (?:[,_'\ ]\d{3})+ | (?=\.) )
    # A fraction needs a suffix: 5.000 is five to some and five thousand to others.
    (?: (?: \.(?P<point>\d+) | ,(?P<comma>\d{1,2}) )? \ ? (?P<scale>[kmb]) )?
    """,
    re.VERBOSE,
)


def parse_amount(text: str, *, have: int, most: int) -> int | None:
    """Whole chips, or None. All and half are shares of ``have``; max stops at ``most``."""
    text = " ".join(text.lower().split())
    words = {"half": have // 2, "max": min(have, most)}
    words |= dict.fromkeys(("all", "all in", "all-in", "allin"), have)
    return words[text] if text in words else parse_figure(text)


def parse_figure(text: str) -> int | None:
    """A whole number written in figures, or None."""
    text = " ".join(text.lower().split())
    match = _AMOUNT.fullmatch(text) if len(text) <= _LONGEST else None
    if match is None:
        return None
    fraction = match["point"] or match["comma"] or ""
    digits = int(re.sub(r"\D", "", match["whole"]) + fraction)
    chips, rest = divmod(digits * _SCALES[match["scale"] or ""], int("1" + "0" * len(fraction)))
    return None if rest else chips
