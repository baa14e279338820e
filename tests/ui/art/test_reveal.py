import io
from dataclasses import replace

import pytest
from PIL import Image, ImageSequence

from bot.ui.art.reveal import render_reveal
from bot.ui.art.table import render
from bot.ui.table import picture
from bot.ui.table.reveal import without_results
from tests.support.bare_table import BareTable

LONGEST = "A A A A 6 A A A A A"  # after two aces


def revealed(rig, dealer, then, seats=1):
    """A round's GIF, and its scene without the results."""
    rig(*["T 8"] * seats, dealer=dealer, then=then)
    bare = BareTable()
    bare.deal(dict.fromkeys(range(1, seats + 1), 100))
    bare.stand_out()
    table = bare.view()
    scene = picture.scene(without_results(table, table), {}, False)
    steps = picture.dealers_steps(table.round)
    return render_reveal(scene, steps), scene, steps


def frames(file):
    opened = Image.open(io.BytesIO(file))
    return [
        (each.convert("RGB").tobytes(), each.info.get("duration"))
        for each in ImageSequence.Iterator(opened)
    ]


@pytest.mark.parametrize(
    ("dealer", "then", "seats"), [("T 9", "", 1), ("2 3", "4 2 K", 3), ("A A", LONGEST, 7)]
)
def test_it_shows_each_card_in_order_once_within_three_seconds(rig, dealer, then, seats):
    gif, scene, steps = revealed(rig, dealer, then, seats)
    assert [len(step.cards) for step in steps] == [*range(2, 3 + len(then.split()))]
    shown, times = zip(*frames(gif), strict=True)
    stills = [frames(render(replace(scene, dealer=hand)))[0][0] for hand in (scene.dealer, *steps)]
    assert [shown[0], *shown[-len(steps) :]] == stills
    assert len(set(shown)) == len(shown) > len(stills)  # the hole card turns in between
    assert 1_000 <= sum(times) <= 2_500
    assert "loop" not in Image.open(io.BytesIO(gif)).info
    assert len(gif) <= 150 * 1024


def test_the_first_frame_is_the_same_however_the_dealer_ends(rig):
    endings = [("2 T", "K"), ("2 2", "2 2 2 2 2 2 2"), ("2 9", "T")]
    assert len({frames(revealed(rig, *ending)[0])[0] for ending in endings}) == 1
