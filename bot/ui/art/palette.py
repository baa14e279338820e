"""The colours, and sprites made of them."""

from functools import cache
from typing import NamedTuple

from PIL import Image

Colour = tuple[int, int, int]

FELT: Colour = (17, 104, 70)
FELT_DARK: Colour = (12, 87, 60)
FELT_LIT: Colour = (44, 146, 96)
NIGHT: Colour = (10, 30, 26)
WOOD: Colour = (58, 34, 22)
GOLD: Colour = (244, 198, 84)
BRONZE: Colour = (176, 122, 34)
PAPER: Colour = (253, 251, 245)
INK: Colour = (24, 26, 36)
RED: Colour = (204, 28, 44)
BLUE: Colour = (24, 92, 204)
GREEN: Colour = (12, 128, 56)
NAVY: Colour = (30, 48, 104)
PLUM: Colour = (118, 54, 168)
SLATE: Colour = (92, 102, 116)
SILVER: Colour = (196, 202, 212)
SKIN: Colour = (246, 206, 168)
MINT: Colour = (150, 240, 170)

# The felt's shading takes the first entries, from its centre out.
FELT_SHADES = 14
_FELT_CENTRE: Colour = (22, 116, 78)
_CLOTH = (FELT, FELT_DARK, FELT_LIT, _FELT_CENTRE)
# What takes the place of FELT. The names are a stored format.
FELTS: dict[str, Colour] = {
    "blue": (24, 72, 140),
    "teal": (8, 98, 112),
    "red": (108, 22, 44),
    "purple": (66, 34, 110),
    "black": (48, 52, 62),
}

# The colours that meet at an edge need the steps between them.
_EDGES = [
    *((PAPER, other, 9) for other in (INK, RED, BLUE, GREEN, NAVY, FELT)),
    *((PAPER, other, 5) for other in (GOLD, SLATE, PLUM, NIGHT, BRONZE)),
    *((GOLD, other, 7) for other in (NIGHT, FELT, RED, NAVY)),
    *((NIGHT, other, 5) for other in (FELT, MINT, WOOD, FELT_LIT)),
    *((SKIN, other, 4) for other in (INK, RED, SILVER, WOOD, PAPER)),
    *((FELT, other, 4) for other in (RED, SLATE, MINT, BLUE, PLUM)),
    *((GOLD, other, 4) for other in (BRONZE, BLUE, GREEN, WOOD, FELT_LIT)),
    *((INK, other, 3) for other in (RED, BLUE, GREEN, PLUM, SILVER)),
]


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def on_felt(colour: Colour, felt: str) -> Colour:
    """A colour as it is on a table with this felt. Only the cloth's own colours change."""
    if felt not in FELTS or colour not in _CLOTH:
        return colour
    red, green, blue = (round(part * colour[1] / FELT[1]) for part in FELTS[felt])
    return red, green, blue


def _colours(felt: str) -> list[Colour]:
    ends = [(_FELT_CENTRE, FELT_DARK, FELT_SHADES - 1), *_EDGES]
    return [
        mix(on_felt(a, felt), on_felt(b, felt), n / steps)
        for a, b, steps in ends
        for n in range(steps + 1)
    ]


@cache
def palette(felt: str) -> bytes:
    """The same entries draw a table on any felt, so a felt costs no drawing."""
    changed = dict(zip(_colours(""), _colours(felt), strict=True))
    return bytes(channel for colour in changed.values() for channel in colour)


_COLOURS = list(dict.fromkeys(_colours("")))
_REFERENCE = Image.new("P", (1, 1))
_REFERENCE.putpalette(palette(""))


@cache
def index(colour: Colour) -> int:
    def distance(entry: int) -> int:
        return sum((a - b) ** 2 for a, b in zip(_COLOURS[entry], colour, strict=True))

    return min(range(len(_COLOURS)), key=distance)


@cache
def ramp(ground: Colour, ink: Colour) -> bytes:
    """For each coverage of ink, from 0 to 255, the entry that shows it."""
    steps = [index(mix(ground, ink, n / 8)) for n in range(9)]
    return bytes(steps[round(coverage * 8 / 255)] for coverage in range(256))


class Sprite(NamedTuple):
    """Palette entries in an "L" image, and which of its pixels to paste."""

    pixels: Image.Image
    mask: Image.Image


def sprite(drawing: Image.Image, ground: Colour | Image.Image = FELT) -> Sprite:
    """A palette cannot blend, so soft edges are blended now with what will be under them."""
    flat = ground if isinstance(ground, Image.Image) else Image.new("RGB", drawing.size, ground)
    flat.paste(drawing, mask=drawing)
    mask = drawing.getchannel("A").point([0] * 20 + [255] * 236, "1")
    return Sprite(entries(flat), mask)


def entries(flat: Image.Image) -> Image.Image:
    """An RGB image as its nearest palette entries."""
    nearest = flat.quantize(palette=_REFERENCE, dither=Image.Dither.NONE)
    return Image.frombytes("L", flat.size, nearest.tobytes())


def stretched(small: Sprite, width: int, height: int) -> Sprite:
    """Repeat the middle column and row, so that a new size needs no new drawing."""

    def widen(image: Image.Image, width: int) -> Image.Image:
        middle, height = image.width // 2, image.height
        end = min(middle, width // 2)
        wide = image.crop((middle, 0, middle + 1, height)).resize(
            (width, height), Image.Resampling.NEAREST
        )
        wide.paste(image.crop((0, 0, end, height)))
        wide.paste(image.crop((image.width - end, 0, image.width, height)), (width - end, 0))
        return wide

    def stretch(image: Image.Image) -> Image.Image:
        if image.height != height:
            turn = Image.Transpose.TRANSPOSE
            image = widen(image.transpose(turn), height).transpose(turn)
        return widen(image, width)

    return Sprite(stretch(small.pixels), stretch(small.mask))
