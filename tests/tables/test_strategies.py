import asyncio

from blackjack import Rules
from blackjack.coach.strategy import Strategy
from bot.tables import strategies


async def test_superseded_rules_are_not_computed(monkeypatch):
    computed = []

    def compute(rules):
        computed.append(rules.decks)
        return Strategy(rules.decks, {})

    monkeypatch.setattr(strategies, "strategy", compute)
    known = strategies.Strategies()
    changes = [known.if_wanted(Rules(decks=n), lambda n=n: n in (1, 6)) for n in range(1, 7)]
    others = [known.of(Rules(decks=7)), known.of(Rules(decks=8))]
    found = await asyncio.gather(*changes, *others)
    assert [each and each.house_edge for each in found] == [1, *[None] * 4, 6, 7, 8]
    assert computed == [1, 6, 7, 8]
    assert (await known.of(Rules(decks=6))).house_edge == 6
    assert computed == [1, 6, 7, 8]
