"""Totals, badges and name plates, and the marks that go with them."""

import cmath
from functools import lru_cache

from PIL import Image

from bot.ui.art import lettering
from bot.ui.art.canvas import Piece, piece_of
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


@lru_cache(maxsize=512)
def pill(words: Words, height: int, ground: Colour, at_least: int = 0) -> Piece:
    snug = pill_width(height, *(word for word, _ in words))
    width = max(snug, at_least)
    blank = _wide_pill(width, height, ground)
    pixels = blank.pixels.copy()
    x = (width - snug) // 2 + _space(height)
    for word, colour in words:
        ink = lettering.coverage(word, type_size(height), height)
        # Clear of the outline above and below.
        inside = ink.tobytes()[2 * ink.width : -2 * ink.width].translate(ramp(ground, colour))
        pixels.paste(Image.frombytes("L", (ink.width, height - 4), inside), (x, 2))
        x += ink.width - 1 + _space(height)
    return piece_of(Sprite(pixels, blank.mask))


@lru_cache(maxsize=32)
def spotlight(width: int, height: int) -> Piece:
    return piece_of(stretched(_blank_spotlight(height), width, height))


@lru_cache(maxsize=32)
def star(size: int) -> Piece:
    pen = Pen.blank(size, size)
    for radius, colour in ((size * 0.54, NIGHT), (size * 0.42, GOLD)):
        pen.at(size / 2, size * 0.55).shape(star_corners(radius), colour)
    return piece_of(sprite(pen.finish(), NIGHT))


def star_corners(radius: float) -> list[tuple[float, float]]:
    corners = (cmath.rect(radius / (1 + n % 2), cmath.pi * (n / 5 - 0.5)) for n in range(10))
    return [(each.real, each.imag) for each in corners]


def _space(height: int) -> int:
    return height // 4 + 1


@lru_cache(maxsize=128)
def _wide_pill(width: int, height: int, ground: Colour) -> Sprite:
    return stretched(_blank_pill(height, ground), width, height)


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
