"""A shared table's messages follow the table, whoever's click or chat sets them off."""

import re

import pytest

from tests.support import messages
from tests.support.room import components_of, text_of, words
from tests.ui.wordy import wordy

pytestmark = pytest.mark.table(seats=2)
# The labels that these tests find buttons by.
KEPT = {label: label for label in ("More…", "Deal", "Hit")}


@pytest.fixture(autouse=True)
def russian(install_language):
    install_language(wordy("ru", KEPT))


def english_in(said):
    return set(re.findall(r"\b[A-Za-z]{3,}\b", re.sub(r"\S*\d\S*", "", said))) - {"Ann", "Bob"}


def as_it_is_now(room, message):
    return next(each for each in room.channel.history() if each.id == message.id)


async def test_the_table_and_its_pointer_keep_the_openers_language(room, rig):
    rig("T 2", "T 3", dealer="T 9", then="2")
    room.speaks(room.ann, "ru")
    await room.deal(room.ann, room.bob)
    first = room.table
    assert not english_in(room.text + room.picture()[0])
    await room.chat(3)
    await room.join(room.bob)
    first = as_it_is_now(room, first)
    assert room.table.jump_url in text_of(first)
    assert not english_in(text_of(first))


async def test_a_thread_is_named_in_the_servers_language_and_so_is_a_voided_table(room, rig):
    await room.env.bot.guild_settings.change(
        room.guild.id, lambda _: {"language": "ru"}, lambda *_: None
    )
    rig("T 2", "T 3", dealer="T 9")
    await room.deal(room.ann, room.bob)
    assert "This table is full" in words(await room.join(room.cat, 10))
    (thread,) = room.channel.threads
    assert thread.name.endswith(" 2")
    assert not english_in(thread.name)
    table = room.table
    await room.sql("UPDATE tables SET snapshot = '{}'")
    await room.restart()
    table = as_it_is_now(room, table)
    assert "Deal" not in messages.buttons(components_of(table))
    assert (await room.records())[0]["round"] in text_of(table)
    assert not english_in(text_of(table).replace((await room.records())[0]["round"], ""))


async def test_a_private_table_follows_its_owner_even_when_the_clock_plays(room, rig):
    rig("T 2", dealer="T 9")
    room.speaks(room.ann, "ru")
    first = (await room.slash(room.ann, "blackjack", private=True, bet="10")).response
    await room.ann.click(first, label="Deal")
    second = (await room.slash(room.ann, "blackjack", private=True)).response
    assert not messages.buttons(components_of(first))
    while "Hit" in messages.buttons(components_of(second)):
        await room.wait(60)
    assert "⏱️" in text_of(second)
    assert not english_in(text_of(first) + " " + text_of(second))
