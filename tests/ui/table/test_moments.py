import pytest
from PIL import ImageChops

from blackjack import Rules
from bot.store.chips.wallets import Form
from bot.ui.table import moments, picture
from bot.ui.table.alt_text import alt_text
from tests.support.bare_table import BareTable
from tests.support.pictures import draw


def played(rig, *hands, dealer="T 8", then="", moves="", form=None):
    rig(*hands, dealer=dealer, then=then)
    bare = BareTable(Rules())
    bare.forms[1] = form or Form()
    bare.deal(dict.fromkeys(range(1, len(hands) + 1), 100))
    bare.play(moves)
    return bare.view()


@pytest.mark.parametrize(
    ("hand", "round_", "moment"),
    [
        ("A K", {}, "Blackjack"),
        ("A K", {"dealer": "K A"}, ""),
        ("7 7", {"then": "7", "moves": "hit"}, "7-7-7"),
        ("7 7", {"dealer": "T 6", "then": "7 5", "moves": "hit"}, ""),
        ("2 3", {"then": "4 5 7", "moves": "hit hit hit"}, "5-card 21"),
        ("2 3", {"then": "4 5 6", "moves": "hit hit hit stand"}, ""),
        ("2 4", {"then": "5 T", "moves": "hit hit"}, ""),
        ("9 9", {"then": "T T", "moves": "split stand stand"}, "Perfect split"),
        ("9 9", {"then": "T 9", "moves": "split stand stand"}, ""),
        # The 7-7-7 wins 100, and the double beside it loses 200.
        ("7 7", {"then": "7 7 4 2", "moves": "split hit double"}, ""),
        ("T 9", {"moves": "stand", "form": Form(streak=3)}, ""),
        ("T 9", {"moves": "stand", "form": Form(streak=4)}, "5-win streak"),
        ("T 7", {"moves": "stand", "form": Form(streak=9, biggest_win=1)}, ""),
        ("T 9", {"moves": "stand", "form": Form(biggest_win=9_900)}, "Personal best"),
        ("T 9", {"moves": "stand", "form": Form(biggest_win=10_000)}, ""),
        ("7 7", {"then": "7", "moves": "hit", "form": Form(9, 1)}, "7-7-7"),
    ],
)
def test_a_seat_has_its_rarest_moment_and_none_without_a_gain(rig, hand, round_, moment):
    table = played(rig, hand, **round_)
    assert table.settled
    assert moments.of_seat(table, 0) == moment
    assert not moment or f"P1: {moment}." in alt_text(table)


@pytest.mark.parametrize(
    ("hands", "moves", "last", "moment"),
    [
        (["T 2", "T 3"], "stand stand", "K", "Everyone wins"),
        (["T 2", "T 3"], "surrender stand", "K", ""),
        (["T 9", "T 9"], "stand stand", "2", ""),
        (["T 2"], "stand", "K", ""),
    ],
)
def test_a_whole_table_must_beat_a_busted_dealer(rig, hands, moves, last, moment):
    assert moments.of_table(played(rig, *hands, dealer="T 6", then=last, moves=moves)) == moment


@pytest.mark.parametrize("seats", [1, 3, 7])
def test_the_picture_marks_a_moment(rig, monkeypatch, seats):
    moves = " ".join(["stand"] * (seats - 1))
    table = played(rig, "A K", *["T 7"] * (seats - 1), moves=moves)
    marked = draw(picture.scene(table, {}, False))
    monkeypatch.setattr(moments, "of_seat", lambda *_: "")
    assert ImageChops.difference(marked, draw(picture.scene(table, {}, False))).getbbox()


@pytest.mark.table(guild={"look": "text"})
async def test_runs_and_bests_come_from_the_members_record_and_outlast_a_restart(room, rig):
    await room.join(room.ann, 10)
    told = []
    for number in range(5):
        rig("T T", dealer="T 9")
        await room.click(room.ann, *["+5"] * (number == 1), "Deal", "Stand")
        told.append(room.text.splitlines()[1].partition("⭐\xa0")[2])
        if number in (2, 4):
            await room.restart()
    assert told == ["", "Personal best", "", "", "5-win streak"]
    assert "5-win streak" in room.text
    assert await room.free(room.ann) == [1_070]
