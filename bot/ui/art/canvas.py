"""Lays finished pieces on the table's picture, a run of bytes at a time.

Pillow gives up the interpreter's lock at each paste. Beside a busy event loop, taking it back some
25 times a picture costs a twelfth of the top rate.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bot.ui.art.palette import Sprite

WIDTH, HEIGHT = 880, 560
_ROW = 1 + WIDTH  # a PNG's row starts with its filter
_SHOWN = re.compile(b"\xff+")

# Each run's place on the canvas, counted from the piece's corner, and its place in the piece.
_Runs = tuple[tuple[slice, slice], ...]


class Piece(NamedTuple):
    """A sprite that is ready for the canvas."""

    width: int
    height: int
    entries: bytes
    runs: _Runs


class Canvas:
    """One picture, held as the rows of its PNG."""

    def __init__(self, rows: bytes | bytearray) -> None:
        self.rows = bytearray(rows)

    def image(self) -> Image.Image:
        """The picture so far, as palette entries."""
        rows = Image.frombuffer("L", (_ROW, HEIGHT), self.rows, "raw", "L", 0, 1)
        return rows.crop((1, 0, _ROW, HEIGHT))

    def lay(self, piece: Piece, x: int, y: int) -> None:
        """A piece that would cross an edge is moved inside it."""
        x, y = max(0, min(x, WIDTH - piece.width)), max(0, min(y, HEIGHT - piece.height))
        from_corner, entries = memoryview(self.rows)[y * _ROW + 1 + x :], piece.entries
        for place, part in piece.runs:
            from_corner[place] = entries[part]


def piece_of(sprite: Sprite) -> Piece:
    size = sprite.pixels.size
    return Piece(*size, _bytes_of(sprite.pixels), _runs(size, _bytes_of(sprite.mask)))


def _bytes_of(image: Image.Image) -> bytes:
    """A copy, because Pillow's own is cut from a 64 KiB block, which a cache would keep in use."""
    return bytes(memoryview(image.tobytes()))


@lru_cache(maxsize=256)  # all cards of a size share an outline, and so do many labels
def _runs(size: tuple[int, int], mask: bytes) -> _Runs:
    (width, height), shown = size, Image.frombytes("1", size, mask).tobytes("raw", "L")
    runs = []
    for row in range(height):
        shift = row * (_ROW - width)
        for run in _SHOWN.finditer(shown, row * width, (row + 1) * width):
            start, end = run.span()
            runs.append((slice(start + shift, end + shift), slice(start, end)))
    return tuple(runs)
