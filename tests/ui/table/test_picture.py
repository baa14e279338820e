import io
import random
import re
from dataclasses import replace

import pytest
from PIL import Image

from blackjack import Action, Rules
from blackjack.cards import DECK
from blackjack.hands import Outcome
from blackjack.view import view
from bot.store.chips.wallets import Member
from bot.ui.art import lettering
from bot.ui.art.arrange import Shape, arrange
from bot.ui.art.cards import card_piece, emoji_png
from bot.ui.art.scene import HandScene, Scene, SeatScene
from bot.ui.art.table import render
from bot.ui.table import picture
from bot.ui.table.alt_text import alt_text
from tests.blackjack.games import game, game_together
from tests.support.bare_table import BareTable
from tests.support.pictures import draw


def scene_of(bare, **usernames):
    return picture.scene(bare.view(), {int(key[1:]): n for key, n in usernames.items()}, False)


def showing(state, name="P{}"):
    """A table's view, with this round on it."""
    members = tuple(Member(n, name.format(n)) for n in range(1, len(state.seats) + 1))
    return replace(BareTable().view(), round=view(state), members=members)


def pictured(state):
    return picture.scene(showing(state), {}, False)


def test_the_plate_shows_the_bet_whatever_the_result():
    def plate(hole):
        state = game("8 8", dealer=f"T {hole}", then="T T", play="split stand stand")
        scene = pictured(state)
        x, y, width, height = arrange(((Shape(2), Shape(2)),)).seats[0].plate
        pixels = draw(scene).crop((x, y, x + width, y + height)).tobytes()
        return state.net_cents(0), scene.seats[0].amount, pixels

    nets, amounts, pixels = zip(*map(plate, "789"), strict=True)
    assert nets == (20_000, 0, -20_000)
    assert set(amounts) == {"200"}
    assert len(set(pixels)) == 1


@pytest.mark.parametrize(
    ("hole", "play", "label"),
    [
        ("K", "insure", "INSURED FOR 50"),
        ("K", "insure decline", "INSURANCE +100"),
        ("5", "insure decline", "INSURANCE \u221250"),
    ],
)
def test_insurance_has_its_own_label(hole, play, label):
    state = game("T 9", "T 8", dealer=f"A {hole}", play=play)
    insured, other = (scene := pictured(state)).seats
    assert (insured.amount, insured.insurance[0], other.insurance) == ("100", label, ())
    reworded = replace(insured, insurance=("INSURED",))
    assert render(scene) != render(replace(scene, seats=(reworded, other)))
    assert re.search("P1 (is insured|settles insurance)", alt_text(showing(state)))


def test_together_it_shows_everyone_who_is_still_deciding():
    state = game_together(
        "8 8", "T 9", "5 4", dealer="T 7", then="T 2", play="1:stand 0:split 0:stand"
    )
    seats = pictured(state).seats
    assert [seat.active for seat in seats] == [True, False, True]
    assert [[hand.active for hand in s.hands] for s in seats] == [[False, True], [False], [True]]
    assert alt_text(showing(state)).endswith(
        "P3 has 5, 4 (9). Still deciding: P1 (hand 2 of 2), P3."
    )
    assert "deciding" not in alt_text(showing(state.play(0, "stand").play(2, "stand")))


def test_together_face_down_cards_change_neither_the_picture_nor_its_alt_text():
    states = [
        game_together(*hands, dealer="8 9", then="2", play="1:hit 2:stand", face_down=True)
        for hands in (("5 5", "4 T", "T T"), ("5 K", "4 A", "T 2"))
    ]
    assert len({(render(pictured(s)), alt_text(showing(s))) for s in states}) == 1


def test_hidden_cards_change_neither_the_picture_nor_its_alt_text(rig):
    seen = set()
    for first, second, hole in (("T", "2", "9"), ("5", "9", "2")):
        rig(f"5 {first}", f"9 {second}", dealer=f"8 {hole}", then="2")
        bare = BareTable(Rules(face_down=True))
        bare.deal({1: 10, 2: 10})
        bare.act(1, Action.HIT)
        seen.add((render(scene_of(bare)), alt_text(bare.view())))
    ((_, described),) = seen
    assert described == (
        "A blackjack table. The dealer has 8, one card face down. "
        "P1 has 5, one card face down, 2. P2 has 9, one card face down. It is P1's turn."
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
    faces = {card_piece(card, 44, False, False, False).entries for card in (*DECK, None)}
    assert len(faces) == 53


def test_four_colours_change_only_diamonds_and_clubs():
    changed = [card.suit for card in DECK[::13] if emoji_png(card, True) != emoji_png(card, False)]
    assert changed == ["D", "C"]
