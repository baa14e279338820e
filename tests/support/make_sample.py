"""Run ``python -m tests.support.make_sample`` before a release that changes a stored format.

It plays a small server with the real shuffle, and adds its database to tests/fixtures with what
finishing its rounds gives. Check those payouts against the cards, and never change the files again.
"""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import count
from pathlib import Path
from random import Random

from blackjack.actions import Action
from blackjack.rules import PRESETS
from blackjack.shoe import Shoe, seed
from bot.features import plugins
from bot.features.admin.service import AdminActions
from bot.features.cashier import opening
from bot.features.cashier.store import transfers
from bot.features.coach.store import drills
from bot.features.duels.service import Duels
from bot.features.duels.store import challenges
from bot.features.economy import service as economy
from bot.features.fairness.store import phrases
from bot.features.import_export.readers.entries import Parsed
from bot.features.import_export.readers.faults import on_line
from bot.features.import_export.service import Importer, quietly
from bot.features.limits import service as limits
from bot.features.puzzle import hands
from bot.features.puzzle import store as puzzles
from bot.features.rewards.challenges import Challenge
from bot.features.rewards.counting import Count
from bot.features.rewards.store import claims
from bot.features.roles.service import Shop
from bot.features.roles.store import champions, listings
from bot.features.seasons import service as seasons_service
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.store import announcements
from bot.features.tournaments.terms import Terms
from bot.store.backup import pruning
from bot.store.chips.limits import Ages
from bot.store.chips.wallets import Member, Phrase
from bot.store.db import metadata, shard_requests, timers
from bot.store.db.database import open_database
from bot.store.play import tables
from bot.tables import betting, dealing, seats, snapshot
from bot.tables.state import Place
from tests.support import samples
from tests.support.offline import read_feed
from tests.support.roles import FakeRoles
from tests.support.samples import GUILD, NOW

NAMES = ("Ann", "Bob", "Cát", "Dan O'Dd", "Eve", "Fay", "Gus", "Hal", "Ivy")
ANN, BOB, CAT, DAN, EVE, FAY, GUS, HAL, IVY = (
    Member(800_000_000_000_000_000 + n, name) for n, name in enumerate(NAMES, 1)
)
BETTING, COUNTING_DOWN, INSURANCE, TURN, SPLIT, SETTLED, LONG_SHOE, VOID = range(101, 109)
TOGETHER, SHOWN_IN, THREAD, PARENT, ENTERED_IN = range(109, 114)
DUELLED_IN = 115
SOLD, AWARDED = 201, 202
LOW, TEN = "23456", "TJQK"


async def deal(registry, channel, bets, *wanted, **kind):
    """``wanted`` is the ranks that each card may have. The last click's id is chosen to suit."""
    for member, bet in bets.items():
        table = await registry.join(GUILD, channel, member, str(bet), **kind)
    return await press_deal(registry, table, bets, *wanted)


async def press_deal(registry, table, members, *wanted):
    *others, last = members
    for member in others:
        await table.do(member, betting.ready, table.view().round_id, member.user_id)
    stored = await registry.context.database.read(tables.every)
    (state,) = (snapshot.load(each) for each in stored if each.id == table.id)
    seeds = [player.seed for player in state.players if player.seed]

    def suits(click):
        decks = state.settings.rules.decks
        shoe = Shoe.shuffled(decks, state.secret, (*seeds, seed(click, "")), state.shoe.dealt)
        for ranks in wanted:
            card, shoe = shoe.draw()
            if str(card)[0] not in ranks:
                return False
        return True

    await table.do(last, betting.ready, state.round_id, next(filter(suits, count(1))))
    return table


async def act(table, member, *actions):
    for action in actions:
        view = table.view()
        await table.do(member, dealing.act, view.round_id, view.decisions or view.decision, action)


async def the_shop(registry):
    write, guild = registry.context.database.write, registry.context.guild_settings.today(GUILD)
    await write(listings.note_made, GUILD, SOLD)
    await write(listings.add, guild, 1, listings.Offer(SOLD, 2_000, 30), None)
    await write(champions.name_role, guild, 1, "tournament", AWARDED, None)
    shop = Shop(registry, FakeRoles())
    await shop.buy(GUILD, BOB, await shop.quote(GUILD, BOB, SOLD))


async def a_tournament(registry, terms):
    """Gus has been dealt blackjack, and Hal's hand is in play."""
    service = Tournaments(registry)
    tournament = await service.start(GUILD, 1, Place(ENTERED_IN), terms)
    posted = announcements.Posted(GUILD, tournament.number, ENTERED_IN, tournament.number, 0, 0)
    await registry.context.database.write(announcements.save, posted)
    for member, place, cards in ((GUS, ENTERED_IN, "A"), (HAL, ENTERED_IN + 1, LOW)):
        await service.enter(GUILD, tournament.number, member, Ages(0, 0))
        table = await service.seat(tournament, Place(place), member)
        await table.do(member, betting.join, "100")
        await press_deal(registry, table, [member], cards, "789", TEN)


async def a_duel(registry, *wanted):
    """Of one round, which Bob bets 100 on and Ann 30. Whoever drew the lot plays first."""
    service, asked = Duels(registry, None, None), challenges.Challenge(BOB, "40", 1)
    duel = await service.offer(GUILD, DUELLED_IN, ANN, Ages(0, 0), asked)
    duel, _ = await service.accept(GUILD, duel.id, BOB, Ages(0, 0))
    table = await service.seat(duel, Place(DUELLED_IN), BOB, ANN, "en")
    await table.do(BOB, betting.join, "100")
    await table.do(ANN, betting.join, "30")
    order = [Member(player.user_id, player.name) for player in table.view().players]
    return await press_deal(registry, table, order, *wanted)


async def a_waiting_sale(registry):
    """Dan's, from when the cashier was on."""
    guild = opening.at_rate(registry.context.guild_settings.today(GUILD), Fraction(2))
    asked = (transfers.Step.SELL, "30", 0)
    await registry.context.database.write(transfers.begin, guild, "0badcafe", DAN, asked)


async def the_rewards(registry):
    """Ann has been paid for a challenge, and has answered one hand of the puzzle."""
    write, guild = registry.context.database.write, registry.context.guild_settings.today(GUILD)
    await deal(registry, VOID, {ANN: 5}, "A", "789", TEN)
    await registry.at(VOID).close()
    await read_feed(registry.context.database)
    await write(claims.collect, guild, ANN, [Challenge(Count.BLACKJACKS, 1)])
    drawn = await write(puzzles.keep, guild, hands.draw(guild.day, PRESETS["classic"], Random(1)))
    await write(puzzles.answer, guild, ANN, 0, *hands.marked(drawn, [Action.HIT]))


async def the_past(database):
    """A pruned round, a voided one, and a row in each table that a round does not fill."""
    registry = await samples.resumed(database, NOW - 400 * 86_400)
    table = await deal(registry, VOID, {ANN: 5}, TEN, TEN, TEN, "9")
    await samples.stand_out(table, ANN)
    await read_feed(database)
    old = await database.read(pruning.Walk(database.shards, plugins.consumers(), NOW).step)
    await database.write(pruning.prune, old)
    await deal(registry, VOID, {ANN: 5}, TEN, TEN, TEN, "9")
    await database.write(lambda c: c.exec_driver_sql("UPDATE tables SET snapshot = ''"))
    registry = samples.registry_on(database, lambda: NOW - 86_400)
    await registry.restore()
    await read_feed(database)  # which leaves a cursor

    admin, guilds = (
        AdminActions(registry, GUILD, 1),
        registry.context.guild_settings,
    )
    vegas = replace(PRESETS["vegas"], blackjack_pays="6:5").switches()
    await admin.configure(time_zone="Europe/Paris", channel_rules={LONG_SHOE: vegas})
    await admin.configure(channel_settings={PARENT: {"seats": 2}})
    await guilds.change(GUILD, lambda _: {"lobbies": {PARENT: (1, 2)}}, lambda *_: None)
    await economy.daily(registry, GUILD, BOB)
    await economy.give(registry, GUILD, BOB, CAT, "50", account_made=0, joined=0)
    await limits.set_loss_limit(registry, GUILD, DAN, 90_000)
    await limits.start_break(registry, 7, 30 * 86_400)
    await seasons_service.end(registry, GUILD, 1, 1, reset=False)
    parsed, importer = Parsed(), Importer(registry)
    parsed.add(on_line(1), str(EVE.user_id), Decimal("1234.5"), EVE.name)
    preview = await importer.preview(GUILD, parsed, quietly)
    await importer.apply(GUILD, preview.job_id, 1, quietly)
    await database.write(drills.answered, guilds.today(GUILD), ANN, "T6T", False)
    await database.write(phrases.keep, guilds.today(GUILD), CAT, Phrase("añejo"))
    chosen = {
        "ping": True,
        "language": "de",
        "plain_words": True,
        "extra_time": True,
        "felt": "blue",
    }
    await guilds.preferences.change(guilds.today(GUILD), ANN, **chosen)
    await the_rewards(registry)
    table = await a_duel(registry, TEN, TEN, "789", TEN, TEN)
    await table.close()
    await samples.pay_duels(registry)
    await a_waiting_sale(registry)
    await the_shop(registry)
    await a_tournament(registry, Terms(rounds=1, fee=10))
    await Tournaments(registry).finish(GUILD, 1)
    await database.write(timers.schedule, timers.Timer("sample", GUILD, NOW + 86_400, every=86_400))
    await database.write(metadata.remember, metadata.COMMANDS, "0" * 64)
    await database.write(shard_requests.leave, shard_requests.Request.WITHDRAW, 7, [GUILD])


async def the_present(database):
    registry = await samples.resumed(database, NOW - 60)
    await registry.join(GUILD, BETTING, ANN, "25")
    await registry.join(GUILD, COUNTING_DOWN, BOB, "10")
    table = await registry.join(GUILD, COUNTING_DOWN, CAT, "15")
    await table.do(CAT, betting.ready, table.view().round_id, 1)

    table = await deal(registry, INSURANCE, {DAN: 35, ANN: 20}, TEN, LOW, "A", LOW, LOW, TEN)
    await act(table, DAN, Action.INSURE)

    table = await deal(
        registry, TURN, {EVE: 100, FAY: 45}, TEN, LOW, "789", LOW, LOW, language="fr"
    )
    await act(table, EVE, Action.SURRENDER)
    await table.do(FAY, dealing.ask_hint, table.view().round_id, table.view().decision)
    await registry.join(GUILD, TURN, BOB, "5")

    table = await deal(registry, SPLIT, {GUS: 50}, "8", LOW, "8", TEN, "23")
    await act(table, GUS, Action.SPLIT, Action.DOUBLE)

    await deal(registry, SETTLED, {HAL: 15}, "A", "789", TEN)

    await deal(registry, LONG_SHOE, {IVY: 7}, "A", "789", TEN)
    await deal(registry, LONG_SHOE, {IVY: 20}, TEN, "789", TEN)

    # The last seat moves first, and the first is still to move.
    firsts, seconds = (TEN, TEN, LOW), (TEN, "789", "2345")
    bets = {ANN: 30, EVE: 40, HAL: 60}
    table = await deal(registry, TOGETHER, bets, *firsts, "789", *seconds, together=True)
    await act(table, HAL, Action.HIT)
    await act(table, EVE, Action.STAND)

    table = await deal(registry, SHOWN_IN, {FAY: 55}, LOW, "789", "234", private=True)
    await act(table, FAY, Action.HIT)

    for member in (ANN, BOB):
        table = await registry.join(GUILD, THREAD, member, "5", parent_id=PARENT, overflow=True)
    await table.do(GUS, seats.join_queue, 25)

    await a_duel(registry, TEN, TEN, "789", TEN, TEN)
    await a_tournament(registry, Terms(rounds=2, fee=25, prize=100, weekly=True))


async def make(scratch):
    async with open_database(path := scratch / "upcard.db", owner=True) as database:
        await the_past(database)
        await the_present(database)
    with closing(sqlite3.connect(path)) as connection:
        dump = "\n".join(connection.iterdump()) + "\n"
    finished = json.dumps(await samples.finish(path), indent=1, ensure_ascii=False) + "\n"
    return {".sql": dump, ".json": finished}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        texts = asyncio.run(make(Path(folder)))
    for suffix, text in texts.items():
        made = samples.FIXTURES / f"database-{len(samples.DUMPS) + 1:02}{suffix}"
        made.write_text(text, "utf-8", newline="\n")
        print(made)
