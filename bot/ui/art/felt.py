"""The empty table: the cloth, its rail, and the rules printed on it."""

import math
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from blackjack.cards import SUITS
from bot.ui.art import lettering
from bot.ui.art.arrange import ARC_HEIGHT, MARGIN
from bot.ui.art.canvas import HEIGHT, WIDTH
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
    Sprite,
    mix,
    sprite,
    stretched,
)
from bot.ui.art.pen import Pen
from bot.ui.art.suits import draw_suit

PRINT: Colour = mix(FELT, MINT, 0.75)
_ARC_RADIUS = 1500
_ARC_ROOM = 760
_ARC_RISE = 48  # of its ends, above its middle
_CORNER_ROOM = 210
_CORNERS = 101  # a square that holds the rail's four


def felt(
    headline: str, small_print: tuple[str, ...], arc_top: int | None, invitation: str
) -> Image.Image:
    """Draw the empty table.

    With no room for an arc across the middle, the headline joins the small print in a corner.
    """
    cloth = bare_table().copy()

    def lay(piece: Sprite, middle: int, top: int) -> None:
        cloth.paste(piece.pixels, (middle - piece.pixels.width // 2, top), piece.mask)

    lines = [(line, PRINT) for line in small_print]
    if arc_top is None:
        lines = [(headline, GOLD), *lines[:-1]]
    else:
        lay(_arc(headline), WIDTH // 2, arc_top - _ARC_RISE)
    if invitation:
        lay(_invitation(invitation), WIDTH // 2, 40)
    half = -(-len(lines) // 2)
    for x, column in ((MARGIN + 112, lines[:half]), (WIDTH - MARGIN - 112, lines[half:])):
        for number, (line, colour) in enumerate(column):
            lay(_corner_line(line, colour), x, 26 + 26 * number)
    return cloth


def rail(pen: Pen, width: int = WIDTH, height: int = HEIGHT) -> None:
    pen.frame((-20, -20, width + 20, height + 20), 58, NIGHT, 35)
    pen.frame((-20, -20, width + 20, height + 20), 58, WOOD, 31)
    pen.frame((10, 10, width - 10, height - 10), 28, BRONZE, 2)


@cache
def bare_table() -> Image.Image:
    """Lit from above, in clean rings, because noise would swell the file."""
    cloth = Image.new("L", (WIDTH, HEIGHT), FELT_SHADES - 1)
    for shade in reversed(range(FELT_SHADES - 1)):
        reach = 0.66 * math.sqrt((shade + 1) / FELT_SHADES)
        x, y = WIDTH * reach, HEIGHT * reach
        box = (WIDTH / 2 - x, HEIGHT / 2 - y, WIDTH / 2 + x, HEIGHT / 2 + y)
        ImageDraw.Draw(cloth).ellipse(box, shade)
    corners = Pen.blank(_CORNERS, _CORNERS)
    rail(corners, _CORNERS, _CORNERS)
    edge = stretched(sprite(corners.finish()), WIDTH, HEIGHT)
    cloth.paste(edge.pixels, mask=edge.mask)
    return cloth


@lru_cache(maxsize=128)
def _corner_line(line: str, colour: Colour) -> Sprite:
    pen = Pen.blank(_CORNER_ROOM + 2, 32)
    pen.write(line, _CORNER_ROOM / 2 + 1, 16, 21, colour, room=_CORNER_ROOM)
    return sprite(pen.finish())


@lru_cache(maxsize=8)
def _invitation(words: str) -> Sprite:
    room = WIDTH // 2
    pen, middle = Pen.blank(room + 2, 130), room / 2 + 1
    pen.write(words, middle, 88, 54, PAPER, room=room)
    for place, suit in enumerate(SUITS):
        draw_suit(pen, suit, middle + 48 * (place - 1.5), 26, 32, GOLD)
    return sprite(pen.finish())


@lru_cache(maxsize=16)
def _arc(words: str) -> Sprite:
    pen = Pen.blank(WIDTH, _ARC_RISE + ARC_HEIGHT)
    natural = lettering.width(words, 30) + 4 * len(words)
    size, spacing = (n * min(1, _ARC_ROOM / natural) for n in (30, 4))
    centre_y = _ARC_RISE + 31 - _ARC_RADIUS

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
    return sprite(pen.finish())
