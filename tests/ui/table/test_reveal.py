"""The dealer's reveal: one GIF, and then one edit with the results."""

import re

import pytest

from bot.ui.table.alt_text import alt_text
from bot.ui.table.double_taps import DoubleTaps
from bot.ui.table.reveal import without_results
from bot.ui.table.wording import table_text
from tests.support.bare_table import BareTable
from tests.support.room import QuickEnv, text_of

pytestmark = pytest.mark.table(guild={"reveal": True})


def file_of(message):
    return message.attachments[0].filename if message.attachments else None


async def stood(room, rig):
    rig("T 9", dealer="T 6", then="K")
    await room.deal(room.ann)
    await room.click(room.ann, "Stand")


@pytest.fixture(autouse=True)
def timers_wait_to_be_moved(monkeypatch):
    """SimCord would wait out a reveal after the click that began it."""
    monkeypatch.setattr(QuickEnv, "_schedule_timer", lambda *_, **__: None)


async def test_the_round_is_paid_first_and_its_results_cost_one_more_request(room, rig):
    await stood(room, rig)
    requests = len(room.env.http_requests)
    assert (file_of(room.table), await room.free(room.ann)) == ("reveal.gif", [1_100])
    assert room.text.startswith("Dealer 10♠ ??\nAnn 10♠ 9♠ 19 · bet 100\nBalance 1,000")
    assert "Deal" in room.live
    await room.wait(0.9)
    assert file_of(room.table) == "reveal.gif"
    await room.wait(2.1)
    assert file_of(room.table) == "table.png"
    assert "19 · +100 · bet 100\nBalance 1,100" in room.text
    await room.wait(60)
    assert len(room.env.http_requests) == requests + 1


@pytest.mark.parametrize("label", ["+25", "More…", "Bet…", "+500 +500"])
async def test_any_click_ends_it(room, rig, label):
    await stood(room, rig)
    await room.click(room.ann, *label.split())
    assert (file_of(room.table), "+100" in room.text) == ("table.png", True)
    requests = len(room.env.http_requests)
    await room.wait(10)
    assert len(room.env.http_requests) == requests


async def test_whoever_deals_at_once_is_told_what_they_won(room, rig):
    await stood(room, rig)
    rig("T 2", dealer="T 9", then="2")
    rig("T 2", dealer="T 9")
    await room.click(room.ann, "Deal", "Hit")
    assert "Previous round: Ann +100" in room.text
    await room.click(room.ann, "Stand")
    await room.wait(3)
    assert "Previous round" not in room.text
    await room.click(room.ann, "Deal")
    assert "Previous round" not in room.text


async def test_the_second_of_a_double_tap_does_not_end_it(room, rig):
    await stood(room, rig)
    room.env.bot.double_taps = DoubleTaps(600)
    rig("T 9", dealer="T 6", then="K")
    await room.click(room.ann, "Deal")
    await room.wait(1)
    await room.click(room.ann, "Stand", "+25")
    assert file_of(room.table) == "reveal.gif"


async def test_a_private_tables_results_are_sent_again_if_discord_fails(room, rig):
    rig("T 9", dealer="T 6", then="K")
    table = (await room.slash(room.ann, "blackjack", private=True, bet="100")).response
    for label in ("Deal", "Stand"):
        await room.ann.click(table, label=label)
    room.env.inject_error("PATCH", "*", status=503, times=2)
    await room.wait(3)
    assert "+100" not in text_of(table)
    await room.wait(30)
    assert "+100" in text_of(table)


async def test_more_renews_a_private_table_so_that_it_shows_what_clear_does(room):
    table = (await room.slash(room.ann, "blackjack", private=True, bet="100")).response
    await room.restart()
    await room.ann.click(await room.more(room.ann, table), label="Clear")
    assert "Ann · bet 5\n" in text_of(table)


async def test_a_restart_in_the_middle_shows_the_result(room, rig):
    await stood(room, rig)
    await room.restart()
    assert (file_of(room.table), "+100" in room.text) == ("table.png", True)


async def test_a_private_table_left_in_the_middle_tells_its_result_at_the_next_deal(room, rig):
    rig("T 9", dealer="T 6", then="K")
    rig("T 2", dealer="T 9")
    table = (await room.slash(room.ann, "blackjack", private=True, bet="100")).response
    for label in ("Deal", "Stand"):
        await room.ann.click(table, label=label)
    assert file_of(table.message) == "reveal.gif"
    await room.restart()
    await room.ann.click(table, label="Deal")
    assert "Previous round: Ann +100" in text_of(table)


@pytest.mark.parametrize("why", ["busy", "refused", "turned off", "plain words", "bust"])
async def test_it_gives_way_to_the_results(room, rig, monkeypatch, why):
    rig("T 6", dealer="T 7", then="K")
    if why == "plain words":
        panel = (await room.slash(room.ann, "preferences")).response
        await room.ann.click(panel, label="Use plain words")
    if why == "turned off":
        await room.configure(reveal=False)
    table = (await room.slash(room.ann, "blackjack", private=True, bet="100")).response
    await room.ann.click(table, label="Deal")
    if why == "busy":
        monkeypatch.setattr(room.env.bot.answerer, "at_work", 20)
    if why == "refused":
        room.env.inject_error("POST", "/interactions/*", status=403, code=400001)
    await room.ann.click(table, label="Hit" if why == "bust" else "Stand")
    assert file_of(table.message) == (None if why == "refused" else "table.png")
    assert "-100" in text_of(table)


@pytest.mark.parametrize(
    ("hands", "moves", "endings"),
    [
        (["T 9"], "stand", [("T 6", "K"), ("T 6", "3"), ("T T", "")]),
        (["T 9", "A K", "T 6"], "stand surrender", [("T 6", "K"), ("T T", "")]),
        (["9 9", "7 7"], "split stand stand hit", [("T 6", "T T 7 K"), ("T 6", "T T 7 5")]),
    ],
)
def test_no_word_gives_the_result_away(rig, hands, moves, endings):
    """The players are all in, so a loss would also leave them unable to bet."""
    said = set()
    for dealer, then in endings:
        rig(*hands, dealer=dealer, then=then)
        bare = BareTable(cents=20_000)
        bare.deal(dict.fromkeys(range(1, len(hands) + 1), 100 if "split" in moves else 150))
        before = bare.view()
        bare.play(moves)
        shown = without_results(bare.view(), before)
        words = "\n".join([*table_text(shown, drawn=True), alt_text(shown)])
        said.add(re.sub(r"round [0-9a-f]{8}", "", words))
    assert len(said) == 1
