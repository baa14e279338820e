import re

import pytest

from blackjack.coach.strategy import UP_CARDS, strategy
from blackjack.rules import Rules
from bot.features.coach.screens import chart
from bot.store.chips.wallets import Member
from bot.ui.text.plain import in_plain_words
from tests.support import messages
from tests.support.room import words


def numbers(said):
    found = {1} if "ace" in said else set()
    for first, last in re.findall(r"(\d+)(?: to (\d+))?", said):
        found.update(range(int(first), int(last or first) + 1))
    return found


@pytest.mark.parametrize("changes", [{}, {"dealer_hits_soft_17": True, "decks": 1}])
def test_the_sentences_give_every_cell_of_the_chart(changes):
    found = strategy(Rules.parse(changes))
    with in_plain_words():
        said = messages.raw_text(chart.as_text(found).view.to_components())
    heard = {}
    for kind, hands, rule in re.findall(r"^\*\*(Hard|Soft|Pair) (.+)\*\*\. (.+)$", said, re.M):
        [usual] = re.findall(r"(?:Otherwise|Always): (.+)\.", rule)
        moves = dict.fromkeys(UP_CARDS, usual)
        for cards, move in re.findall(r"Against (.+?): (.+?)\.", rule):
            moves |= dict.fromkeys(numbers(cards), move)
        heard |= {(kind.lower(), n): list(moves.values()) for n in numbers(hands)}
    assert heard == {
        (row.kind, row.number): [
            best if otherwise in (best, "hit") else f"{best} (else {otherwise})"
            for best, otherwise in ((c.best.name.lower(), c.otherwise.name.lower()) for c in cells)
        ]
        for row, cells in found.chart.items()
    }
    assert len(said) < 2_600  # a translation can be half as long again


async def prefer_plain_words(room):
    settings = room.env.bot.guild_settings
    await settings.preferences.change(
        settings.today(room.guild.id), Member(room.ann.id, "Ann"), plain_words=True
    )


async def test_strategy_answers_in_sentences_for_whoever_prefers_plain_words(room):
    await prefer_plain_words(room)
    assert "Pair of aces. Always: split." in words(await room.slash(room.ann, "strategy"))
    assert "Ds double (else stand)" in words(await room.slash(room.bob, "strategy"))


@pytest.mark.table(guild={"look": "text"})
async def test_a_hint_a_drill_and_a_review_name_their_cards(room, rig):
    await prefer_plain_words(room)
    rig("T 6", dealer="T 9")
    await room.deal(room.ann)
    assert "ten of spades, six of spades (total 16)" in words(await room.click(room.ann, "Hint"))
    reviewed = words(await room.click(room.ann, "Surrender", "Review"))
    assert "six of spades against ten of spades: Surrender (with a hint) · correct" in reviewed
    assert "one card face down" in words(await room.slash(room.ann, "train"))
