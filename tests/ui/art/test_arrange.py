from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from blackjack.cards import DECK
from bot.ui.art.arrange import Rect, Shape, arrange, dealers_place
from bot.ui.art.canvas import HEIGHT, WIDTH
from bot.ui.art.cards import INDEX_HEIGHT, INDEX_WIDTH, card_piece, shadow
from bot.ui.art.palette import INK, RED, index


def overlap(a, b):
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


def grown(rect, by):
    return Rect(rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by)


def check(dealer, seats, insured=False):
    placed = arrange(seats, insured)
    top = dealers_place(placed.dealer, dealer.cards)
    assert all(245 <= card.x < card.right <= 635 for card in top.cards)  # the corners' print
    hands = [top, *(hand for seat in placed.seats for hand in seat.hands)]
    assert [len(hand.cards) for hand in hands] == [
        dealer.cards,
        *(h.cards for s in seats for h in s),
    ]
    labels = [hand.tag for hand in hands] + [seat.plate for seat in placed.seats]
    labels += [seat.insurance for seat in placed.seats if seat.insurance]
    cards = [(hand, card) for hand in hands for card in hand.cards]
    for rect in labels + [card for _, card in cards]:
        assert 0 <= rect.x < rect.right <= WIDTH
        assert 0 <= rect.y < rect.bottom <= HEIGHT
    assert not any(overlap(a, b) for a, b in combinations(labels, 2))
    for number, (hand, card) in enumerate(cards):
        width = hand.card_width
        corner = Rect(card.x, card.y, int(width * INDEX_WIDTH), int(width * INDEX_HEIGHT))
        later = [grown(other, shadow(its.card_width)) for its, other in cards[number + 1 :]]
        assert not any(overlap(corner, rect) for rect in later + labels)
    return placed


@pytest.mark.parametrize(("seats", "hands"), list(product(range(1, 8), range(1, 5))))
def test_no_card_leaves_the_canvas_or_hides_an_index(seats, hands):
    for shape in (Shape(1), Shape(2), Shape(3), Shape(3, crosswise=True), Shape(6), Shape(12)):
        for dealer in (2, 7, 13):
            check(Shape(dealer), ((shape,) * hands,) * seats)


shapes = st.builds(Shape, st.integers(1, 5) | st.integers(1, 21)) | st.just(Shape(3, True))
tables = st.lists(st.lists(shapes, min_size=1, max_size=4).map(tuple), min_size=1, max_size=7)


@given(st.integers(2, 17), tables, st.booleans())
def test_nor_at_an_uneven_table(dealer, seats, insured):
    check(Shape(dealer), tuple(seats), insured)


@pytest.mark.parametrize(("seats", "hands"), list(product(range(1, 8), range(1, 5))))
def test_insurance_has_a_line_of_its_own(seats, hands):
    placed = check(Shape(5), ((Shape(5),) * hands,) * seats, insured=True)
    assert all(seat.insurance for seat in placed.seats)


def test_where_insurance_would_leave_no_room_for_the_cards_it_gives_way():
    placed = check(Shape(13), ((Shape(20),) * 4,) * 7, insured=True)
    assert not any(seat.insurance for seat in placed.seats)


@pytest.mark.parametrize(
    ("seats", "narrowest"),
    [
        (((Shape(2),),), 128),
        (((Shape(12),),), 112),
        (((Shape(3),),) * 7, 76),
        (((Shape(12),), *((Shape(3),),) * 6), 66),
        (((Shape(3),) * 4,) * 7, 44),
    ],
)
def test_cards_are_as_big_as_the_table_allows(seats, narrowest):
    assert check(Shape(3), seats).seats[0].hands[0].card_width >= narrowest


@pytest.mark.parametrize("card", [card for card in DECK if card.rank in "T28"], ids=str)
def test_the_index_is_inside_the_corner_that_is_kept_clear(card):
    face, pad = card_piece(card, 100, False, False, False), shadow(100)
    pixels = Image.frombytes("L", (face.width, face.height), face.entries)
    ink = index(RED if card.suit in "HD" else INK)
    top = pixels.crop((pad, pad, pad + 100, pad + 72))  # above the large suit
    _, _, right, _ = top.point(lambda entry: 255 if entry == ink else 0).getbbox()
    assert 30 < right <= 100 * INDEX_WIDTH
