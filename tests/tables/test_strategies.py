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
    changes = [known.latest(Rules(decks=decks), "Ann") for decks in range(1, 7)]
    others = [known.latest(Rules(decks=7), "Bob"), known.of(Rules(decks=8))]
    found = await asyncio.gather(*changes, *others)
    assert [each and each.house_edge for each in found] == [None] * 5 + [6, 7, 8]
    assert computed == [1, 6, 7, 8]  # the first had begun
    assert (await known.of(Rules(decks=6))).house_edge == 6
    assert computed == [1, 6, 7, 8]
