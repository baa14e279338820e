"""The four suits. Their outlines differ enough to be told apart with no colour at all."""

from bot.ui.art.palette import BLUE, GREEN, INK, RED, Colour
from bot.ui.art.pen import Pen, curve, mirrored

# Each is 100 high, centred on the origin.
_STEM = mirrored([(0, 0), *curve(4, 10, 4, 30, 9, 44, 20, 50)])
_OUTLINES = {
    "H": mirrored(curve(0, 48, 12, 30, 49, 8, 49, -20, 49, -52, 8, -56, 0, -26)),
    "S": mirrored(curve(0, -50, 10, -32, 46, -14, 46, 11, 46, 38, 10, 40, 0, 14)),
    "D": mirrored(curve(0, -52, 12, -32, 26, -14, 42, 0, 26, 14, 12, 32, 0, 52)),
}
_TWO_COLOURS = {"S": INK, "H": RED, "D": RED, "C": INK}
_FOUR_COLOURS = _TWO_COLOURS | {"D": BLUE, "C": GREEN}


def colour_of(suit: str, four_colours: bool) -> Colour:
    return (_FOUR_COLOURS if four_colours else _TWO_COLOURS)[suit]


def draw_suit(pen: Pen, suit: str, x: float, y: float, size: float, colour: Colour) -> None:
    pen = pen.at(x, y, size / 100)
    if suit in "SC":
        pen.shape(_STEM, colour)
    if suit == "C":
        # Small leaves, well apart, so that it never blurs into a spade.
        for leaf_x, leaf_y in ((0, -28), (-29, 12), (29, 12)):
            pen.dot(leaf_x, leaf_y, 22, colour)
        pen.shape(mirrored([(5, -12), (5, 0), (14, 5), (14, 16)]), colour)
    else:
        pen.shape(_OUTLINES[suit], colour)
