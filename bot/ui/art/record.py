"""A player's record on their felt: their name, some figures, their profit and their medals."""

from collections.abc import Callable, Sequence

from bot.ui.art.canvas import HEIGHT, WIDTH
from bot.ui.art.chart import plot
from bot.ui.art.felt import PRINT, rail
from bot.ui.art.labels import star_corners
from bot.ui.art.palette import BRONZE, FELT_DARK, GOLD, NIGHT, PAPER, on_felt
from bot.ui.art.pen import Pen

MEDALS = 3
_SIDE = 36


def record(
    name: str,
    figures: Sequence[tuple[str, str]],
    curve: Sequence[tuple[int, int]],
    label: Callable[[int], str],
    medals: Sequence[str],
    felt: str,
) -> bytes:
    """Draw it as a PNG. ``figures`` are labels and their values."""
    pen, room = Pen.on(on_felt(FELT_DARK, felt), WIDTH, HEIGHT), WIDTH - 2 * _SIDE
    if name:
        pen.write(name, WIDTH / 2, 58, 54, GOLD, room=room)
    column = room / len(figures)
    for place, (words, value) in enumerate(figures):
        x = _SIDE + column * (place + 0.5)
        pen.write(value, x, 128, 50, PAPER, room=column - 20)
        pen.write(words.upper(), x, 172, 24, PRINT, room=column - 20)
    plot(pen, curve, label, 220, 430 if medals else 500, felt)
    column = room / MEDALS
    for place, words in enumerate(medals):
        medal = pen.at(WIDTH / 2 + column * (place - (len(medals) - 1) / 2), 492)
        left = 8 - column / 2
        medal.panel((left, -30, -left, 30), 30, NIGHT)
        medal.dot(left + 30, 0, 25, BRONZE)
        medal.dot(left + 30, 0, 21, GOLD)
        medal.at(left + 30, 1).shape(star_corners(17), NIGHT)
        medal.write(words, 24, 0, 30, GOLD, room=column - 92)
    rail(pen)
    return pen.png()
