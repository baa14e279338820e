import pytest

from tests.support import messages
from tests.support.room import text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})


async def board(room, who, **options):
    return text_of((await room.slash(who, "leaderboard", **options)).response)


async def end_season(room, balances):
    admin = room.admin()
    asked = (await room.slash(admin, "casino season", balances=balances)).response
    (label,) = [label for label in messages.live(asked.components) if label != "Cancel"]
    (announced,) = (await admin.click(asked, label=label)).followups
    assert not announced.ephemeral
    return text_of(announced)


async def test_each_board_and_period_is_chosen_on_the_message(room, rig):
    for result in ("win", "push", "natural", "lose", "win"):
        await room.play(rig, room.ann, result)
    await room.wait(4 * 86_400)  # from a Thursday to the next Monday
    await room.play(rig, room.bob, "win", 200)
    await room.play(rig, room.ann, "lose", 10)
    shown = (await room.slash(room.ann, "leaderboard")).response

    async def choose(menu, value):
        await room.ann.select(shown, [value], custom_id=f"u1:board:{menu}:0")
        return text_of(shown)

    assert "#1 Ann · +240 🥇\n#2 Bob · +200" in await choose("by", "profit_all")
    assert "#1 Bob · +200 🥇\n#2 Ann · +150" in await choose("by", "win_all")
    assert "#1 Ann · 2 🥇\n#2 Bob · 1" in await choose("by", "streak_all")
    assert "#1 Ann · 1 🥇\n#2 Bob · 0" in await choose("by", "naturals_all")
    assert "#1 Ann · 0\n#1 Bob · 0" in await choose("over", "naturals_week")
    assert "you are #2 of 2, with -10." in await choose("by", "profit_week")
    assert "No season has ended" in await choose("by", "fame_week")
    assert "play a round to get on this board" in await board(room, room.cat, board="win")


async def test_a_leader_who_leaves_is_hidden_and_comes_back_whole(room, rig):
    await room.play(rig, room.ann, "win")
    await room.play(rig, room.bob, "lose")
    room.guild.remove_member(room.ann)
    requests = len(room.env.http_requests)
    for name in ("chips", "profit"):
        shown = await board(room, room.bob, board=name)
        assert "Ann" not in shown
        assert "#1 of 1" in shown
    assert len(room.env.http_requests) == requests + 2
    room.guild.add_member(room.ann.user, nick="Annie")
    assert "#1 Annie · 1,100" in await board(room, room.bob)
    assert "#1 Annie · +100" in await board(room, room.bob, board="profit")


async def test_a_season_that_keeps_balances(room, rig):
    await room.play(rig, room.ann, "win")
    await room.play(rig, room.cat, "natural")
    room.guild.remove_member(room.cat)
    await room.join(room.bob, 300)
    announced = await end_season(room, "keep")
    assert "Season 2 has begun" in announced
    assert "Highest balance\n#1 Ann · 1,100" in announced
    assert await room.free(room.ann, room.bob) == [1_100, 700]
    assert "Nobody is on it" in await board(room, room.ann, board="profit", period="season")
    assert "+100" in await board(room, room.ann, board="profit", period="all")
    assert "Net profit\n#1 Ann · +100" in await board(room, room.bob, board="fame")


async def test_parking_chips_on_a_table_neither_shelters_nor_duplicates_them(room, rig):
    for player in (room.ann, room.bob):
        await room.play(rig, player, "win", 1_000)
    rig("T T", dealer="T 9")
    await room.deal(room.ann, bet="all")
    await room.join(room.bob, "all")
    assert "#1 Ann · 4,000 🥇\n#2 Bob · 2,000" in await end_season(room, "reset")
    assert await room.free(room.ann, room.bob) == [1_000, 1_000]
    assert "20 · +2,000 · " in room.text
    assert "Bob · bet 5\n" in room.text


async def test_a_season_ends_once(room):
    admin = room.admin()
    first, second = [
        (await room.slash(admin, "casino season", balances="reset")).response for _ in "12"
    ]
    await admin.click(first, label="End season 1")
    assert "Nothing was done" in words(await admin.click(second, label="End season 1"))
    assert messages.live(second.components) == []
    assert "End season 2 now?" in words(await room.slash(admin, "casino season", balances="reset"))


async def test_someone_who_leaves_during_their_first_hand_stays_hidden(room, rig):
    rig("T T", dealer="T 9")
    await room.deal(room.ann)
    room.guild.remove_member(room.ann)
    await board(room, room.bob)
    await room.wait(300)
    assert "Ann" not in await board(room, room.bob, board="profit")


async def test_a_busy_board_does_not_let_a_leaver_into_the_hall_of_fame(room, rig):
    await room.play(rig, room.ann, "win")
    await room.play(rig, room.bob, "lose")
    for _ in range(20):
        await board(room, room.bob)
    room.guild.remove_member(room.ann)
    announced = await end_season(room, "keep")
    assert "Ann" not in announced
    assert "Net profit" not in announced


async def test_a_barred_member_takes_no_place_in_the_hall_of_fame(room, rig):
    await room.play(rig, room.ann, "win", 500)
    await room.play(rig, room.bob, "win", 100)
    admin = room.admin()
    await room.slash(admin, "casino bar", member=room.ann)
    asked = await room.slash(admin, "casino season", balances="keep")
    await admin.click(asked.response, label="End season 1")
    hall = text_of((await room.slash(room.bob, "leaderboard", board="fame")).response)
    assert "#1 Bob · 1,100 🥇\nNet profit\n#1 Bob · +100" in hall
    assert "Ann" not in hall
