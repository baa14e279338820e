"""Estimates what fits across a phone 390 pixels wide, with the picture's font as the measure."""

import re
from collections.abc import Iterable
from functools import lru_cache
from math import ceil

from bot.ui.art import lettering

_ROOM = 302  # beside the bot's avatar
_BUTTON, _GAP = 24, 8  # around a label, and between buttons
# The sizes at which the condensed font is as wide as Discord's.
_LABEL_TYPE, _TEXT_TYPE, _SMALL_TYPE = 16, 19, 16
_MARKUP = re.compile(r"\*\*|^-# |[\\\ufe0e\ufe0f]")
_EMOJI = re.compile(r"<a?:\w+:\d+>|[^\0-\u2265]")  # or a suit, or a letter of a wide script
_COUNTDOWN = re.compile(r"<t:\d+:R>")


def fit_in_a_row(labels: Iterable[str]) -> bool:
    widths = (_BUTTON + _GAP + lettering.width(label, _LABEL_TYPE) for label in labels)
    return sum(widths) - _GAP <= _ROOM


def lines(markdown: Iterable[str]) -> int:
    """How many lines these take once they are wrapped."""
    return sum(ceil(_width(line) / _ROOM) for line in markdown)


def _width(line: str) -> float:
    size = _SMALL_TYPE if line.startswith("-#") else _TEXT_TYPE
    shown = _EMOJI.sub("00", _COUNTDOWN.sub("0" * 13, _MARKUP.sub("", line)))
    return size * sum(map(_advance, shown))


@lru_cache(maxsize=1024)
def _advance(char: str) -> float:
    """As a share of the type's size."""
    return lettering.font(200).getlength(char) / 200
