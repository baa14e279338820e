"""The pictures in languages whose words are longer than English's."""

import io
from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageDraw

from blackjack.hands import Outcome
from bot.ui import language
from bot.ui.art import lettering
from bot.ui.art.arrange import Shape, arrange
from bot.ui.art.felt import felt
from bot.ui.art.grid import grid
from bot.ui.art.podium import Step, podium
from bot.ui.table import picture
from tests.support.bare_table import BareTable
from tests.support.pictures import draw
from tests.ui.wordy import fullest_tables, wordy

LONG = {
    "WIN": "ВЫИГРЫШ",
    "PUSH": "UNENTSCHIEDEN",
    "READY": "ГОТОВ ПОЛУЧИТЬ КАРТЫ ПРЯМО СЕЙЧАС",
    "INSURED": "ПОДСТРАХОВКА ПРОТИВ БЛЭКДЖЕКА",
    "PLACE YOUR BETS": "ДЕЛАЙТЕ ВАШИ СТАВКИ",
    "BLACKJACK PAYS {won} TO {staked}": "BLACKJACK ZAHLT {won} ZU {staked}",
    "Dealer stands on all 17s": "Der Dealer bleibt bei jeder 17 stehen",
    "{number}M": "{number} Mio.",
}


def changed_outside(one, other, boxes, by=0):
    """The bounds of what differs between two pictures, leaving out these boxes."""
    difference = ImageChops.difference(one, other).point(lambda step: step > by)
    assert difference.getbbox()
    for left, top, right, bottom in boxes:
        ImageDraw.Draw(difference).rectangle((left, top, right - 1, bottom - 1), 0)
    return difference.getbbox()


def test_the_font_has_every_letter_and_mark():
    letters = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяáàâãäçéèêëíîïñóôõöœúùûüÿß"
    missing = lettering.coverage("\U0010fffd", 40, 60).tobytes()
    for char in letters + letters.upper() + "¿¡«»\u2019№±\u2212…":
        ink = lettering.coverage(char, 40, 60)
        assert ink.getbbox(), char
        assert ink.tobytes() != missing, char
    for space in "\u202f\u00a0":
        assert lettering.coverage(space, 40, 60).getbbox() is None
        assert lettering.width(space, 40) > 0


def test_short_amounts_are_written_the_readers_way():
    with language.speaking(wordy("de", LONG)):
        assert [picture.short_net(c) for c in (150_000_000, 123_450)] == ["+1,5 Mio.", "+1.234,5"]


def test_labels_stay_in_their_places_on_seven_split_seats(rig):
    with language.speaking(wordy("de", LONG)):
        tables = list(fullest_tables(rig, card="8", name="Дмитрий"))
        scenes = [picture.scene(table, {}, False) for table in (*tables[5::6], tables[-1])]
    pushed = [
        replace(
            seat,
            hands=tuple(
                replace(h, outcome=Outcome.PUSH, verdict=LONG["PUSH"], net="") for h in seat.hands
            ),
        )
        for seat in scenes[-1].seats
    ]
    for scene in (*scenes, replace(scenes[-1], seats=tuple(pushed))):
        shapes = tuple(
            tuple(Shape(len(hand.cards)) for hand in seat.hands) or (Shape(1),)
            for seat in scene.seats
        )
        insured = any(seat.insurance for seat in scene.seats)
        places = arrange(shapes, insured).seats
        rooms = [hand.tag for place in places for hand in place.hands]
        rooms += [place.insurance for place in places if place.insurance]
        bare = tuple(
            replace(
                seat,
                note="",
                insurance=("I",) if seat.insurance else (),
                hands=tuple(replace(hand, totals=(), outcome=None) for hand in seat.hands),
            )
            for seat in scene.seats
        )
        labelled, blank = draw(scene), draw(replace(scene, seats=bare))
        boxes = [(room.x, room.y, room.right, room.bottom) for room in rooms]
        assert changed_outside(labelled, blank, boxes) is None
    assert all(labelled.crop(box) != blank.crop(box) for box in boxes[:28])  # each push is told


@pytest.mark.parametrize("times", [1, 3])
def test_the_felts_words_keep_clear_of_the_rail_and_the_dealer(times):
    with language.speaking(wordy("de", LONG)):
        scene = picture.scene(BareTable().view(), {}, False)
    printed = felt(scene.headline * times, scene.small_print, 200, scene.invitation * times)
    boxes = [(24, 24, 245, 90), (635, 24, 856, 90), (215, 90, 665, 165), (50, 165, 830, 262)]
    assert changed_outside(printed, felt("I", (), 200, "I"), boxes) is None


def test_the_strategy_chart_and_the_podium_hold_long_words():
    def chart(words):
        sections = ((words, (("8", (f"H{words[:4]}",) * 10),)),)
        return grid(words * 3, tuple("23456789TA"), sections)

    def winners(words):
        return podium(words * 3, [Step(1, words, words, words)])

    for drawn, boxes in (
        (chart, [(12, 10, 640, 54), (14, 60, 118, 90), (118, 90, 638, 120)]),
        (winners, [(138, 30, 742, 100), (318, 160, 562, 510)]),
    ):
        long, short = (
            Image.open(io.BytesIO(drawn(words))).convert("L")
            for words in ("ЖЁСТКИЕ КОМБИНАЦИИ", "I")
        )
        # Each has its own palette, so all its shades move a little.
        assert changed_outside(long, short, boxes, by=48) is None
