"""Puts a scene on the felt, and encodes it."""

from functools import lru_cache

from blackjack.hands import Outcome
from bot.ui.art import lettering, png
from bot.ui.art.arrange import (
    ARC_HEIGHT,
    Arrangement,
    HandPlace,
    Rect,
    SeatPlace,
    Shape,
    arrange,
    dealers_place,
)
from bot.ui.art.canvas import WIDTH, Canvas, Piece, piece_of
from bot.ui.art.cards import card_piece, shadow
from bot.ui.art.chips import stack_of, stack_piece
from bot.ui.art.felt import PRINT, felt
from bot.ui.art.labels import pill, pill_width, spotlight, star, type_size
from bot.ui.art.palette import (
    GOLD,
    INK,
    MINT,
    NIGHT,
    PAPER,
    PLUM,
    RED,
    SILVER,
    SLATE,
    sprite,
)
from bot.ui.art.pen import Pen
from bot.ui.art.scene import HandScene, Scene, SeatScene

MOST_BYTES = 60 * 1024
_BANNER = 440  # wide enough to cover the felt's headline
_DECIDING = "»"  # before the name, so that the plate's colour is not the only sign
_NO_CHANGE = "±0"  # for a push whose word is too long
_BADGES = {  # the ground and the ink
    Outcome.BLACKJACK: (GOLD, NIGHT),
    Outcome.WIN: (MINT, NIGHT),
    Outcome.PUSH: (SILVER, INK),
    Outcome.LOSE: (RED, PAPER),
    Outcome.BUST: (RED, PAPER),
    Outcome.SURRENDER: (SLATE, PAPER),
}


def render(scene: Scene) -> bytes:
    """Draw a scene as a PNG. It changes no cached image, so any thread may call it."""
    canvas, places = without_dealer(scene)
    if scene.dealer.cards:
        draw_dealer(canvas, scene.dealer, places, scene.four_colours)
    if scene.moment and not places.roomy:
        _ribbon(canvas, scene.moment, _above(dealers_place(places.dealer, 1).tag))
    return png.encode(canvas.rows, WIDTH, MOST_BYTES, scene.felt)


def without_dealer(scene: Scene) -> tuple[Canvas, Arrangement]:
    shapes = tuple(tuple(map(_shape, seat.hands or (HandScene(),))) for seat in scene.seats)
    places = arrange(shapes or ((Shape(1),),), any(seat.insurance for seat in scene.seats))
    arc_top = _arc_top(places) if places.roomy else None
    canvas = Canvas(_felt_rows(scene.headline, scene.small_print, arc_top, scene.invitation))
    banner_is_theirs = places.roomy and len(scene.seats) == 1
    for seat, place in zip(scene.seats, places.seats, strict=False):
        for hand, spot in zip(seat.hands, place.hands, strict=False):
            _hand(canvas, hand, spot, scene.four_colours)
        if not seat.hands:
            _betting_circle(canvas, seat, place.hands[0])
        _plate(canvas, seat, place)
        if seat.insurance and place.insurance:
            _insurance(canvas, seat, place, place.insurance)
        if seat.moment and not banner_is_theirs:
            said = seat.moment == seat.hands[0].verdict  # so the star is enough
            room = _above(place.hands[0].tag)._replace(x=place.plate.x, width=place.plate.width)
            _ribbon(canvas, "" if said else seat.moment, room)
    if places.roomy and (banner := scene.seats[0].moment if banner_is_theirs else scene.moment):
        _ribbon(canvas, banner, Rect(0, _arc_top(places), WIDTH, ARC_HEIGHT), _BANNER)
    return canvas, places


def draw_dealer(
    canvas: Canvas, hand: HandScene, places: Arrangement, four_colours: bool
) -> HandPlace:
    place = dealers_place(places.dealer, len(hand.cards))
    _hand(canvas, hand, place, four_colours)
    return place


@lru_cache(maxsize=32)
def _felt_rows(
    headline: str, small_print: tuple[str, ...], arc_top: int | None, invitation: str
) -> bytes:
    return png.rows_of(felt(headline, small_print, arc_top, invitation))


def _shape(hand: HandScene) -> Shape:
    return Shape(max(1, len(hand.cards)), hand.crosswise)


def _hand(canvas: Canvas, hand: HandScene, place: HandPlace, four_colours: bool) -> None:
    first, last, pad = place.cards[0], place.cards[-1], shadow(place.card_width)
    if hand.active:
        reach = 4 + pad
        size = (last.right - first.x + 2 * reach, first.height + 2 * reach)
        canvas.lay(spotlight(*size), first.x - reach, first.y - reach)
    for number, (card, spot) in enumerate(zip(hand.cards, place.cards, strict=True)):
        covering = number > 0 and spot.x < place.cards[number - 1].right
        face = card_piece(card, place.card_width, four_colours, spot.width > spot.height, covering)
        canvas.lay(face, spot.x - pad, spot.y - pad)
    _tag(canvas, hand, place.tag)


def _tag(canvas: Canvas, hand: HandScene, room: Rect) -> None:
    full = f"{hand.verdict} {hand.net}".strip()
    badges = (full, hand.verdict) if hand.outcome else ("",)
    options = [(total, badge) for badge in badges for total in hand.totals or ("",)]
    if hand.outcome:
        net = hand.net or _NO_CHANGE
        options.append(("", hand.verdict))
        for figure in (net, net[0]):  # at the last its sign alone, and the text has the rest
            options += [(total, figure) for total in (*hand.totals, "")]

    def width(option: tuple[str, str]) -> int:
        return sum(pill_width(room.height, words) + 2 for words in option if words) - 2

    total, badge = next((o for o in options if width(o) <= room.width), options[-1])
    x = room.middle - width((total, badge)) // 2
    if total:
        ground, ink = (GOLD, NIGHT) if hand.active else (NIGHT, PAPER)
        label = pill(((total, ink),), room.height, ground)
        canvas.lay(label, x, room.y)
        x += label.width + 2
    if badge and hand.outcome:
        ground, ink = _BADGES[hand.outcome]
        canvas.lay(pill(((badge, ink),), room.height, ground), x, room.y)


def _plate(canvas: Canvas, seat: SeatScene, place: SeatPlace) -> None:
    room = place.plate
    ground, ink, accent = (GOLD, NIGHT, NIGHT) if seat.active else (NIGHT, PAPER, GOLD)
    chips = stack_piece(stack_of(seat.bet_cents)[:3], room.height) if seat.hands else None
    beside = chips.width + 3 if chips else 0
    figures = [(seat.amount, accent)] if seat.amount else []
    left = room.width - beside - pill_width(room.height, "", *(words for words, _ in figures))
    name = f"{_DECIDING} {seat.name}" if seat.active else seat.name
    name = lettering.shortened(name, type_size(room.height), left)
    # A split seat's plate runs under all its hands, to show whose they are.
    span = place.hands[-1].cards[-1].right - place.hands[0].cards[0].x - beside
    label = pill(((name, ink), *figures), room.height, ground, span if len(seat.hands) > 1 else 0)
    x = _under_the_cards(place, beside + label.width)
    if chips:
        canvas.lay(chips, x, room.bottom - chips.height)
    canvas.lay(label, x + beside, room.y)


def _insurance(canvas: Canvas, seat: SeatScene, place: SeatPlace, room: Rect) -> None:
    fitting = (words for words in seat.insurance if pill_width(room.height, words) <= room.width)
    ground, ink = _BADGES[seat.insurance_outcome] if seat.insurance_outcome else (NIGHT, PAPER)
    words = next(fitting, None) or _cut(seat.insurance[-1], room)
    label = pill(((words, ink),), room.height, ground)
    canvas.lay(label, _under_the_cards(place, label.width), room.y)


def _ribbon(canvas: Canvas, words: str, room: Rect, at_least: int = 0) -> None:
    """Words between two stars, or as much of that as there is room for."""
    mark = star(room.height + 8)
    ribbon = [pill(((words, PAPER),), room.height, PLUM, at_least)] if words else []
    options = ([mark, *ribbon, mark], [mark, *ribbon]) if words else ()
    parts = next((o for o in options if sum(part.width for part in o) <= room.width), [mark])
    x = room.middle - sum(part.width for part in parts) // 2
    for part in parts:
        canvas.lay(part, x, room.y + (room.height - part.height) // 2)
        x += part.width


def _above(tag: Rect) -> Rect:
    return tag._replace(y=tag.y - tag.height - 2)


def _arc_top(places: Arrangement) -> int:
    """Midway between the dealer and a single row of seats."""
    below_dealer = dealers_place(places.dealer, 1).tag.bottom
    return (below_dealer + places.seats[0].hands[0].cards[0].y - ARC_HEIGHT) // 2


def _cut(words: str, room: Rect) -> str:
    """As much of the words as a pill can hold there."""
    left = room.width - pill_width(room.height, "")
    return lettering.shortened(words, type_size(room.height), left)


def _under_the_cards(place: SeatPlace, width: int) -> int:
    """The left edge of a label that is centred on a seat's cards, as far as its room allows."""
    middle = (place.hands[0].cards[0].x + place.hands[-1].cards[-1].right) // 2
    return max(place.plate.x, min(middle - width // 2, place.plate.right - width))


def _betting_circle(canvas: Canvas, seat: SeatScene, place: HandPlace) -> None:
    spot = place.cards[0]
    across = min(spot.height, place.tag.width)
    top = spot.y + (spot.height - across) // 2
    canvas.lay(_circle(across), spot.middle - across // 2, top)
    if seat.bet_cents:
        chips = stack_piece(stack_of(seat.bet_cents), across * 11 // 20)
        width, height = chips.width, chips.height
        canvas.lay(chips, spot.middle - width // 2, top + (across - height) // 2)
    if seat.note:
        label = pill(((_cut(seat.note, place.tag), NIGHT),), place.tag.height, MINT)
        canvas.lay(label, spot.middle - label.width // 2, place.tag.y)


@lru_cache(maxsize=16)
def _circle(across: int) -> Piece:
    pen = Pen.blank(across, across)
    pen.arc((0, 0, across, across), 0, 360, GOLD, 3)
    for angle in range(0, 360, 15):
        pen.arc((8, 8, across - 8, across - 8), angle, angle + 8, PRINT, 1.5)
    return piece_of(sprite(pen.finish()))
