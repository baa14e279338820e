"""The jack, the queen and the king: busts about 56 wide, with the origin between the eyes."""

from bot.ui.art.palette import BRONZE, GOLD, INK, NAVY, PAPER, RED, SILVER, SKIN, WOOD, Colour
from bot.ui.art.pen import Pen, curve, mirrored
from bot.ui.art.suits import draw_suit

HEM = 66  # where the robe ends


def draw_court(pen: Pen, rank: str, suit: str, colour: Colour) -> None:
    robe = NAVY if colour == INK else colour
    {"J": _jack, "Q": _queen, "K": _king}[rank](pen, robe)
    draw_suit(pen, suit, 0, 53, 17, PAPER)


def _king(pen: Pen, robe: Colour) -> None:
    _robe(pen, robe)
    pen.shape(mirrored(curve(0, 16, 14, 14, 27, 22, 29, 32, 20, 40, 8, 42, 0, 42)), GOLD)
    pen.shape(mirrored(curve(0, -16, 24, -18, 19, 4, 23, 14, 23, 22, 10, 22, 0, 20)), SILVER)
    _face(pen, SILVER)
    beard = curve(0, 11, 6, 9, 12, 9, 15, 2, 18, 20, 10, 31, 0, 38)
    pen.shape(mirrored(beard), SILVER)
    pen.oval(0, 15.5, 3.2, 1.8, RED)
    pen.shape(mirrored(curve(0, 8.5, 5, 6, 7, 12, 13, 10, 10, 17, 3, 15, 0, 12.5)), PAPER)
    crown = [(0, -42), (6.5, -27), (12, -36), (15, -26), (22, -34), (18, -12), (0, -12)]
    pen.shape(mirrored(crown), GOLD)
    for x, y in ((0, -42), (12, -36), (-12, -36), (22, -34), (-22, -34)):
        pen.dot(x, y, 2.6, robe)
    _band(pen, 18.5, -18, -11, robe)


def _queen(pen: Pen, robe: Colour) -> None:
    hair = curve(0, -21, 26, -22, 19, 4, 25, 18, 31, 34, 14, 40, 0, 34)
    pen.shape(mirrored(hair), WOOD)
    _robe(pen, robe)
    pen.shape(mirrored(curve(0, 25, 8, 25, 14, 25, 19, 28, 16, 38, 8, 42, 0, 42)), GOLD)
    pen.shape(
        mirrored([(0, 10), (5, 10), *curve(5, 22, 8, 26, 12, 26, 15, 27, 12, 35, 6, 38, 0, 38)]),
        SKIN,
    )
    _face(pen, WOOD)
    pen.shape(mirrored(curve(0, -13, 5, -6, 12, -7, 15, 3, 20, -14, 10, -21, 0, -20)), WOOD)
    pen.shape(mirrored(curve(0, 11.5, 2, 9.8, 3, 11, 5, 12, 3, 14.5, 2, 15, 0, 15)), RED)
    for side in (-1, 1):
        pen.dot(15 * side, 10, 2.3, GOLD)
    pen.dot(0, 31, 2.6, robe)
    tiara = curve(0, -38, 2, -28, 7, -23, 10, -32, 11, -24, 15, -22, 20, -28)
    pen.shape(mirrored([*tiara, (16, -15), (0, -18)]), GOLD)
    for x, y in ((0, -38), (10, -32), (-10, -32), (20, -28), (-20, -28)):
        pen.dot(x, y, 2.2, BRONZE)
    pen.oval(0, -23.5, 2.6, 3.4, robe)


def _jack(pen: Pen, robe: Colour) -> None:
    _robe(pen, robe)
    pen.shape(mirrored(curve(0, -16, 22, -18, 17, 2, 22, 12, 22, 20, 10, 18, 0, 16)), BRONZE)
    pen.shape(mirrored([(0, 14), (9, 17), (21, 27), (12, 39), (0, 29)]), GOLD)
    pen.shape(mirrored([(0, 10), (6, 10), (6, 21), (0, 29)]), SKIN)
    _face(pen, WOOD)
    pen.line(curve(-4.5, 12, -2, 14.5, 2, 14.5, 5, 11.5), RED, 1.6)
    pen.shape(curve(6, -20, 2, -36, 14, -46, 26, -46, 24, -34, 18, -24, 6, -20), GOLD)
    pen.shape(curve(-18, -11, -30, -24, -10, -34, 6, -31, 22, -29, 27, -20, 18, -11), robe)
    pen.line(curve(9, -18, 10, -28, 15, -36, 22, -42), BRONZE, 1.4)
    _band(pen, 18, -15, -9, robe)


def _robe(pen: Pen, robe: Colour) -> None:
    pen.shape(mirrored([*curve(0, 23, 22, 23, 32, 30, 32, HEM), (0, HEM)]), robe)
    for side in (-1, 1):
        pen.line([(16 * side, 36), (18 * side, HEM - 0.5)], GOLD, 2.4)
        for y in (46, 53, 60):
            pen.dot(24.5 * side, y, 1.4, GOLD)


def _face(pen: Pen, brows: Colour) -> None:
    pen.shape(mirrored(curve(0, -16, 14, -16, 15, -8, 15, 0, 15, 12, 7, 20, 0, 20)), SKIN)
    for side in (-1, 1):
        pen.oval(6.3 * side, 0, 1.8, 2.2, INK)
        pen.line([(3.2 * side, -4.8), (6.5 * side, -5.8), (10 * side, -4.4)], brows, 1.5)
    pen.line([(0.6, 1), (-1.4, 6.6), (1.2, 7)], BRONZE, 1)


def _band(pen: Pen, half: float, top: float, bottom: float, jewels: Colour) -> None:
    pen.panel((-half, top, half, bottom), 2, BRONZE)
    for x in (-11, 0, 11):
        pen.dot(x, (top + bottom) / 2, 2, jewels if x == 0 else GOLD)
