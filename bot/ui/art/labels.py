"""Pills with words on them: totals, badges and name plates."""

from functools import lru_cache

from bot.ui.art import lettering
from bot.ui.art.palette import (
    FELT,
    FELT_LIT,
    GOLD,
    NIGHT,
    Colour,
    Sprite,
    mix,
    ramp,
    sprite,
    stretched,
)
from bot.ui.art.pen import Pen

Words = tuple[tuple[str, Colour], ...]


def type_size(height: int) -> int:
    return min(round(height * 0.8), round(10 + height * 0.44))


def pill_width(height: int, *words: str) -> int:
    inked = sum(lettering.width(word, type_size(height)) for word in words)
    return inked + _space(height) * (len(words) + 1)


@lru_cache(maxsize=1024)
def pill(words: Words, height: int, ground: Colour, at_least: int = 0) -> Sprite:
    snug = pill_width(height, *(word for word, _ in words))
    width = max(snug, at_least)
    blank = stretched(_blank_pill(height, ground), width, height)
    x = (width - snug) // 2 + _space(height)
    for word, colour in words:
        ink = lettering.coverage(word, type_size(height), height)
        written = ink.point(ramp(ground, colour))
        # Clear of the outline above and below.
        blank.pixels.paste(written.crop((0, 2, ink.width, height - 2)), (x, 2))
        x += ink.width - 1 + _space(height)
    return blank


@lru_cache(maxsize=32)
def spotlight(width: int, height: int) -> Sprite:
    return stretched(_blank_spotlight(height), width, height)


def _space(height: int) -> int:
    return height // 4 + 1


@lru_cache(maxsize=256)
def _blank_pill(height: int, ground: Colour) -> Sprite:
    pen = Pen.blank(height + 1, height)
    pen.panel((0, 0, height + 1, height), height * 0.3, mix(ground, NIGHT, 0.6))
    pen.panel((1, 1, height, height - 1), height * 0.3 - 1, ground)
    return sprite(pen.finish(), mix(FELT, NIGHT, 0.2))


@lru_cache(maxsize=32)
def _blank_spotlight(height: int) -> Sprite:
    pen = Pen.blank(33, height)
    pen.panel((0, 0, 33, height), 13, GOLD)
    pen.panel((3, 3, 30, height - 3), 10, FELT_LIT)
    return sprite(pen.finish())
