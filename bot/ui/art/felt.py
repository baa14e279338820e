"""The empty table: the cloth, its rail, and the rules printed on it."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from blackjack.cards import SUITS
from bot.ui.art import lettering
from bot.ui.art.arrange import HEIGHT, MARGIN, WIDTH
from bot.ui.art.palette import (
    BRONZE,
    FELT,
    FELT_SHADES,
    GOLD,
    MINT,
    NIGHT,
    PAPER,
    WOOD,
    Colour,
    mix,
    sprite,
)
from bot.ui.art.pen import Pen
from bot.ui.art.suits import draw_suit

PRINT: Colour = mix(FELT, MINT, 0.75)
_ARC_RADIUS = 1500
_ARC_ROOM = 760
_CORNER_ROOM = 210


@lru_cache(maxsize=32)
def felt(
    headline: str, small_print: tuple[str, ...], arc_top: int | None, invitation: str
) -> Image.Image:
    """Draw the empty table.

    With no room for an arc across the middle, the headline joins the small print in a corner.
    """
    cloth = _cloth()
    pen = Pen.blank(WIDTH, HEIGHT)
    rail(pen)
    lines = [(line, PRINT) for line in small_print]
    if arc_top is None:
        lines = [(headline, GOLD), *lines[:-1]]
    else:
        _arc(pen, headline, arc_top)
    if invitation:
        pen.write(invitation, WIDTH / 2, 128, 54, PAPER, room=WIDTH / 2)
        for place, suit in enumerate(SUITS):
            draw_suit(pen, suit, WIDTH / 2 + 48 * (place - 1.5), 66, 32, GOLD)
    half = -(-len(lines) // 2)
    for x, column in ((MARGIN + 112, lines[:half]), (WIDTH - MARGIN - 112, lines[half:])):
        for number, (line, colour) in enumerate(column):
            pen.write(line, x, 42 + 26 * number, 21, colour, room=_CORNER_ROOM)
    printed = sprite(pen.finish())
    cloth.paste(printed.pixels, mask=printed.mask)
    return cloth


def rail(pen: Pen) -> None:
    pen.frame((-20, -20, WIDTH + 20, HEIGHT + 20), 58, NIGHT, 35)
    pen.frame((-20, -20, WIDTH + 20, HEIGHT + 20), 58, WOOD, 31)
    pen.frame((10, 10, WIDTH - 10, HEIGHT - 10), 28, BRONZE, 2)


def _cloth() -> Image.Image:
    """Lit from above, in clean rings, because noise would swell the file."""
    cloth = Image.new("L", (WIDTH, HEIGHT), FELT_SHADES - 1)
    for shade in reversed(range(FELT_SHADES - 1)):
        reach = 0.66 * math.sqrt((shade + 1) / FELT_SHADES)
        x, y = WIDTH * reach, HEIGHT * reach
        box = (WIDTH / 2 - x, HEIGHT / 2 - y, WIDTH / 2 + x, HEIGHT / 2 + y)
        ImageDraw.Draw(cloth).ellipse(box, shade)
    return cloth


def _arc(pen: Pen, words: str, top: int) -> None:
    natural = lettering.width(words, 30) + 4 * len(words)
    size, spacing = (n * min(1, _ARC_ROOM / natural) for n in (30, 4))
    centre_y = top + 31 - _ARC_RADIUS

    def point(along: float, radius: float) -> tuple[float, float]:
        angle = along / _ARC_RADIUS
        return WIDTH / 2 + radius * math.sin(angle), centre_y + radius * math.cos(angle)

    for radius in (_ARC_RADIUS - 22, _ARC_RADIUS + 22):
        pen.line([point(along, radius) for along in range(-390, 391, 10)], GOLD, 1.5)
    advances = [lettering.width(char, round(size * 10)) / 10 + spacing for char in words]
    along = -sum(advances) / 2
    for char, advance in zip(words, advances, strict=True):
        middle = along + advance / 2
        turn = math.degrees(middle / _ARC_RADIUS)
        pen.write(char, *point(middle, _ARC_RADIUS), size, GOLD, angle=turn)
        along += advance
