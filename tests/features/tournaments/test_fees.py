"""Where an entry meets limits, breaks, bars, deletions, seasons and pruning."""

import pytest

from bot.features import plugins
from bot.store.backup import pruning
from bot.store.chips import ledger
from bot.store.db.shards import EVERY_SHARD
from tests.features.tournaments.steps import TEXT, confirm, deal, end, enter, play, standings, start
from tests.support import messages
from tests.support.panels import delete, press
from tests.support.room import components_of, text_of, words

pytestmark = pytest.mark.table(guild=TEXT)


async def take_break(room, who):
    shown = (await room.slash(who, "break")).response
    await who.click(shown, label="A day")
    asked = text_of(shown)
    await who.click(shown, label="Start my break")
    return asked


async def set_limit(room, who, typed):
    form = await who.click((await room.slash(who, "break")).response, label="Set a limit…")
    await who.submit_modal(form, {"limit": typed})


async def test_a_fee_counts_toward_the_loss_limit_and_a_prize_does_not_extend_it(room, rig):
    admin = await start(room, rounds=1, fee="100", prize="5k")
    await set_limit(room, room.ann, "150")
    await set_limit(room, room.cat, "99")
    assert "daily loss limit of 99" in text_of(await enter(room, room.cat))
    await play(room, rig, room.ann, ("win", 500))
    await play(room, rig, room.bob, ("lose", 10))
    await end(room, admin)
    assert "lets you put down 50 more" in words(await room.join(room.ann, 60))
    await confirm(room, admin, "start", "Start", fee="50")
    await enter(room, room.ann)
    await confirm(room, admin, "cancel", "Call it off")
    assert "have lost 100 today" in words(await room.slash(room.ann, "break"))


@pytest.mark.table(guild={"look": "text"})
async def test_a_new_account_may_enter_only_for_free(room):
    admin = await start(room, fee="1")
    assert "cannot pay a fee yet" in text_of(await enter(room, room.ann))
    await confirm(room, admin, "cancel", "Call it off")
    await confirm(room, admin, "start", "Start")
    assert "Stack 1,000" in text_of(await enter(room, room.ann))


async def test_a_fee_is_paid_once_from_free_chips_and_only_for_the_tournament_shown(room):
    admin = await start(room, fee="600")
    first, second, stale, poor = [
        (await room.slash(who, "tournament play")).response
        for who in (room.ann, room.ann, room.bob, room.cat)
    ]
    await room.ann.click(first, label="Pay 600 and enter")
    await room.ann.click(second, label="Pay 600 and enter")
    await room.join(room.cat, 500)
    assert "you have 500" in words(await room.cat.click(poor, label="Pay 600 and enter"))
    assert await room.free(room.ann) == [400]
    await confirm(room, admin, "cancel", "Call it off")
    await confirm(room, admin, "start", "Start", fee="900")
    assert "Nothing was done" in words(await room.bob.click(stale, label="Pay 600 and enter"))
    assert "Tournament 2" in text_of(stale)
    assert "Bob" not in await standings(room, room.ann)


async def test_a_break_returns_the_fee_before_a_card_and_holds_the_entry_after(room, rig):
    admin = await start(room, rounds=3, hours=100, fee="100")
    unplayed = await enter(room, room.ann)
    await room.ann.click(unplayed, label="+100")
    assert "tournament" not in await take_break(room, room.ann)
    assert "has closed" in text_of(unplayed)
    assert "on a break" in text_of(await enter(room, room.ann))
    table = await enter(room, room.bob)
    await deal(room.bob, table, rig, "win", 100)
    double = messages.buttons(components_of(table))["Double"]["custom_id"]
    assert "Your 2 unplayed rounds in tournament 1" in await take_break(room, room.bob)
    assert "on a break" in words(await room.click_id(room.bob, double, table.message))
    await room.bob.click(table, label="Stand")
    assert "on a break" in words(await room.bob.click(table, label="Deal"))
    assert await room.free(room.ann, room.bob) == [1_000, 900]
    await room.wait(3_601)
    assert "on a break" in text_of(await enter(room, room.bob))
    await room.restart(away=2 * 86_400)
    await room.wait(3_601)
    await play(room, rig, room.bob, ("win", 10), ("win", 20))
    await play(room, rig, room.ann, ("lose", 10))
    assert "Bob wins 140 chips, with a stack of 1,130" in text_of(await end(room, admin))


async def test_a_break_or_a_deletion_says_what_it_would_lose(room, rig):
    await start(room, rounds=20, hours=72, fee="900")
    await play(room, rig, room.ann, ("win", 10))
    said = words(await press(room, room.ann, "break", "A week"))
    assert f"You lose 19 unplayed rounds in tournament 1, in {room.channel.mention}" in said
    assert "Your fee of 900 is not returned." in said
    said = words(await press(room, room.ann, "mydata", "Delete…"))
    assert "You lose your entry in tournament 1" in said
    assert "Your fee of 900 is not returned." in said


async def test_a_barred_member_wins_nothing_unless_let_back(room, rig):
    admin = await start(room, rounds=2, fee="100")
    for who, bet in ((room.ann, 300), (room.bob, 200), (room.cat, 100)):
        await play(room, rig, who, ("win", bet))
    for who, barred in ((room.ann, True), (room.bob, True), (room.bob, False)):
        await room.slash(admin, "casino bar", member=who, barred=barred)
    assert "Ann · no place" in await standings(room, room.cat)
    assert "barred" in words(await room.ann.click(await enter(room, room.ann), label="Deal"))
    await play(room, rig, room.bob, ("win", 10))
    await end(room, admin)
    assert await room.free(room.ann, room.bob, room.cat) == [900, 1_110, 990]


async def test_deleting_leaves_the_fee_in_and_allows_no_second_entry(room, rig):
    admin = await start(room, rounds=2, fee="100")
    await play(room, rig, room.ann, ("win", 500))
    await play(room, rig, room.bob, ("lose", 10))
    await delete(room, room.ann)
    assert await room.audit() == []
    assert "*A deleted player* · no place" in await standings(room, room.bob)
    assert "one entry" in text_of(await enter(room, room.ann))
    await end(room, admin)
    assert await room.free(room.bob) == [1_100]


@pytest.mark.parametrize(("command", "label"), [("cancel", "Call it off"), ("end", "End it now")])
async def test_a_fee_shelters_nothing_from_a_reset(room, rig, command, label):
    admin = await start(room, rounds=1, fee="900")
    table = await enter(room, room.ann)
    await deal(room.ann, table, rig, "win", 100)
    asked = (await room.slash(admin, "casino season", balances="reset")).response
    await admin.click(asked, label="End season 1")
    await room.ann.click(table, label="Stand")  # the tournament itself goes on
    await play(room, rig, room.bob, ("lose", 10))
    await confirm(room, admin, command, label)
    assert await room.free(room.ann, room.bob) == [1_000, 1_000]


async def test_pruning_and_disowning_keep_a_live_stack_equal_to_its_entries(room, rig):
    await start(room, fee="100")
    table = await play(room, rig, room.ann, ("win", 500), ("lose", 30))
    await room.ann.click(table, label="+100")
    batch = await room.database.read(pruning.Walk(EVERY_SHARD, plugins.consumers(), 2**40).step)
    assert len(batch) == 2
    await room.database.write(pruning.prune, batch)
    assert await room.audit() == []
    assert await room.database.write(ledger.disown_oldest, room.guild.id, room.ann.id, 1)


async def test_the_audit_finds_a_wrong_stack_stake_or_pool(room):
    await start(room, fee="100")
    await enter(room, room.ann)
    for table, column, fault in [
        ("entries", "stack", "a stake of 0.01 is held"),
        ("entries", "free", "the tournament stack and its entries differ by 0.01"),
        ("tournaments", "pool", "differ by -0.01"),
    ]:
        await room.sql(f"UPDATE {table} SET {column} = {column} + 1")
        assert fault in " ".join(await room.audit())
    await room.sql("UPDATE entries SET free = free - 1, stack = stack - 1")
    await room.sql("UPDATE tournaments SET pool = pool - 1")
