import pytest

from tests.features.tournaments.steps import (
    TEXT,
    deal,
    end,
    enter,
    labels,
    play,
    posted,
    standings,
    start,
)
from tests.support import messages
from tests.support.room import components_of, text_of, words

pytestmark = pytest.mark.table(guild=TEXT)


async def test_three_play_from_the_announcement_to_the_podium(room, rig):
    admin = await start(room, rounds=2, fee="100", prize="1k")
    (announcement,) = posted(room, "is open")
    assert "50%, 30% and 20%" in text_of(announcement)
    asked = (await room.ann.click(announcement, label="Enter")).response
    assert "unplayed round counts as a lost bet of 10" in text_of(announcement)
    assert "Entry costs 100 chips" in text_of(asked)
    assert "biggest stack wins" not in text_of(asked)
    assert "biggest stack wins" in words(await room.slash(room.bob, "tournament play"))
    await room.ann.click(asked, label="Pay 100 and enter")
    assert "Stack 1,000 · 2 rounds left" in text_of(asked)
    await play(room, rig, room.ann, ("win", 500), ("win", 100))
    table = await play(room, rig, room.bob, ("win", 200))
    assert "1 round left\nYou are #2 of 2. The stack to beat is 1,600." in text_of(table)
    assert "you stand at 1,190" in text_of(table)
    table = await play(room, rig, room.cat, ("lose", 500), ("lose", 500))
    assert labels(table) == ["Share", "More…"]
    assert labels(await room.more(room.cat, table)) == ["Review", "Verify", "Share"]
    assert "#2 Bob · 1,190 · 1/2 played" in await standings(room, room.cat)
    assert await room.free(room.ann, room.bob, room.cat) == [900] * 3
    assert await room.audit() == []

    result = await end(room, admin)
    assert "Ann wins 650 chips, with a stack of 1,600." in text_of(result)
    assert "Bob is in place 2, with a stack of 1,190" in room.picture(result)[0]
    assert await room.free(room.ann, room.bob, room.cat) == [1_550, 1_290, 1_160]
    assert "tournament is over" in text_of(table)
    assert posted(room, "is open") == [announcement]
    assert "is over" in words(await room.ann.click(announcement, label="Enter"))
    assert room.env.bot.registry.tables() == []
    log = words(await room.slash(admin, "casino log"))
    assert "started tournament 1, with a fee of 100 chips and a prize of 1,000 chips" in log


async def test_its_rounds_are_proved_and_reviewed_and_reach_no_board_or_limit(room, rig):
    await start(room)
    table = await enter(room, room.ann)
    await room.sql("UPDATE allowances SET loss_limit = 0, next_loss_limit = 0")
    await deal(room.ann, table, rig, "T 6", 500)
    assert "Hint" not in labels(table)
    hint = messages.buttons(components_of(table))["Hit"]["custom_id"].replace("hit", "hint")
    assert "Hints are off in tournaments" in words(
        await room.click_id(room.ann, hint, table.message)
    )
    assert "Your stack was 1,000" in text_of(await room.more(room.ann, table))
    await room.ann.click(table, label="Stand")
    more = await room.more(room.ann, table)
    assert "Surrender was better" in words(await room.ann.click(more, label="Review"))
    assert "checks out" in words(await room.ann.click(more, label="Verify"))
    assert "tournament 1" in words(await room.slash(room.ann, "history"))
    assert "has not played" in words(await room.slash(room.ann, "stats"))
    assert "have lost 0 today" in words(await room.slash(room.ann, "break"))
    assert await room.free(room.ann) == [1_000]


async def test_it_is_apart_from_a_private_table_and_from_the_servers_settings(room, rig):
    admin = await start(room)
    private = (await room.slash(room.ann, "blackjack", private=True, bet="50")).response
    table = await enter(room, room.ann)
    await room.ann.click(table, label="+100")
    await room.configure(min_bet="200")
    await room.configure(private_tables=False)
    await room.slash(admin, "casino chips", action="set", member=room.ann, amount="0")
    rig("T T", dealer="T 9")
    await room.ann.click(table, label="Deal")
    await room.ann.click(table, label="Stand")
    assert "Stack 1,110" in text_of(table)
    assert "Bet 10 to 500" in text_of(table)
    assert "Stack" not in text_of(private)
    form = await room.ann.click(table, label="Bet…")
    refused = (await room.ann.submit_modal(form, {"amount": "all"})).response
    assert "run from 10 to 500" in text_of(refused)
    assert labels(refused) == []


async def test_the_command_brings_the_table_back_after_idling_or_a_restart(room, rig):
    await start(room, rounds=2)
    await deal(room.ann, await enter(room, room.ann), rig, "lose", 100)
    await room.restart()
    table = await enter(room, room.ann)
    assert "10♠ 8♠" in text_of(table)
    await room.wait(2 * 3_600)  # the hand stands, and then the table closes
    assert "brings it back" in text_of((await room.ann.click(table, label="Deal")).response)
    table = await play(room, rig, room.ann, ("win", 10))
    assert "Stack 910 · 0 rounds left" in text_of(table)
    await room.wait(2 * 3_600)
    assert "You have finished" in text_of(await enter(room, room.ann))


@pytest.mark.parametrize("bet", [None, 50])
async def test_plain_blackjack_leads_back_to_a_hand_in_play(room, rig, bet):
    await start(room)
    await deal(room.ann, await enter(room, room.ann), rig, "win", 100)
    back = await room.join(room.ann, bet)
    assert back.response.ephemeral
    assert ["bet was not placed" in text_of(m) for m in back.followups] == [True] * bool(bet)
    await room.ann.click(back.response, label="Stand")
    assert "Stack 1,100" in text_of(back.response)
    assert (room.tables(), await room.free(room.ann)) == ([], [1_000])


async def test_more_has_clear_and_the_standings_and_no_way_to_leave(room):
    await start(room)
    private = (await room.slash(room.ann, "blackjack", private=True, bet="50")).response
    table = await enter(room, room.ann)
    await room.ann.click(table, label="+100")
    more = await room.more(room.ann, table)
    assert labels(more) == ["Clear", "Standings"]
    assert "Tournament 1" in words(await room.ann.click(more, label="Standings"))
    assert "Ann · bet 110\n" in text_of(table)
    await room.ann.click(more, label="Clear")
    assert "Ann · bet 10\n" in text_of(table)
    assert "Ann · bet 50\n" in text_of(private)
    assert await room.free(room.ann) == [950]


async def test_play_again_brings_a_closed_table_back_while_the_tournament_runs(room, rig):
    admin = await start(room)
    closed = {who: await play(room, rig, who, ("win", 100)) for who in (room.ann, room.bob)}
    await room.wait(2 * 3_600)  # by when nothing but a click can edit their messages
    for who, table in closed.items():
        await who.click(table, label="Deal")
    for who in (room.ann, room.ann, room.bob):
        table = (await who.click(closed[who], label="Play again")).response
        assert table.ephemeral
        assert f"{who.name} · bet 10\n🏆 Stack 1,100 · 19 rounds left" in text_of(table)
    assert len(room.env.bot.registry.tables()) == 2
    await end(room, admin)
    assert labels(table) == ["Standings"]
    assert "No tournament" in words(await room.ann.click(closed[room.ann], label="Play again"))


async def test_a_stack_that_cannot_cover_a_bet_has_finished_and_gets_no_rescue(room, rig):
    admin = await start(room, rounds=5, prize="100")
    table = await play(room, rig, room.ann, ("lose", 500))
    rig("T 8", dealer="T 9")
    await room.ann.click(table, label="Deal")
    await room.ann.click(table, label="Stand")
    assert "cannot cover another bet" in text_of(table)
    scope = (
        room.env.bot.get_cog("TournamentPlay")
        .service.table_of(room.guild.id, room.ann.id)
        .view()
        .round_id
    )
    assert "You have finished" in words(
        await room.click_id(room.ann, f"u1:deal:t{scope}:0", table.message)
    )
    await play(room, rig, room.bob, *[("push", 10)] * 5)
    await end(room, admin)
    assert await room.free(room.ann, room.bob) == [1_030, 1_070]


async def test_an_unreadable_table_gives_back_its_stake_and_its_round(room, rig):
    await start(room)
    await deal(room.ann, await enter(room, room.ann), rig, "lose", 300)
    await room.sql("UPDATE tables SET snapshot = '{'")
    await room.restart()
    assert "Stack 1,000 · 20 rounds left" in text_of(await enter(room, room.ann))
    assert await room.free(room.ann) == [1_000]
