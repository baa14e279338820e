import json
from dataclasses import replace
from itertools import pairwise

import pytest

from benchmarks.exact_edge import exact_edge
from blackjack import Rules
from blackjack.cards import DECK, format_cards
from blackjack.proof import differences
from blackjack.rules import PRESETS
from bot.core.refusals import Refusal, Why
from bot.features.privacy import service as privacy
from bot.store.chips import allowances
from bot.store.chips.audit import faults
from bot.store.chips.wallets import Member
from bot.store.play import rounds
from bot.tables import betting, shoe_edge
from bot.tables.snapshot import held_by
from tests.support import samples
from tests.support.bare_table import BareTable
from tests.support.offline import registry_on
from tests.support.writing import held

VEGAS = Rules.parse({"preset": "vegas"})
ANN, BOB = Member(1, "Ann"), Member(2, "Bob")
GUILD, DAY = 9, 86_400


def without(points, decks=3):
    return format_cards(card for card in DECK * decks if card.points in points)


GOOD = without({4, 5, 6})  # worth about 4.5% to the player
BAD = without({10}, 2)


def play(bare, bets):
    bare.deal(bets)
    bare.stand_out()


def test_a_shoe_lasts_until_its_penetration():
    bare = BareTable(VEGAS, cents=10**8)
    for _ in range(120):
        play(bare, {1: 5})
    records = [json.loads(record) for record in bare.records]
    assert len({record["shoe"] for record in records}) >= 3
    for before, after in pairwise(records):
        out = f"{before['proof']['dealt']} {before['cards']}".split()
        shoe = (after["shoe"], after["number"], after["proof"]["dealt"].split())
        if len(out) >= 234:
            assert shoe == (after["round"], 1, [])
        else:
            assert shoe == (before["shoe"], before["number"] + 1, out)


def test_a_latecomer_or_a_small_bettor_may_bet_the_maximum():
    bare = BareTable(VEGAS, cents=10**8)
    play(bare, {1: 5})
    play(bare, {1: 10_000, 2: 10_000})
    assert json.loads(bare.records[-1])["bets"] == [10_000, 10_000]


@pytest.mark.parametrize(
    ("preset", "house_edge"),
    [("classic", 0.00196), ("casino", 0.00457), ("vegas", 0.0033), ("single-deck", 0.01563)],
)
def test_the_estimate_of_a_fresh_shoe_is_a_little_high(preset, house_edge):
    rules = PRESETS[preset]
    assert 0 < shoe_edge.estimate(rules, "") + house_edge < 0.007 / rules.decks


@pytest.mark.parametrize("dealt", [GOOD, BAD], ids=["good", "bad"])
def test_the_estimate_of_a_dealt_shoe_is_a_little_high(dealt):
    exact = exact_edge(VEGAS, shoe_edge.cards_left(VEGAS, dealt))
    assert abs(exact) > 0.02
    assert 0 < shoe_edge.estimate(VEGAS, dealt) - exact < 0.0015


@pytest.mark.parametrize("left", [{10}, {1, 10}, {1, 2, 3}])
def test_a_shoe_that_has_run_out_of_some_cards_has_an_estimate(left):
    assert -1 <= shoe_edge.estimate(VEGAS, without(set(range(1, 11)) - left, 6)) < 3


class Casino:
    """Real tables on vegas, whose shoes a test chooses."""

    def __init__(self, database, **settings):
        self.database, self.now = database, 1_000 * DAY
        settings = {"rules": VEGAS.switches(), "starting_chips": 10**6} | settings
        self.registry = registry_on(database, lambda: self.now, **settings)

    async def bet(self, channel, member, bet, dealt):
        def stack(draft, _):
            draft.table = replace(
                draft.table, shoe=replace(draft.table.shoe, id="0" * 16, number=9, dealt=dealt)
            )

        table = await self.registry.join(GUILD, channel, member, str(bet))
        await table.do(member, stack)
        return table

    async def shuffles(self, bet, dealt=GOOD, member=ANN):
        """Play a round at a new table, and say whether its shoe was shuffled first."""
        table = await self.bet(100, member, bet, dealt)
        round_id = table.view().round_id
        await table.do(member, betting.ready, round_id, 1)
        await table.close()
        self.registry.table_changed(table)
        record = (await self.database.read(rounds.find, GUILD, round_id)).record
        early = table.view().shuffled_early
        assert (record["bets"], differences(record)) == ([bet], [])
        assert (record["shoe"], record["number"], record["proof"]["dealt"]) == (
            (round_id, 1, "") if early else ("0" * 16, 9, dealt)
        )
        return early

    async def gained(self):
        guild = self.registry.context.guild_settings.today(GUILD)
        return (await self.database.read(allowances.today, guild, ANN.user_id)).expected_gain / 100


@pytest.fixture
async def casino(database):
    made = Casino(database)
    yield made
    await made.registry.context.tasks.stop()
    assert await database.read(faults, held_by) == []


@pytest.mark.both_databases
async def test_a_good_shoe_is_shuffled_once_a_member_has_gained_enough_that_day(casino):
    assert not await casino.shuffles(4_000)
    assert 125 < await casino.gained() < 250
    assert await casino.shuffles(4_000)
    assert not await casino.shuffles(100)
    assert not await casino.shuffles(4_000, member=BOB)
    casino.now += DAY
    assert not await casino.shuffles(4_000)


async def test_a_bad_shoe_is_never_shuffled_and_playing_it_makes_room(casino):
    assert await casino.shuffles(10_000)
    assert not await casino.shuffles(10_000, BAD)
    assert not await casino.shuffles(10_000)


async def test_the_cap_follows_the_daily_bonus(database):
    casino = Casino(database, daily_chips=0)
    assert await casino.shuffles(5)
    await casino.registry.context.tasks.stop()


async def test_a_restart_and_a_deletion_keep_what_was_gained(casino, database):
    await casino.shuffles(4_000)
    gained, restarted = await casino.gained(), Casino(database)
    await privacy.forget(casino.registry, ANN.user_id)
    assert await restarted.gained() == gained > 0
    await database.write(lambda c: c.exec_driver_sql("UPDATE allowances SET deleted_season = NULL"))
    assert await restarted.shuffles(4_000)  # with new starting chips
    await restarted.registry.context.tasks.stop()


async def test_two_tables_cannot_use_the_same_room_at_once(casino, database):
    one, other = [await casino.bet(channel, ANN, 4_000, GOOD) for channel in (100, 200)]
    round_id = other.view().round_id
    for table in (one, other):
        await table.do(ANN, betting.join)  # so that neither has a wallet to read again
    async with held(database) as queue:
        first = await queue(one.do(ANN, betting.ready, one.view().round_id, 1))
        second = await queue(other.do(ANN, betting.ready, round_id, 2))
    await first
    with pytest.raises(Refusal) as refused:
        await second
    assert refused.value.why is Why.STALE
    await other.do(ANN, betting.ready, round_id, 3)
    assert (one.view().shuffled_early, other.view().shuffled_early) == (False, True)
    ((resumed, _),) = [t for t in (await Casino(database).registry.restore())[0] if t[0].id == 200]
    assert resumed.view().shuffled_early


async def test_a_deal_by_the_clock_is_tried_again_if_another_table_used_the_room(casino, database):
    await casino.registry.join(GUILD, 100, BOB, None)
    table = await casino.bet(100, ANN, 4_000, GOOD)
    await table.do(ANN, betting.ready, table.view().round_id, 1)
    used_up = "UPDATE allowances SET expected_gain = 25000"
    await database.write(lambda c: c.exec_driver_sql(used_up))
    timers = casino.registry.context.tasks
    await timers.latest()
    assert table.view().counting_down
    await table.do(BOB, betting.join)  # which waits for the wallets to be read again
    await timers.latest()
    assert table.view().shuffled_early


async def test_nothing_is_counted_where_every_round_is_shuffled(casino):
    table = await casino.registry.join(GUILD, 100, ANN, "10000", private=True)
    await table.do(ANN, betting.ready, table.view().round_id, 1)
    await samples.stand_out(table, ANN)
    assert await casino.gained() == 0
