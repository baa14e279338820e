import asyncio
import threading

import pytest

from blackjack.coach.strategy import strategy
from blackjack.rules import Rules
from bot.features.admin.editors import Editors
from bot.features.admin.rule_edits import Edit, Where
from bot.features.admin.service import AdminActions
from bot.tables.state import Place
from bot.tables.strategies import Strategies
from tests.features.admin.steps import logged, new_thread, pick, settings
from tests.support import samples
from tests.support.room import text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})
TIES_LOSE = ("Change: Ties lose", "Ties lose: Yes")
FACE_DOWN = ("Change: Second card face down", "Second card face down: Yes")


@pytest.fixture(autouse=True, scope="module")
def _edges():
    """Computed here, because SimCord would not wait for them on a busy machine."""
    for ties_lose, face_down in [(True, False), (False, True), (True, True)]:
        strategy(Rules(ties_lose=ties_lose, face_down=face_down))


async def editor(room, *labels):
    admin = room.admin()
    shown = (await room.slash(admin, "casino rules")).response
    await pick(admin, shown, *labels)
    return admin, shown


async def save(room, button, *labels):
    admin, shown = await editor(room, *labels)
    await admin.click(shown, label=button)
    return admin, shown


def rules_in(room, channel_id):
    return room.env.bot.registry.context.settings_for(room.guild.id, Place(channel_id)).rules


@pytest.mark.parametrize("button", ["Save for the server", "Save for this channel"])
async def test_the_second_to_save_keeps_the_firsts_switches(room, button):
    admin, shown = await editor(room, *FACE_DOWN)
    await save(room, button, *TIES_LOSE)
    await room.restart()
    await admin.click(shown, label=button)
    assert rules_in(room, room.channel.id) == Rules(ties_lose=True, face_down=True)
    assert "saved while your editor was open: Ties lose: Yes." in text_of(shown)
    where = "server's rules" if "server" in button else f"rules in {room.channel.mention}"
    assert await logged(room) == [
        f"changed the {where}: Second card face down: Yes.",
        f"changed the {where}: Ties lose: Yes.",
    ]


async def test_an_editor_that_does_not_say_what_it_opened_on_is_out_of_date(room):
    admin, shown = await editor(room)
    answer = await room.click_id(admin, "u1:ruled:011000110000:0", shown.message)
    assert "out of date" in words(answer)
    assert rules_in(room, room.channel.id) == Rules()


async def test_saving_for_the_server_leaves_this_channels_own_rules(room):
    await save(room, "Save for this channel", *TIES_LOSE)
    admin, shown = await save(room, "Save for the server", *FACE_DOWN)
    assert rules_in(room, 1) == Rules(ties_lose=True, face_down=True)  # all that was on show
    assert rules_in(room, room.channel.id) == Rules(ties_lose=True)
    assert "keeps its own rules, and will play by them" in text_of(shown)
    assert "They differ in Second card face down: No." in text_of(shown)
    await admin.click(shown, label="Follow the server")
    assert settings(room).channel_rules == {}
    assert (await logged(room))[0] == f"had {room.channel.mention} follow the server's rules."


async def test_a_threads_editor_starts_from_its_channels_rules_and_goes_back_to_them(room):
    parent = room.channel
    await save(room, "Save for this channel", *TIES_LOSE)
    room.channel = await new_thread(room, parent)
    admin, shown = await editor(room, *FACE_DOWN)
    assert "Ties lose: Yes" in text_of(shown)
    assert "follows its parent's rules" in text_of(shown)
    await admin.click(shown, label="Save for this channel")
    assert rules_in(room, room.channel.id) == Rules(ties_lose=True, face_down=True)
    _, shown = await save(room, "Follow its parent")
    assert f"follows the rules of {parent.mention}" in text_of(shown)
    assert "Ties lose: Yes\nSecond card face down: No" in text_of(shown)
    assert (await logged(room))[:2] == [
        f"had {room.channel.mention} follow the rules of {parent.mention}.",
        f"changed the rules in {room.channel.mention}: Second card face down: Yes.",
    ]
    _, shown = await save(room, "Save for the server", *FACE_DOWN)
    assert f"follows the rules of {parent.mention}. They differ in Second card" in text_of(shown)
    assert "will play by them" not in text_of(shown)


async def test_two_admins_set_a_forums_rules_from_its_posts(room):
    forum = room.guild.create_forum_channel("games")
    room.channel = await new_thread(room, forum)
    admin, shown = await editor(room, *FACE_DOWN)
    room.channel = await new_thread(room, forum)
    await save(room, "Save for its parent", *TIES_LOSE)
    await admin.click(shown, label="Save for its parent")
    assert list(settings(room).channel_rules) == [forum.id]
    assert rules_in(room, forum.id) == Rules(ties_lose=True, face_down=True)
    assert "A tie loses" in words(await room.slash(room.ann, "rules"))
    assert (await logged(room))[0].startswith(f"changed the rules in {forum.mention}: Second")


async def test_saving_the_same_rules_says_so(room):
    _, shown = await save(room, "Save for the server")
    assert "already the server's rules" in text_of(shown)
    assert await logged(room) == ["No admin has done anything yet."]


@pytest.mark.both_databases
async def test_channels_saved_at_once_all_keep_their_rules(database):
    registry = samples.registry_on(database, lambda: 0)
    admins = {n: AdminActions(registry, 9, n) for n in (1, 2, 3)}
    await asyncio.gather(
        *(
            a.save_rules(Place(n), Edit(Rules(decks=n), Rules(), Rules()), Where.CHANNEL)
            for n, a in admins.items()
        )
    )
    assert [registry.settings_at(9, Place(n)).rules.decks for n in admins] == [1, 2, 3]


async def test_choices_show_at_once_in_order_and_only_the_last_edge_is_waited_for(monkeypatch):
    computed, may_finish, drawn = [], threading.Event(), asyncio.Queue()

    def slowly(rules):
        computed.append(rules.decks)
        may_finish.wait(30)
        return strategy(Rules())

    monkeypatch.setattr("bot.tables.strategies.strategy", slowly)
    editors, choices = Editors(Strategies()), []
    for decks in range(1, 9):
        showing = editors.show(7, 70, Rules(decks=decks), lambda e, d=decks: drawn.put((d, e)))
        choices.append(asyncio.create_task(showing))
        assert await drawn.get() == (decks, None)
    may_finish.set()
    await asyncio.gather(*choices)
    assert computed == [1, 8]
    assert drawn.get_nowait() == (8, strategy(Rules()).house_edge)
    assert drawn.empty()


async def test_a_slow_edit_does_not_land_on_a_newer_one():
    strategies, landed, sent, may_land = Strategies(), [], asyncio.Event(), asyncio.Event()
    await strategies.of(Rules())
    editors = Editors(strategies)

    async def draw(name):
        if name == "first":
            sent.set()
            await may_land.wait()
        landed.append(name)

    first = asyncio.create_task(editors.show(7, 70, Rules(), lambda _: draw("first")))
    await sent.wait()
    later = [editors.show(7, 70, Rules(), lambda _, n=n: draw(n)) for n in ("second", "third")]
    waiting = asyncio.gather(first, *later)
    await editors.show(8, 80, Rules(), lambda _: draw("another admin"))
    may_land.set()
    await waiting
    assert landed == ["another admin", "first", "third"]
