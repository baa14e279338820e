"""Draws smooth shapes in any units, by drawing them large and shrinking the result."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.ui.art import lettering
from bot.ui.art.palette import Colour

Point = tuple[float, float]
Box = tuple[float, float, float, float]
Paint = Colour | tuple[int, int, int, int]

_OVERSAMPLE = 4
_CURVE_STEPS = 12
_NARROWEST = 0.8  # of their natural width. Words that need more squeezing are set smaller


def curve(*numbers: float) -> list[Point]:
    """A chain of cubic Béziers: a start, then two controls and an end for each."""
    given = list(zip(numbers[::2], numbers[1::2], strict=True))
    points = given[:1]
    for start in range(0, len(given) - 1, 3):
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = given[start : start + 4]
        for step in range(1, _CURVE_STEPS + 1):
            t = step / _CURVE_STEPS
            a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
            points.append((a * ax + b * bx + c * cx + d * dx, a * ay + b * by + c * cy + d * dy))
    return points


def mirrored(half: Sequence[Point]) -> list[Point]:
    """A whole outline from the half of it on one side of x = 0."""
    return [*half, *((-x, y) for x, y in reversed(half))]


class Pen:
    """Draws on one sheet, from an origin and at a scale."""

    def __init__(self, image: Image.Image, scale: float, origin: Point = (0, 0)) -> None:
        self.image = image
        self._draw = ImageDraw.Draw(image)
        self._scale = scale
        self._origin = origin

    @staticmethod
    def blank(width: int, height: int) -> "Pen":
        """A clear sheet, in pixels."""
        return Pen(Image.new("RGBA", (width * _OVERSAMPLE, height * _OVERSAMPLE)), _OVERSAMPLE)

    @staticmethod
    def on(ground: Colour, width: int, height: int) -> "Pen":
        """An opaque sheet, in pixels."""
        size = (width * _OVERSAMPLE, height * _OVERSAMPLE)
        return Pen(Image.new("RGB", size, ground), _OVERSAMPLE)

    def finish(self) -> Image.Image:
        return self.image.reduce(_OVERSAMPLE)

    def png(self, colours: int = 128) -> bytes:
        """The finished sheet as a file, with this many colours at most."""
        file = io.BytesIO()
        self.finish().convert("RGB").quantize(colours, dither=Image.Dither.NONE).save(file, "PNG")
        return file.getvalue()

    def at(self, x: float, y: float, scale: float = 1) -> "Pen":
        """A pen on the same sheet, with its origin here and its units scaled."""
        return Pen(self.image, self._scale * scale, self._place((x, y)))

    def shape(self, points: Sequence[Point], fill: Paint) -> None:
        self._draw.polygon([self._place(point) for point in points], fill)

    def line(self, points: Sequence[Point], fill: Paint, width: float) -> None:
        placed = [self._place(point) for point in points]
        self._draw.line(placed, fill, self._thickness(width), joint="curve")

    def oval(self, x: float, y: float, rx: float, ry: float, fill: Paint) -> None:
        self._draw.ellipse(self._box((x - rx, y - ry, x + rx, y + ry)), fill)

    def dot(self, x: float, y: float, radius: float, fill: Paint) -> None:
        self.oval(x, y, radius, radius, fill)

    def arc(self, box: Box, start: float, end: float, fill: Paint, width: float) -> None:
        self._draw.arc(self._box(box), start, end, fill, self._thickness(width))

    def panel(self, box: Box, radius: float, fill: Paint) -> None:
        self._draw.rounded_rectangle(self._box(box), radius * self._scale, fill)

    def frame(self, box: Box, radius: float, fill: Paint, width: float) -> None:
        thickness = self._thickness(width)
        self._draw.rounded_rectangle(self._box(box), radius * self._scale, None, fill, thickness)

    def write(
        self,
        words: str,
        x: float,
        y: float,
        size: float,
        fill: Paint,
        *,
        room: float | None = None,
        angle: float = 0,
    ) -> None:
        """Write words centred on a point, squeezed to fit the room, and turned anticlockwise."""
        pixels = round(size * self._scale)
        if room is not None:
            natural = lettering.font(pixels).getlength(words)
            pixels = min(pixels, round(pixels * room * self._scale / max(1, natural * _NARROWEST)))
        ink = lettering.coverage.__wrapped__(words, pixels, round(pixels * 1.4))
        if room is not None and ink.width > room * self._scale:
            ink = ink.resize((round(room * self._scale), ink.height))
        if angle:
            ink = ink.rotate(angle, Image.Resampling.BILINEAR, expand=True)
        left, top = self._place((x, y))
        self.image.paste(fill, (round(left - ink.width / 2), round(top - ink.height / 2)), ink)

    def _place(self, point: Point) -> Point:
        return self._origin[0] + point[0] * self._scale, self._origin[1] + point[1] * self._scale

    def _box(self, box: Box) -> tuple[int, int, int, int]:
        (left, top), (right, bottom) = self._place(box[:2]), self._place(box[2:])
        left, top = round(left), round(top)
        return left, top, max(left, round(right) - 1), max(top, round(bottom) - 1)

    def _thickness(self, width: float) -> int:
        return max(1, round(width * self._scale))
