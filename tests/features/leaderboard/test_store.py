import random

import pytest

from bot.features.leaderboard.store import boards
from bot.features.leaderboard.store.boards import Board
from bot.store.chips import ledger, wallets
from bot.store.guilds.settings import Guild, GuildSettings
from bot.store.play.tallies import Period

SERVER = Guild(9, GuildSettings(starting_chips=0), 0)


@pytest.mark.both_databases
async def test_every_page_agrees_with_a_plain_sort_ties_included(database):
    chance = random.Random(1)
    scores = {user: chance.randrange(1, 7) for user in range(1, 48)}

    def fill(connection):
        for user, cents in scores.items():
            wallets.welcome(connection, SERVER, wallets.Member(user, "P"))
            ledger.post(connection, SERVER, [ledger.grant(user, cents, ledger.Reason.DAILY)])

    await database.write(fill)
    ranks = {user: 1 + sum(other > s for other in scores.values()) for user, s in scores.items()}
    listed = []
    for number in range(1, 6):
        page = await database.read(boards.page, SERVER, Board.CHIPS, Period.ALL, number, number)
        assert (page.members, page.last, page.own.rank) == (47, 5, ranks[number])
        listed += [(standing.rank, standing.user_id) for standing in page.standings]
    assert listed == sorted((rank, user) for user, rank in ranks.items())
