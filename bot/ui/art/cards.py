"""Card faces and backs. A card is 100 units wide and 140 high."""

import io
from functools import lru_cache

from PIL import Image

from blackjack.cards import Card
from bot.ui import text
from bot.ui.art.canvas import Piece, piece_of
from bot.ui.art.courts import HEM, draw_court
from bot.ui.art.palette import (
    BRONZE,
    FELT,
    GOLD,
    NAVY,
    NIGHT,
    PAPER,
    RED,
    SLATE,
    Sprite,
    entries,
    sprite,
)
from bot.ui.art.pen import Pen
from bot.ui.art.suits import colour_of, draw_suit

ASPECT = 1.4
# The corner that must stay in sight, as shares of the card's width.
INDEX_WIDTH = 0.44
INDEX_HEIGHT = 0.82
SHADOW = 0.04
_RADIUS = 9
_EMOJI_PIXELS = 128
_PAPER_ENTRY = entries(Image.new("RGB", (1, 1), PAPER)).getpixel((0, 0))
_NOT_PAPER = [0 if entry == _PAPER_ENTRY else 255 for entry in range(256)]


def card_size(width: int, crosswise: bool = False) -> tuple[int, int]:
    height = round(width * ASPECT)
    return (height, width) if crosswise else (width, height)


def shadow(width: int) -> int:
    """How far a card's piece reaches past the card, on each side."""
    return max(1, round(width * SHADOW))


@lru_cache(maxsize=768)
def card_piece(
    card: Card | None, width: int, four_colours: bool, crosswise: bool, covering: bool
) -> Piece:
    """A card's image.

    ``covering`` means that its left edge lies on another card and not on the felt.
    """
    blank, pad = _blank(width, crosswise, covering), shadow(width)
    ink, pixels = _ink(card, width, four_colours, crosswise), blank.pixels.copy()
    pixels.paste(ink, (pad, pad), ink.point(_NOT_PAPER, "1"))
    return piece_of(Sprite(pixels, blank.mask))


@lru_cache(maxsize=64)
def _blank(width: int, crosswise: bool, covering: bool) -> Sprite:
    (across, down), pad = card_size(width, crosswise), shadow(width)
    sheet = Pen.blank(across + 2 * pad, down + 2 * pad)
    unit = width / 100
    pen, right, bottom = sheet.at(pad, pad, unit), across / unit, down / unit
    pen.panel((-2.5, 1, right + 1, bottom + 3), _RADIUS + 2, (*NIGHT, 70))
    pen.panel((0, 0, right, bottom), _RADIUS, SLATE)
    pen.panel((0.8, 0.8, right - 0.8, bottom - 0.8), _RADIUS - 0.8, PAPER)
    drawing = sheet.finish()
    ground = Image.new("RGB", drawing.size, FELT)
    if covering:
        top, end = (0, drawing.height) if crosswise else (pad + 1, pad + down - 1)
        ground.paste(PAPER, (0, top, width // 3, end))
    return sprite(drawing, ground)


@lru_cache(maxsize=64)
def _ink(card: Card | None, width: int, four_colours: bool, crosswise: bool) -> Image.Image:
    """What is printed on a card. On an opaque sheet, that takes a third of the time."""
    (across, down), unit = card_size(width, crosswise), width / 100
    sheet = Pen.on(PAPER, across, down)
    pen, right, bottom = sheet.at(0, 0, unit), across / unit, down / unit
    if card is None:
        _back(pen, right, bottom)
    else:
        _face(pen, card, four_colours, right, bottom)
    return entries(sheet.finish())


def emoji_png(card: Card | None, four_colours: bool) -> bytes:
    """A card as an emoji.

    Discord shows these about 22 pixels high, so there is room only for the rank and the suit.
    """
    sheet = Pen.blank(_EMOJI_PIXELS, _EMOJI_PIXELS)
    sheet.panel((4, 0, 124, 128), 18, SLATE)  # an edge, for the light theme
    sheet.panel((8, 4, 120, 124), 14, PAPER)
    if card is None:
        _back(sheet.at(8, 4, 1.12), 100, 107)
    else:
        colour = colour_of(card.suit, four_colours)
        sheet.write(text.rank(card), 42, 45, 88, colour, room=62)
        draw_suit(sheet, card.suit, 88, 91, 56, colour)
    file = io.BytesIO()
    sheet.finish().save(file, "PNG", optimize=True)
    return file.getvalue()


def _face(pen: Pen, card: Card, four_colours: bool, right: float, bottom: float) -> None:
    colour = colour_of(card.suit, four_colours)
    # Upright even on a crosswise card, so that it can still be read.
    pen.write(text.rank(card), 23.5, 25, 50, colour, room=39)
    draw_suit(pen, card.suit, 23, 63, 29, colour)
    crosswise = right > bottom
    x, y = (92, 50) if crosswise else (63, 103)
    if card.rank in "JQK":
        x, scale = (92, 0.76) if crosswise else (66, 0.89)
        draw_court(pen.at(x, bottom - 6 - HEM * scale, scale), card.rank, card.suit, colour)
    elif card.is_ace:
        for radius, paint in ((29, BRONZE), (27.5, PAPER), (25, colour)):
            pen.dot(x + 1, y, radius, paint)
        draw_suit(pen, card.suit, x + 1, y - (card.suit in "SC"), 33, PAPER)
    else:
        draw_suit(pen, card.suit, x, y, 54, colour)


def _back(pen: Pen, right: float, bottom: float) -> None:
    pen.panel((6, 6, right - 6, bottom - 6), 5, NAVY)
    pen.frame((10, 10, right - 10, bottom - 10), 3, GOLD, 1.3)
    middle_x, middle_y = right / 2, bottom / 2
    rows = int((bottom - 38) / 2 // 12)
    for row in range(-rows, rows + 1):
        for column in range(-3, 4):
            if (row + column) % 2 == 0:
                draw_suit(pen, "D", middle_x + column * 10.5, middle_y + row * 12, 13, RED)
    for radius, paint in ((25, NAVY), (22, GOLD), (20, NAVY)):
        pen.dot(middle_x, middle_y, radius, paint)
    draw_suit(pen, "S", middle_x, middle_y - 1, 25, GOLD)
