import pytest

from blackjack.rules import Rules
from bot.features.admin.screens import lists
from bot.features.admin.screens.labels import FIELDS
from bot.features.admin.screens.rules_editor import encode
from bot.store.guilds.settings import GuildSettings, limits_of
from bot.tables.settings import TableSettings
from bot.ui import text
from bot.ui.interactions import layout
from tests.features.admin.steps import UNUSUAL, logged, new_thread, pick, settings, submit
from tests.support import messages
from tests.support.room import text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})


async def opened(room, page="table", level="This channel", where=None):
    admin = room.admin()
    shown = (await admin.slash(where or room.channel, "casino settings")).response
    await admin.select(shown, [page], custom_id="u1:panel::0")
    await admin.click(shown, label=level)
    return admin, shown


async def override(room, page="table", level="This channel", where=None, **typed):
    admin, shown = await opened(room, page, level, where)
    return await submit(admin, await admin.click(shown, label="Edit…"), **typed)


def own(room):
    return settings(room).channel_settings.get(room.channel.id)


async def test_a_high_roller_room_stands_beside_the_rest(room):
    other = room.guild.create_text_channel("other")
    said = await override(room, min_bet="500", denominations="1k 500", seats="2")
    assert f"Bets and seats in {room.channel.mention}" in said
    assert "Its own\nMinimum bet: 500\n" in said
    assert "Inherited from the server\nMaximum bet: 10,000" in said
    await room.restart()
    await room.join(room.ann, 500)
    await room.bob.slash(other, "blackjack", bet="5")
    assert "Bet 500 to 10,000" in room.text
    assert room.live[:2] == ["+500", "+1,000"]
    assert "Bet 5 to 10,000" in text_of(room.tables(other)[0])
    assert await logged(room) == [
        f"changed these settings in {room.channel.mention}: "
        "Minimum bet: 500, Chip buttons: 500 1000, Seats: 2."
    ]
    assert "its own Minimum bet, Chip buttons, Seats" in await room.configure(min_bet="10")
    assert "Bet 500 to" in room.text


async def test_open_tables_and_threads_change_from_their_next_round(room, rig):
    thread = await new_thread(room, room.channel)
    await room.bob.slash(thread, "blackjack", bet="5")
    rig("T 9", dealer="T 9")
    await room.deal(room.ann, bet=5)
    await override(room, min_bet="50")
    assert "Bet 50 to" in text_of(room.tables(thread)[0])
    assert await room.free(room.ann, room.bob) == [995, 1_000]
    await room.click(room.ann, "Stand")
    assert "Bet 50 to" in room.text


async def test_a_channels_clock_runs_its_table(room, rig):
    assert "Its own\nSeconds for a lone" in await override(room, "clocks", lone_turn_seconds="10")
    rig("T 9", dealer="T 7")
    await room.deal(room.ann)
    await room.wait(10)
    assert await room.free(room.ann) == [1_100]


async def test_a_thread_shows_where_each_value_comes_from_and_can_set_its_channels(room):
    thread = await new_thread(room, room.channel)
    await override(room, level="Channel", where=thread, min_bet="50", seats="4")
    assert own(room) == {"min_bet": 50, "seats": 4}
    said = await override(room, level="This thread", where=thread, seats="2")
    assert "Its own\nSeats: 2" in said
    assert f"Inherited from {room.channel.mention}\nMinimum bet: 50" in said
    assert "Inherited from the server\nMaximum bet: 10,000" in said
    assert "above the maximum of 20" in await override(
        room, level="This thread", where=thread, max_bet="20"
    )
    admin, shown = await opened(room, level="This thread", where=thread)
    await pick(admin, shown, "Clocks", "Bets and seats", "Seats: back to 4")
    assert list(settings(room).channel_settings) == [room.channel.id]
    assert (await logged(room))[0] == f"cleared Seats in {thread.mention}."


async def test_the_inherited_value_can_be_pinned_and_an_emptied_field_inherits_again(room):
    await override(room, min_bet="5", denominations="auto")
    await room.configure(min_bet="20", denominations="20 40")
    await room.join(room.ann, 5)
    assert room.live[:2] == ["+5", "+25"]
    assert "from the server\nMinimum bet: 20" in await override(room, min_bet=" ")
    assert own(room) == {"denominations": []}


async def test_two_admins_save_only_what_they_changed(room):
    await override(room, min_bet="10", seats="3")
    admin, shown = await opened(room)
    form = await admin.click(shown, label="Edit…")
    await override(room, min_bet="50", seats="", denominations="50 100")
    await room.restart()
    assert "minimum bet of 50 cannot be above" in await submit(admin, form, max_bet="20")
    form = await admin.click(shown, label="Edit…")
    await override(room, min_bet="25", denominations="")
    await submit(admin, form, max_bet="1k")
    assert own(room) == {"min_bet": 25, "max_bet": 1_000}


async def test_clearing_all_takes_the_rules_too_but_nothing_set_since_it_asked(room):
    await override(room, min_bet="50")
    save = f"u1:ruled:{encode(Rules(decks=1), Rules(), Rules())}:1"
    await room.click_id(room.admin(), save, (await opened(room))[1].message)
    admin, shown = await opened(room, "clocks")
    await admin.click(shown, label="Clear all…")
    assert f"Clear Rules, Minimum bet in {room.channel.mention}?" in text_of(shown)
    await override(room, seats="2")
    await admin.click(shown, label="Clear all")
    assert "Nothing was done" in text_of(shown)
    assert own(room) == {"min_bet": 50, "seats": 2}
    admin, shown = await opened(room, "clocks")
    for label in ("Clear all…", "Clear all"):
        await admin.click(shown, label=label)
    assert (own(room), settings(room).channel_rules) == (None, {})
    said = f"cleared Rules, Minimum bet, Seats in {room.channel.mention}."
    assert (await logged(room))[0] == said


async def test_clearing_what_another_admin_has_cleared_logs_nothing(room):
    await override(room, seats="2")
    for admin, shown in [await opened(room), await opened(room)]:
        await pick(admin, shown, "Seats: back to 7")
        assert "Clear all…" not in messages.live(shown.components)
    assert len(await logged(room)) == 2
    assert settings(room) == room.defaults


async def test_a_channels_values_are_checked_as_the_servers_are(room):
    for page, typed, cause in (
        ("table", {"min_bet": "20k"}, "20,000 cannot be above the maximum of 10,000"),
        ("table", {"max_bet": "4"}, "5 cannot be above the maximum of 4"),
        ("table", {"min_bet": "0"}, "Minimum bet cannot be set to that"),
        ("table", {"min_bet": "50", "denominations": "5 50"}, "and 5 is not"),
        ("table", {"denominations": "5,100"}, "read two ways"),
        ("table", {"min_bet": "50", "seats": "8"}, "from 1 to 7"),
        ("clocks", {"turn_seconds": "soon"}, "was not understood"),
        ("clocks", {"idle_seconds": "5"}, "from 60 to 3,600"),
    ):
        assert cause in await override(room, page, **typed)
        assert settings(room) == room.defaults


async def test_a_control_with_a_level_in_its_scope_is_out_of_date(room):
    await override(room, seats="2")
    admin, shown = await opened(room)
    for verb in ("panel", "edit", "choose", "inherit", "inheritall"):
        answer = await room.click_id(admin, f"u1:{verb}:here_table:0", shown.message)
        assert "out of date" in words(answer)
    assert own(room) == {"seats": 2}


async def test_a_limit_that_the_other_needs_is_not_cleared(room):
    await override(room, min_bet="20k", max_bet="50k")
    admin, shown = await opened(room)
    refused = await admin.select(shown, ["max_bet"], custom_id="u1:inherit:table:2")
    assert "cannot be above the maximum of 10,000" in text_of(refused.followups[0])
    assert own(room) == {"min_bet": 20_000, "max_bet": 50_000}


@pytest.mark.parametrize(
    ("mine", "servers", "bet"),
    [({"max_bet": "20"}, {"min_bet": "50"}, 20), ({"min_bet": "50"}, {"max_bet": "20"}, 50)],
)
async def test_a_server_limit_that_crosses_a_channels_warns_and_gives_way(room, mine, servers, bet):
    await override(room, **mine)
    warning = (
        f"In {room.channel.mention}, the minimum bet of 50 is above the maximum of 20, "
        f"so every bet there is {bet}."
    )
    assert warning in await room.configure(**servers)
    assert warning in words(await room.slash(room.admin(), "casino check"))
    assert warning in await override(room, seats="3")
    await room.join(room.ann, bet)
    assert f"Ann · bet {bet}\n" in room.text
    assert await room.free(room.ann) == [1_000 - bet]
    assert "⚠️" not in await override(room, **dict.fromkeys(mine, ""))


@pytest.mark.parametrize(
    ("channels", "threads", "limits"),
    [
        ({"max_bet": 20}, {}, (20, 20)),
        ({"max_bet": 20}, {"max_bet": 100}, (50, 100)),
        ({"max_bet": 20}, {"min_bet": 30}, (30, 30)),
        ({"min_bet": 30}, {"max_bet": 20}, (20, 20)),
    ],
)
def test_the_nearer_of_two_limits_that_cross_wins_in_a_thread(channels, threads, limits):
    guild = GuildSettings(min_bet=50, channel_settings={1: channels, 2: threads})
    table = TableSettings().under(guild, 2, 1)
    assert (table.min_bet, table.max_bet) == limits


async def test_inherited_buttons_that_do_not_fit_are_left_off_with_a_warning(room):
    await room.configure(denominations="5 25 100")
    assert "so the buttons there are 25 100." in await override(room, min_bet="10")


async def test_a_channels_change_warns_of_its_threads_and_many_clashes_are_counted(room):
    for _ in range(5):
        thread = await new_thread(room, room.channel)
        await override(room, level="This thread", where=thread, max_bet="20")
    said = await override(room, min_bet="50")
    assert said.count("so every bet there is 20") == 3
    assert "clash like this: 2." in said


async def test_a_channels_look_redraws_its_table_and_its_threads_and_no_other(room):
    thread, other = await new_thread(room, room.channel), room.guild.create_text_channel("other")
    places = (room.channel, thread, other)

    def pictures():
        return [room.picture(room.tables(place)[0]) is not None for place in places]

    for place in places:
        await room.ann.slash(place, "blackjack", bet="5")
    admin, shown = await opened(room, "look")
    await pick(admin, shown, "A picture of the table")
    assert pictures() == [True, True, False]
    await pick(admin, shown, "Inherit: Plain text")
    assert pictures() == [False, False, False]
    await pick(admin, shown, "A picture of the table")
    for label in ("Clear all…", "Clear all"):
        await admin.click(shown, label=label)
    assert pictures() == [False, False, False]


async def test_the_default_pace_is_the_channels_or_else_the_servers(room):
    thread, other = await new_thread(room, room.channel), room.guild.create_text_channel("other")
    await room.configure(pace="together")
    await pick(*await opened(room, "look"), "Players take turns")
    for place in (room.channel, thread, other):
        await room.ann.slash(place, "blackjack", bet="5")
    tables = room.env.bot.registry.tables(room.guild.id)
    assert [table.view().together for table in tables] == [False, False, True]
    assert await logged(room) == [
        f"changed Pace to Players take turns in {room.channel.mention}.",
        "changed Pace to Everyone plays at once.",
    ]


async def test_channels_with_their_own_settings_are_listed_until_deleted(room):
    gone, thread = room.guild.create_text_channel("gone"), await new_thread(room, room.channel)
    await override(room, where=gone, seats="1")
    await override(room, level="This thread", where=thread, seats="2")
    await override(room, max_bet="50")
    listed = text_of((await room.panel("own_rules"))[1])
    assert f"{room.channel.mention} sets Maximum bet: 50." in listed
    assert f"{thread.mention} sets Seats: 2." in listed
    for each in (gone, thread):
        room.env.backend.delete_channel(each.id)
        await room.env.settle()
    assert list(settings(room).channel_settings) == [room.channel.id]
    assert (await logged(room))[1].startswith("The channel gone was deleted")


def test_a_page_of_channels_that_have_set_everything_fits_in_a_message():
    names = [name for name in FIELDS["table"] | FIELDS["clocks"] if name != "denominations"]
    longest = {name: limits_of(name)[1] for name in names}
    longest |= {"denominations": [10**9] * 4, "look": "picture", "pace": "together"}
    ids = [2**63 - n for n in range(1, 30)]
    everything = GuildSettings(
        channel_settings=dict.fromkeys(ids, longest),
        channel_rules=dict.fromkeys(ids, UNUSUAL.switches()),
    )
    page = lists.own_settings(TableSettings(), everything, 1)
    assert text.length(messages.raw_text(page.view.to_components())) <= layout.MOST_TEXT
