"""A line of profit over rounds, drawn on the table's felt."""

from collections.abc import Callable, Sequence
from math import floor, log10

from blackjack.money import CHIP
from bot.ui.art import lettering
from bot.ui.art.canvas import HEIGHT, WIDTH
from bot.ui.art.felt import PRINT, rail
from bot.ui.art.palette import FELT, FELT_DARK, FELT_LIT, GOLD, PAPER, RED, mix, on_felt
from bot.ui.art.pen import Pen, Point

_TOP, _BOTTOM, _RIGHT = 104, 470, 830
_TYPE = 28


def chart(
    curve: Sequence[tuple[int, int]],
    title: str,
    ends: tuple[str, str],
    label: Callable[[int], str],
) -> bytes:
    """Draw the chart as a PNG.

    ``curve`` is pairs of a round's number and the profit after it, in cents.
    """
    pen = Pen.on(FELT_DARK, WIDTH, HEIGHT)
    left = plot(pen, curve, label, _TOP, _BOTTOM)
    pen.write(title, WIDTH / 2, 56, 38, PAPER, room=WIDTH - 100)
    for words, x, side in ((ends[0], left, 1), (ends[1], _RIGHT, -1)):
        pen.write(words, x + side * lettering.width(words, _TYPE) / 2, _BOTTOM + 40, _TYPE, PRINT)
    rail(pen)
    return pen.png()


def plot(
    pen: Pen,
    curve: Sequence[tuple[int, int]],
    label: Callable[[int], str],
    top: int,
    bottom: int,
    felt: str = "",
) -> int:
    """Draw the line and its scale between two heights, and give where the line starts."""
    ticks = _ticks(min(p for _, p in curve), max(p for _, p in curve))
    left = 52 + max(lettering.width(label(tick), _TYPE) for tick in ticks)

    def height(cents: float) -> float:
        return bottom - (cents - ticks[0]) / (ticks[-1] - ticks[0]) * (bottom - top)

    line = [(left + n / curve[-1][0] * (_RIGHT - left), height(p)) for n, p in curve]
    zero, (cloth, dark, lit) = height(0), (on_felt(c, felt) for c in (FELT, FELT_DARK, FELT_LIT))
    crossed = _with_crossings(line, zero)
    for clamp, colour in ((min, lit), (max, mix(dark, RED, 0.6))):
        pen.shape([*((x, clamp(y, zero)) for x, y in crossed), (_RIGHT, zero)], colour)
    for tick in ticks:
        colour = mix(cloth, PRINT, 0.3) if tick else PAPER
        pen.line([(left, height(tick)), (_RIGHT, height(tick))], colour, 1 if tick else 2)
        x = left - 12 - lettering.width(label(tick), _TYPE) / 2
        pen.write(label(tick), x, height(tick), _TYPE, PRINT if tick else PAPER)
    pen.line(line, GOLD, 4)
    pen.dot(*line[-1], 9, GOLD)
    return left


def _ticks(low: int, high: int) -> range:
    """Three to six round numbers that take in both, and zero."""
    span = max(high - low, 4 * CHIP)
    scale: int = 10 ** floor(log10(span / 4))
    step = next(scale * n for n in (1, 2, 5, 10) if scale * n * 4 >= span)
    first, last = low // step * step, -(-high // step) * step
    return range(first, max(last, first + 2 * step) + 1, step)


def _with_crossings(line: Sequence[Point], level: float) -> list[Point]:
    points = [line[0]]
    for x, y in line[1:]:
        last_x, last_y = points[-1]
        if (last_y - level) * (y - level) < 0:
            points.append((last_x + (x - last_x) * (level - last_y) / (y - last_y), level))
        points.append((x, y))
    return points
