"""Stacks of chips, in the colours that casinos give their values."""

from functools import lru_cache

from blackjack.money import CHIP
from bot.ui.art.canvas import Piece, piece_of
from bot.ui.art.palette import (
    BLUE,
    GOLD,
    GREEN,
    INK,
    NIGHT,
    PAPER,
    PLUM,
    RED,
    Colour,
    mix,
    sprite,
)
from bot.ui.art.pen import Pen

_VALUES = ((1000, GOLD), (500, PLUM), (100, INK), (25, GREEN), (5, RED), (1, BLUE))
_TALLEST = 5
_THICKNESS = 13  # for a chip 100 across


def stack_of(cents: int) -> tuple[Colour, ...]:
    """The chips that make up an amount.

    From the bottom up. The amount is always written beside it, so a tall stack is cut short.
    """
    left, stack = cents // CHIP, []
    for value, colour in _VALUES:
        count, left = divmod(left, value)
        stack += [colour] * min(count, _TALLEST)
    return tuple(stack[:_TALLEST])


@lru_cache(maxsize=512)
def stack_piece(stack: tuple[Colour, ...], width: int) -> Piece:
    height = 60 + _THICKNESS * len(stack)
    sheet = Pen.blank(width, round(width * height / 100) + 1)
    for level, colour in enumerate(stack):
        pen = sheet.at(
            width / 2, width * (height - 30 - _THICKNESS * (level + 1)) / 100, width / 100
        )
        _chip(pen, colour)
    return piece_of(sprite(sheet.finish()))


def _chip(pen: Pen, colour: Colour) -> None:
    side = mix(colour, INK, 0.35)
    pen.oval(0, _THICKNESS + 1, 49, 29, NIGHT)
    pen.oval(0, _THICKNESS - 1, 48, 28, side)
    pen.shape([(-48, 0), (48, 0), (48, _THICKNESS), (-48, _THICKNESS)], side)
    for left, right, y_left, y_right in ((-44, -34, 11, 20), (-8, 8, 27, 27), (34, 44, 20, 11)):
        top = [(left, y_left), (right, y_right)]
        pen.shape([*top, *((x, y + _THICKNESS - 1) for x, y in reversed(top))], PAPER)
    pen.oval(0, 0, 48, 28, colour)
    for angle in range(30, 390, 60):
        pen.arc((-48, -28, 48, 28), angle - 10, angle + 10, PAPER, 8)
    pen.oval(0, 0, 30, 16.5, PAPER)
    pen.oval(0, 0, 26, 14, colour)
