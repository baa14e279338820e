import hashlib
from collections import Counter

import pytest

from blackjack import BlackjackError, Rules, Shoe, shoe
from blackjack.cards import DECK, format_cards

SECRET = bytes(range(32))


def draw(source, count):
    cards = []
    for _ in range(count):
        card, source = source.draw()
        cards.append(card)
    return cards


def test_the_published_vector():
    seeds = ["1234567890123456789:", "987654321098765432:añejo"]
    cards = draw(Shoe.shuffled(6, SECRET, seeds, dealt="AS KD"), 12)
    assert shoe.commitment(SECRET).startswith("630dcd2966c43366")
    assert format_cards(cards) == "3D 9D AS KS AC 3D KC 8C 3C 8H TD AH"


@pytest.mark.parametrize("decks", range(1, 9))
def test_each_deck_has_52_different_cards(decks):
    counts = Counter(draw(Shoe.shuffled(decks, SECRET, ["1:"]), 52 * decks))
    assert len(counts) == 52
    assert set(counts.values()) == {decks}


def test_an_empty_shoe_is_followed_by_a_full_one_on_the_same_stream():
    cards = draw(Shoe.shuffled(1, SECRET, ["1:"]), 104)
    assert sorted(cards[52:]) == sorted(DECK)
    assert cards[52:] != cards[:52]


def test_words_past_the_last_whole_multiple_are_skipped(monkeypatch):
    limit = 2**32 - 2**32 % 52
    words = [limit, limit - 1, 0]
    monkeypatch.setattr(shoe, "_word", lambda key, place: words[place])
    assert format_cards(draw(Shoe.shuffled(1, SECRET, []), 2)) == "KC AS"


def test_a_seed_holds_only_the_hash_of_a_phrase():
    assert shoe.seed(12) == "12:"
    assert shoe.seed(12, "añejo") == "12:" + hashlib.sha256("añejo".encode()).hexdigest()


@pytest.mark.parametrize(
    ("decks", "penetration", "first_shuffle"),
    [(6, 0, 0), (6, 0.75, 234), (1, 0.8, 27), (5, 0.1, 26)],
)
def test_when_the_shoe_is_shuffled(decks, penetration, first_shuffle):
    rules = Rules(decks=decks, penetration=penetration)
    shuffles = [shoe.needs_shuffle(rules, dealt) for dealt in range(52 * decks + 10)]
    assert shuffles.index(True) == first_shuffle
    assert all(shuffles[first_shuffle:])


def test_impossible_shoes_are_refused():
    with pytest.raises(BlackjackError, match="AS was dealt 2 times"):
        Shoe.shuffled(1, SECRET, [], dealt="AS AS")
    with pytest.raises(BlackjackError, match="32 bytes"):
        Shoe.shuffled(1, b"short", [])


def test_every_card_is_equally_likely_in_every_position():
    """Chi-square of card by position, over 1,500 seeded shuffles of a deck."""
    shuffles = 1_500
    counts = Counter(
        pair
        for number in range(shuffles)
        for pair in enumerate(draw(Shoe.shuffled(1, SECRET, [f"{number}:"]), 52))
    )
    expected = shuffles / 52
    statistic = sum((counts[place, card] - expected) ** 2 for place in range(52) for card in DECK)
    # Whole permutations inflate the statistic by 52/51. The bounds are 3.5 standard deviations.
    freedom = 51 * 51
    assert abs(statistic / expected * 51 / 52 - freedom) < 3.5 * (2 * freedom) ** 0.5
