"""Last week's boards, and the board of bets won."""

from dataclasses import astuple
from fractions import Fraction
from types import SimpleNamespace
from typing import get_args

import pytest
from sqlalchemy import select

from blackjack import Rules
from bot.features.leaderboard import screens
from bot.features.leaderboard.store import boards
from bot.features.leaderboard.store.boards import Board, Past, Standing
from bot.features.leaderboard.store.seasons import HONOURED, Hall, Season
from bot.features.tournaments.store import results
from bot.features.tournaments.store.results import Placed
from bot.store.db import schema
from bot.store.db.database import open_database
from bot.store.guilds.settings import Guild, GuildSettings, instant
from bot.store.play import tallies
from bot.store.play.tallies import ONE_BET, Grade, Period, Result, Tally
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.text import currency
from tests.features.leaderboard.test_commands import board
from tests.support import messages, samples
from tests.support.results import count, played
from tests.support.room import text_of

DAY = 86_400
MONDAY = 4 * DAY  # in 1970
ANN, BOB = SimpleNamespace(id=1, name="Ann"), SimpleNamespace(id=2, name="Bob")


def at(seconds, zone="UTC"):
    return Guild(9, GuildSettings(time_zone=zone, accuracy_decisions=1), seconds)


async def scores(database, guild, period, which=Board.PROFIT):
    page = await database.read(boards.page, guild, which, period, 1)
    return {standing.name: standing.score for standing in page.standings}


@pytest.mark.both_databases
async def test_last_week_outlasts_a_new_weeks_round_and_takes_a_late_grade(database):
    sunday, monday = at(MONDAY + 7 * DAY - 1), at(MONDAY + 7 * DAY)
    await database.write(count, sunday, ANN, [30])
    await database.write(count, sunday, BOB, [20])
    await database.write(count, monday, ANN, [-5])

    def grade(connection):
        batch = tallies.TallyBatch(connection, [(9, ANN.id)])
        batch.grade(9, ANN.id, {Period.WEEK: sunday.week}, Grade(4, 3, 0, 0))
        batch.write_grades(connection)

    await database.write(grade)
    assert await scores(database, monday, Past.WEEK) == {"Ann": 3_000, "Bob": 2_000}
    assert await scores(database, monday, Period.WEEK) == {"Ann": -500}
    assert await scores(database, monday, Past.WEEK, Board.ACCURACY) == {"Ann": 7_500}
    assert await scores(database, monday, Period.WEEK, Board.ACCURACY) == {}
    assert await scores(database, at(MONDAY + 21 * DAY), Past.WEEK) == {}


@pytest.mark.both_databases
async def test_a_zone_that_takes_the_week_back_loses_nothing_and_old_weeks_go(database):
    for week in range(4):
        await database.write(count, at(MONDAY + 7 * week * DAY), ANN, [week])
    await database.write(count, at(MONDAY + 21 * DAY, "America/Lima"), ANN, [10])
    assert await scores(database, at(MONDAY + 22 * DAY), Past.WEEK) == {"Ann": 1_200}
    assert await scores(database, at(MONDAY + 22 * DAY), Period.WEEK) == {"Ann": 300}
    weeks = select(schema.tallies.c.net).filter_by(period="week").order_by(schema.tallies.c.epoch)
    assert await database.read(lambda c: c.scalars(weeks).all()) == [100, 1_200, 300]


@pytest.mark.parametrize("pays", get_args(Rules.__annotations__["blackjack_pays"]))
def test_every_payout_is_counted_exactly_whatever_the_bet(pays):
    for bet in (100, 300, 700, 99_999_999_900):
        natural = Rules(blackjack_pays=pays).natural_win(bet)
        for net in (natural, natural - bet // 2, -bet // 2, -bet * 17 // 2):
            counted = Tally().after(Result(1, bet, net, bet=bet)).bets_won
            assert Fraction(counted, ONE_BET) == Fraction(net, bet)


@pytest.mark.table(guild={"look": "text"})
async def test_bets_won_ignores_the_size_of_bets_and_needs_fifty_rounds(room, rig):
    await played(room, room.ann, [3, -3] * 24 + [4.5], bet=3)
    await played(room, room.bob, [900, -900] * 24 + [1_800, 1_350], bet=900)
    await played(room, room.cat, [9_000] * 49, bet=9_000)
    shown = await board(room, room.ann, board="bets")
    assert "#1 Bob · +3.5 🥇\nAnn, you need 50 rounds to get on this board, and" in shown
    assert "you have played 49." in shown
    rig("5 6", dealer="T 9", then="T")
    await room.deal(room.ann, bet=7)
    await room.click(room.ann, "Double", "Leave")
    tied = "#1 Ann · +3.5 🥇\n#1 Bob · +3.5 🥇\nAnn, you are #1 of 2"
    assert tied in await board(room, room.ann, board="bets", period="week")
    assert "Nobody was on it." in await board(room, room.ann, board="bets", period="last_week")

    await room.restart(away=4 * DAY)
    await room.play(rig, room.ann, "lose")
    shown = (await room.slash(room.ann, "leaderboard", board="bets")).response
    await room.ann.select(shown, ["bets_last_week"], custom_id="u1:board:over:0")
    assert f"Most bets won · Last week\n{tied}" in text_of(shown)
    assert "Cat, you are not on" in await board(room, room.cat, board="bets", period="last_week")


async def test_rounds_from_before_the_board_keep_their_figures_and_do_not_count(tmp_path):
    path = samples.load(tmp_path / "old.db", samples.DUMPS[0])
    before = samples.contents(path)["tallies"]
    async with open_database(path, owner=True):
        pass
    assert before
    assert samples.contents(path)["tallies"] == {(*row, 0, 0) for row in before}


def test_the_fullest_hall_of_fame_fits_in_a_message():
    most = [Standing(1, 2**62 + n, "@" * 32, 2**62 + 1) for n in range(10)]
    ended = Season(99, instant(2**32), dict.fromkeys(HONOURED, most))
    podium = tuple(Placed(*astuple(each), 0, 0) for each in most)
    hall = Hall(1, 9, (ended,) * 2, (results.Past(99, 2**32, 5_000, podium),) * 3)
    with currency.named("@" * 20, ""):
        fullest = (screens.hall_of_fame(hall, Period.ALL), screens.season_ended(ended, 10**12))
    for screen in fullest:
        written = messages.raw_text(screen.view.to_components())
        assert "Others tied with them." in written
        assert text.length(written) <= layout.MOST_TEXT
