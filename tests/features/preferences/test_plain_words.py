import re

import pytest

from bot.features.seating.screens import more
from bot.store.chips.wallets import Member
from bot.ui import language, text
from bot.ui.language.catalogues import ENGLISH
from bot.ui.table.screens import table_screen
from bot.ui.text.plain import in_plain_words
from tests.support import messages
from tests.support.room import text_of, words
from tests.ui.wordy import fullest_tables, wordy

SYMBOLS = re.compile(r"[♠♥♦♣👉↳]|\?\?|<:")


async def choose_plain_words(room, who):
    settings = room.env.bot.guild_settings
    member = Member(who.id, who.name)
    await settings.preferences.change(settings.today(room.guild.id), member, plain_words=True)


@pytest.mark.table(guild={"look": "picture"})
async def test_all_that_is_private_names_the_cards(room, rig):
    await choose_plain_words(room, room.ann)
    rig("8S 8H", dealer="TD 7C", then="KC 3D")
    table = (await room.slash(room.ann, "blackjack", private=True, bet="100")).response
    await room.ann.click(table, label="Deal")
    assert "Dealer ten of diamonds, one card face down" in text_of(table)
    hint = words(await room.ann.click(table, label="Hint"))
    assert "eight of spades, eight of hearts (total 16)" in hint
    await room.ann.click(table, label="Split")
    await room.ann.click(table, label="Stand")
    split = text_of(table)
    assert "Hand 2: eight of hearts, three of diamonds (total 11)" in split
    assert "It is Ann's turn. Hand 2 of 2." in split
    await room.ann.click(table, label="Stand")
    history = (await room.slash(room.ann, "history")).response
    (record,) = await room.records()
    await room.ann.select(history, [f"{record['round']}_1"], custom_id="u1:round::0")
    more = await room.more(room.ann, table)
    told = [words(await room.ann.click(more, label=label)) for label in ("Review", "Verify")]
    told.append(text_of(more))
    for said in (hint, split, text_of(history), *told, words(await room.slash(room.ann, "train"))):
        assert re.search(" of (spades|hearts|diamonds|clubs)", said)
        assert not SYMBOLS.search(said)
    rig("AS KH", dealer="9 9")
    await room.ann.click(table, label="Deal")
    assert "Ann ace of spades, king of hearts, blackjack · bet 100 · win +150" in text_of(table)


@pytest.mark.table(guild={"look": "text", "hints": False}, rules={"face_down": True})
async def test_a_shared_table_keeps_its_symbols_and_gives_the_words_in_one_tap(room, rig):
    for who in (room.ann, room.cat):
        await choose_plain_words(room, who)
    rig("5S 9H", "TC QD", dealer="7D KC", then="2C")
    await room.deal(room.ann, room.bob)
    await room.click(room.ann, "Hit")
    assert "Ann 5♠ ?? 2♣" in room.text
    assert words(await room.click(room.ann, "More…")).splitlines()[:4] == [
        "Dealer seven of diamonds, one card face down",
        "Ann five of spades, nine of hearts, two of clubs (total 16) · bet 100",
        "Bob ten of clubs, one card face down · bet 100",
        "It is Ann's turn.",
    ]
    assert "nine of hearts" in words(await room.click(room.ann, "My cards"))
    watching = words(await room.click(room.cat, "More…"))
    assert "Ann five of spades, one card face down, two of clubs · bet 100" in watching
    assert words(await room.click(room.bob, "More…")).startswith(
        "Dealer 7♦ ??\nBob 10♣ Q♦ 20 · bet 100\nYour balance was"
    )
    await room.click(room.ann, "Stand")
    await room.wait(60)  # the clock stands Bob, and was started by Ann's click
    assert "Bob 10♣ Q♦ 20 · +100" in room.text
    result = words(await room.click(room.ann, "More…"))
    assert "Bob ten of clubs, queen of diamonds (total 20) · bet 100 · win +100" in result
    assert not SYMBOLS.search(result)


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("tongue", [ENGLISH, wordy()], ids=["English", "wordy"])
def test_the_fullest_table_fits_in_a_message(rig, tongue, plain):
    tables = list(fullest_tables(rig, name="@" * 19))
    with language.speaking(tongue), in_plain_words(plain):
        for table in (*tables[::7], *tables[-2:]):
            for screen in (table_screen(table), more(table, 1, 10**14, ["x" * 500])):
                said = messages.raw_text(screen.view.to_components())
                assert text.length(said) <= 4_000
                assert not (plain and SYMBOLS.search(said))
