"""The dealer's reveal: a GIF that turns the hole card, draws the rest, and plays once."""

from collections.abc import Iterator, Sequence

from PIL import GifImagePlugin, Image

from bot.ui.art.arrange import HandPlace, Rect
from bot.ui.art.canvas import Canvas
from bot.ui.art.cards import shadow
from bot.ui.art.palette import palette
from bot.ui.art.scene import HandScene, Scene
from bot.ui.art.table import draw_dealer, without_dealer

_FACE_DOWN_MS, _TURNING_MS, _LAST_MS = 450, 50, 600
_DRAW_MS, _ALL_DRAWS_MS = 550, 1_200  # a long hand is drawn faster
_TURNING = (0.66, 0.25)  # of the card's width, as it turns away and, backwards, as it comes round
_END = b";"

_Box = tuple[int, int, int, int]


def durations(cards: int) -> list[int]:
    """Each frame's milliseconds, for a dealer who ends with this many cards."""
    draws = cards - 2
    draw = min(_DRAW_MS, _ALL_DRAWS_MS // max(1, draws) // 10 * 10)
    return [_FACE_DOWN_MS, *[_TURNING_MS] * 2 * len(_TURNING), *[draw] * draws, _LAST_MS]


def render_reveal(scene: Scene, hands: Sequence[HandScene]) -> bytes:
    """``scene`` has the hole card down, and ``hands`` are the dealer's as each card shows."""
    bare, places = without_dealer(scene)
    steps = []
    for hand in (scene.dealer, HandScene(hands[0].cards), *hands):  # no label turns with the card
        canvas = Canvas(bare.rows)
        steps.append((draw_dealer(canvas, hand, places, scene.four_colours), canvas))
    first, box = steps[0][1].image(), _around(steps[0][0])
    down, up, *drawn = (canvas.image().crop(box) for _, canvas in steps)
    turning = _turning(bare.image().crop(box), down, up, steps[0][0], box)
    times = durations(len(hands[-1].cards))
    first.putpalette(palette(scene.felt))
    # Pillow's own saving compares whole frames, which takes several times as long.
    parts = [*GifImagePlugin.getheader(first, info={"duration": times[0]})[0]]
    parts.append(_encoded(first, (0, 0), times[0]))
    for frame, time in zip([*turning, *drawn], times[1:], strict=True):
        parts.append(_encoded(frame, box[:2], time))
    return b"".join([*parts, _END])


def _encoded(frame: Image.Image, corner: tuple[int, int], milliseconds: int) -> bytes:
    chunks = GifImagePlugin.getdata(frame, corner, duration=milliseconds)
    whole = b"".join(chunks)
    chunks.clear()  # Pillow's list is in a reference cycle, which can last for minutes
    return whole


def _around(place: HandPlace) -> _Box:
    """All of the picture that the dealer's hand can cover."""
    pad = shadow(place.card_width)
    return place.tag.x - pad, place.cards[0].y - pad, place.tag.right + pad, place.tag.bottom


def _turning(
    felt: Image.Image, down: Image.Image, up: Image.Image, place: HandPlace, box: _Box
) -> Iterator[Image.Image]:
    card, pad = place.cards[1], shadow(place.card_width)
    spot = Rect(card.x - pad - box[0], 0, card.width + 2 * pad, card.height + 2 * pad)
    corners = (spot.x, spot.y, spot.right, spot.bottom)
    for side, shares in ((down, _TURNING), (up, _TURNING[::-1])):
        for share in shares:
            frame, width = down.copy(), round(spot.width * share)
            frame.paste(felt.crop(corners), corners)
            narrow = side.crop(corners).resize((width, spot.height), Image.Resampling.NEAREST)
            frame.paste(narrow, (spot.middle - width // 2, spot.y))
            yield frame
