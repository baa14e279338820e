"""The strategy chart as a picture. Each cell has letters, so its colour is only a help."""

from collections.abc import Sequence
from functools import lru_cache

from bot.ui.art.palette import BLUE, FELT_DARK, GOLD, INK, MINT, PAPER, RED, SLATE
from bot.ui.art.pen import Pen

Section = tuple[str, tuple[tuple[str, tuple[str, ...]], ...]]  # a title, and each line's cells

_PAINTS = {"H": (PAPER, INK), "S": (GOLD, INK), "D": (BLUE, PAPER), "P": (MINT, INK)}
_SURRENDER = (RED, PAPER)
_LABEL, _CELL, _LINE, _MARGIN = 104, 52, 30, 14


@lru_cache(maxsize=16)
def grid(
    title: str,
    columns: Sequence[str],
    sections: tuple[Section, ...],
    shown_as: tuple[tuple[str, str], ...] = (),
) -> bytes:
    """A cell's English letters choose its colour. ``shown_as`` pairs them with the reader's."""
    written = dict(shown_as)
    width = 2 * _MARGIN + _LABEL + _CELL * len(columns)
    height = 52 + _MARGIN + sum(_LINE * (len(lines) + 1) + 8 for _, lines in sections)
    pen = Pen.blank(width, height)
    pen.panel((0, 0, width, height), 0, FELT_DARK)
    pen.write(title, width / 2, 32, 27, PAPER, room=width - 2 * _MARGIN)
    y = 60
    for heading, lines in sections:
        for number, (label, cells) in enumerate(((heading, columns), *lines)):
            middle = y + _LINE / 2
            pen.write(
                label, _MARGIN + _LABEL / 2, middle, 24, PAPER if number else GOLD, room=_LABEL - 8
            )
            for column, letters in enumerate(cells):
                x = _MARGIN + _LABEL + column * _CELL
                ground, ink = _PAINTS.get(letters[0], _SURRENDER) if number else (SLATE, PAPER)
                pen.panel((x + 1, y + 1, x + _CELL - 1, y + _LINE - 1), 5, ground)
                pen.write(
                    written.get(letters, letters), x + _CELL / 2, middle, 24, ink, room=_CELL - 6
                )
            y += _LINE
        y += 8
    return pen.png(96)
