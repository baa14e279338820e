"""A top three, on the table's felt."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.ui.art.canvas import HEIGHT, WIDTH
from bot.ui.art.felt import rail
from bot.ui.art.lettering import drawable
from bot.ui.art.palette import BRONZE, FELT_DARK, GOLD, MINT, NIGHT, PAPER, SILVER, mix
from bot.ui.art.pen import Pen
from bot.ui.art.suits import draw_suit

STEPS = 3
_STEP_WIDTH, _FLOOR = 264, HEIGHT - 40
_HEIGHTS = {1: 250, 2: 195, 3: 150}
_COLOURS = {1: GOLD, 2: SILVER, 3: mix(BRONZE, GOLD, 0.15)}
_PLACES = {1: (0,), 2: (-0.5, 0.5), 3: (0, -1, 1)}  # from the middle, by how many steps there are


class Step(NamedTuple):
    """One winner. Those who tie stand at the same height."""

    rank: int
    name: str
    stack: str
    won: str


def podium(title: str, steps: Sequence[Step]) -> bytes:
    """Draw one to three winners, best first, as a PNG."""
    pen = Pen.blank(WIDTH, HEIGHT)
    pen.panel((0, 0, WIDTH, HEIGHT), 0, FELT_DARK)
    pen.write(title, WIDTH / 2, 66, 50, GOLD, room=WIDTH - 280)
    for suit, x in zip("SHDC", (70, 116, WIDTH - 116, WIDTH - 70), strict=True):
        draw_suit(pen, suit, x, 66, 32, GOLD)
    for step, place in zip(steps, _PLACES[len(steps)], strict=True):
        _step(pen.at(WIDTH / 2 + place * (_STEP_WIDTH + 6), _FLOOR - _HEIGHTS[step.rank]), step)
    rail(pen)
    return pen.png()


def _step(pen: Pen, step: Step) -> None:
    """The pen's origin is the middle of the step's top."""
    half, height, colour = _STEP_WIDTH / 2, _HEIGHTS[step.rank], _COLOURS[step.rank]
    room = _STEP_WIDTH - 24
    pen.panel((-half, 0, half, height), 12, mix(colour, NIGHT, 0.35))
    pen.panel((-half, 0, half, height - 10), 12, colour)
    pen.write(str(step.rank), 0, (height - 50) / 2, 84, NIGHT)
    pen.write(step.stack, 0, height - 40, 36, NIGHT, room=room)
    # A name or a currency that the font lacks is left to the text under the picture.
    if name := drawable(step.name):
        pen.write(name, 0, -76 if step.won else -34, 46, PAPER, room=room)
    if won := " ".join(filter(None, map(drawable, step.won.split()))):
        pen.write(won, 0, -28, 34, MINT, room=room)
