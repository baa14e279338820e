import io
import random
from dataclasses import replace

import pytest
from PIL import Image

from blackjack import Action, Rules
from blackjack.cards import DECK
from blackjack.hands import Outcome
from bot.ui.art import lettering
from bot.ui.art.cards import card_sprite, emoji_png
from bot.ui.art.scene import HandScene, Scene, SeatScene
from bot.ui.art.table import render
from bot.ui.table import picture
from tests.support.bare_table import BareTable


def scene_of(bare, **usernames):
    return picture.scene(bare.view(), {int(key[1:]): n for key, n in usernames.items()}, False)


def test_hidden_cards_change_neither_the_picture_nor_its_alt_text(rig):
    seen = set()
    for first, second, hole in (("T", "2", "9"), ("5", "9", "2")):
        rig(f"5 {first}", f"9 {second}", dealer=f"8 {hole}", then="2")
        bare = BareTable(Rules(face_down=True))
        bare.deal({1: 10, 2: 10})
        bare.act(1, Action.HIT)
        seen.add((render(scene_of(bare)), picture.alt_text(bare.view())))
    ((_, alt_text),) = seen
    assert alt_text == (
        "A blackjack table. The dealer has 8, a face-down card. "
        "P1 has 5, a face-down card, 2. P2 has 9, a face-down card."
    )


def test_each_result_is_a_word_and_a_net(rig):
    rig("A K", "T T", "T 9", "T 8", "T 6", "T 5", dealer="T 9", then="K")
    bare = BareTable()
    bare.deal(dict.fromkeys(range(1, 7), 5))
    for user, action in enumerate(["stand", "stand", "stand", "hit", "surrender"], 2):
        bare.act(user, Action(action))
    badges = [f"{s.hands[0].verdict} {s.hands[0].net}" for s in scene_of(bare).seats]
    assert [badge.replace("\u2212", "-").strip() for badge in badges] == [
        "BLACKJACK +7.5",
        "WIN +5",
        "PUSH",
        "LOSE -5",
        "BUST -5",
        "SURRENDER -2.5",
    ]


def test_the_felt_prints_this_tables_rules():
    scene = scene_of(BareTable(Rules.parse({"preset": "single-deck"}), max_bet=2_500_000))
    assert scene.headline == "BLACKJACK PAYS 6 TO 5"
    assert {"Dealer hits soft 17", "Bets 5 to 2.5M", "One deck"} < set(scene.small_print)
    assert render(scene) != render(replace(scene, headline="BLACKJACK PAYS 3 TO 2"))


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Éloïse", "Éloïse"),
        ("Дмитрий", "Дмитрий"),
        ("\U0001d4d0\U0001d4f7\U0001d4f7 🔥", "Ann"),
        ("太郎", "taro"),
        ("太郎さん1", "taro"),
        ("🔥", "taro"),
    ],
)
def test_a_name_is_never_boxes(name, drawn):
    bare = BareTable()
    bare.names[1] = name
    bare.bet(1, 5)
    assert scene_of(bare, u1="taro").seats[0].name == drawn
    assert scene_of(bare).seats[0].name == drawn.replace("taro", "Seat 1")


def test_a_long_name_is_cut_to_fit():
    cut = lettering.shortened("W" * 20, 24, 100)
    assert cut.endswith("W…")
    assert lettering.width(cut, 24) <= 100


@pytest.mark.parametrize("cards", [2, 3, 5, 7])
def test_the_busiest_pictures_keep_their_size_and_stay_under_60_kib(cards):
    chance = random.Random(cards)

    def hand():
        shown = tuple(chance.choices(DECK, k=cards))
        outcome = chance.choice(list(Outcome))
        return HandScene(shown, False, False, ("19",), outcome, outcome.upper(), "+1,234")

    for hands in range(1, 5):
        seats = tuple(
            SeatScene(
                chance.randbytes(10).hex(), 163_100, "1,631", tuple(hand() for _ in range(hands))
            )
            for _ in range(7)
        )
        png = render(
            Scene("BLACKJACK PAYS 3 TO 2", ("Dealer hits soft 17",) * 4, hand(), seats, True)
        )
        assert len(png) <= 60 * 1024
        assert Image.open(io.BytesIO(png)).size == (880, 560)


def test_every_card_looks_different_even_in_one_colour():
    faces = {card_sprite(card, 44, False, False, False).pixels.tobytes() for card in (*DECK, None)}
    assert len(faces) == 53


def test_four_colours_change_only_diamonds_and_clubs():
    changed = [card.suit for card in DECK[::13] if emoji_png(card, True) != emoji_png(card, False)]
    assert changed == ["D", "C"]
