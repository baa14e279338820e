"""Where everything goes: the largest cards at which the whole table fits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, pairwise
from math import ceil
from typing import NamedTuple

from bot.ui.art.canvas import HEIGHT, WIDTH
from bot.ui.art.cards import INDEX_WIDTH, card_size, shadow

MARGIN = 24
ARC_HEIGHT = 62  # the lettering between the dealer and a single row of seats
_ROOM = WIDTH - 2 * MARGIN
_CARD_WIDTHS = (128, 112, 98, 86, 76, 66, 58, 50, 44, 38, 32, 26, 18)
_LARGEST_DEALER = 108
_LOOSEST_FAN = 0.62
_DEALERS_ROOM = 390  # between the corners' small print
_GAP = 10


class Shape(NamedTuple):
    """All that a hand's place depends on."""

    cards: int
    crosswise: bool = False


class Rect(NamedTuple):
    """A rectangle in the picture, in pixels."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def middle(self) -> int:
        return self.x + self.width // 2


@dataclass(frozen=True, slots=True)
class HandPlace:
    """Where one hand's cards and label go."""

    card_width: int
    cards: tuple[Rect, ...]
    tag: Rect  # the room for its total and its badge


@dataclass(frozen=True, slots=True)
class SeatPlace:
    """Where one seat's hands and name go."""

    hands: tuple[HandPlace, ...]
    plate: Rect
    insurance: Rect | None  # under the plate


@dataclass(frozen=True, slots=True)
class Arrangement:
    """Where everything in one picture goes."""

    dealer: int  # the width of the dealer's cards
    seats: tuple[SeatPlace, ...]
    roomy: bool  # there is space for the lettering across the middle


@dataclass(frozen=True, slots=True)
class _Scale:
    card: int
    insured: bool = False  # each seat has a line for insurance

    @property
    def tag(self) -> int:
        return min(40, max(16 if self.card < 32 else 24, round(self.card * 0.34)))

    @property
    def plate(self) -> int:
        return min(44, max(18 if self.card < 32 else 28, round(self.card * 0.37)))

    @property
    def hand(self) -> int:
        """The height of the cards and the tag, which lies over their lower edge."""
        return card_size(self.card)[1] + self.tag - min(self.tag // 2, self.card // 4)

    @property
    def row(self) -> int:
        return self.hand + 4 + self.plate + (2 + self.tag if self.insured else 0)

    @property
    def step(self) -> int:
        return ceil(self.card * INDEX_WIDTH) + shadow(self.card)

    def hand_width(self, shape: Shape) -> int:
        fan = (shape.cards - 1) * self.step + card_size(self.card, shape.crosswise)[0]
        return max(fan, 3 * self.tag) + _GAP

    def seat_width(self, hands: Sequence[Shape]) -> int:
        # Room for a third card from the start, so that a hit seldom moves the seats.
        if len(hands) == 1:
            return max(self.hand_width(hands[0]), self.hand_width(Shape(3)), 6 * self.plate)
        return sum(map(self.hand_width, hands)) + _GAP


@lru_cache(maxsize=256)
def arrange(seats: tuple[tuple[Shape, ...], ...], insured: bool = False) -> Arrangement:
    """The dealer's cards have no say in it, so a reveal's first frame gives none of them away."""
    for card in _CARD_WIDTHS:
        scale = _Scale(card, insured)
        # The dealer gives up a size before the players do.
        smaller = [width for width in _CARD_WIDTHS if width <= min(card, _LARGEST_DEALER)][:2]
        for top in map(_Scale, dict.fromkeys([min(card, _LARGEST_DEALER), *smaller])):
            free = HEIGHT - 2 * MARGIN - top.hand
            widths = [scale.seat_width(hands) for hands in seats]
            if rows := next(_rows(widths, free // (scale.row + 4)), None):
                return _place(seats, top, scale, rows, free)
    if insured:
        return arrange(seats)  # the cards come first, and the text has the insurance
    raise ValueError("no round has this many cards")


def _rows(widths: Sequence[int], most: int) -> Iterator[list[range]]:
    """The ways to break the seats into rows that fit: fewest rows first, then the most even."""
    for count in range(1, min(most, len(widths)) + 1):
        ways = [
            [range(start, end) for start, end in pairwise((0, *cuts, len(widths)))]
            for cuts in combinations(range(1, len(widths)), count - 1)
        ]
        ways.sort(key=lambda rows: (max(map(len, rows)), [-len(row) for row in rows]))
        yield from (w for w in ways if all(sum(widths[n] for n in row) <= _ROOM for row in w))


def _place(
    seats: Sequence[Sequence[Shape]],
    top: _Scale,
    scale: _Scale,
    rows: Sequence[range],
    free: int,
) -> Arrangement:
    spare = free - len(rows) * scale.row
    roomy = len(rows) == 1 and spare >= ARC_HEIGHT
    places = []
    for number, row in enumerate(rows):
        y = MARGIN + top.hand + number * scale.row + spare * (number + 1) // len(rows)
        if roomy:
            y -= max(0, spare - ARC_HEIGHT - 30) // 2
        needs = [scale.seat_width(seats[seat]) for seat in row]
        for seat, (x, width) in zip(row, _share(needs, MARGIN, _ROOM, _ROOM), strict=True):
            hands = [scale.hand_width(hand) for hand in seats[seat]]
            inset = _GAP // 2 if len(hands) > 1 else 0
            cells = _share(
                hands, x + inset, width - 2 * inset, (5 if inset else 9) * scale.card // 2
            )
            placed = tuple(
                _fan(hand, scale, left, y, room)
                for hand, (left, room) in zip(seats[seat], cells, strict=True)
            )
            plate = Rect(x + _GAP // 2, y + scale.hand + 4, width - _GAP, scale.plate)
            under = plate._replace(y=plate.bottom + 2, height=scale.tag)
            places.append(SeatPlace(placed, plate, under if scale.insured else None))
    return Arrangement(top.card, tuple(places), roomy)


@lru_cache(maxsize=128)
def dealers_place(card_width: int, cards: int) -> HandPlace:
    """A long hand has smaller cards, to stay between the corners' print. Its label stays put."""
    shape, top, x = Shape(max(1, cards)), _Scale(card_width), (WIDTH - _DEALERS_ROOM) // 2
    scales = (top, *(_Scale(width) for width in _CARD_WIDTHS if width < card_width))
    scale = next(each for each in scales if each.hand_width(shape) <= _DEALERS_ROOM)
    lowered = MARGIN + card_size(card_width)[1] - card_size(scale.card)[1]
    fan = _fan(shape, scale, x, lowered, _DEALERS_ROOM)
    return replace(fan, tag=fan.tag._replace(y=MARGIN + top.hand - top.tag, height=top.tag))


def _share(needs: Sequence[int], x: int, room: int, enough: int) -> list[tuple[int, int]]:
    """Centred cells, each its left and its width, as nearly equal as their needs allow."""
    widths, left_over = list(needs), room
    for done, cell in enumerate(sorted(range(len(needs)), key=lambda n: -needs[n])):
        widths[cell] = max(needs[cell], min(enough, left_over // (len(needs) - done)))
        left_over -= widths[cell]
    x += left_over // 2
    return [(x + sum(widths[:n]), width) for n, width in enumerate(widths)]


def _fan(shape: Shape, scale: _Scale, x: int, y: int, room: int) -> HandPlace:
    x, room = x + _GAP // 2, room - _GAP
    upright, last = card_size(scale.card), card_size(scale.card, shape.crosswise)
    gaps = shape.cards - 1
    loose = min(round(scale.card * _LOOSEST_FAN), (room - _GAP - last[0]) // max(1, gaps))
    apart = scale.card + 2 * shadow(scale.card)
    step = apart if gaps * apart + last[0] <= room - scale.card // 4 else max(scale.step, loose)
    left = x + (room - gaps * step - last[0]) // 2
    cards = [Rect(left + n * step, y, *upright) for n in range(gaps)]
    cards.append(Rect(left + gaps * step, y + (upright[1] - last[1]) // 2, *last))
    return HandPlace(scale.card, tuple(cards), Rect(x, y + scale.hand - scale.tag, room, scale.tag))
