"""The shoe, and version 1 of the shuffle (specified in docs/shuffle.md)."""

import hashlib
import hmac
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from blackjack.cards import DECK, Card, parse_cards
from blackjack.errors import BadField, OutOfCards
from blackjack.rules import Rules

SHUFFLE_VERSION = 1
SECRET_BYTES = 32
_FEWEST_CARDS = 26
_WORDS_PER_BLOCK = 8


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def phrase_hash(phrase: str) -> str:
    return hashlib.sha256(phrase.encode()).hexdigest() if phrase else ""


def seed(interaction_id: int, phrase: str = "") -> str:
    return f"{interaction_id}:{phrase_hash(phrase)}"


def needs_shuffle(rules: Rules, dealt: int) -> bool:
    """Whether the next round starts a new shoe, with this many cards out of the old one."""
    size = rules.decks * len(DECK)
    # Through str, so that 0.1 means a tenth and not the nearest float.
    return (
        not rules.penetration
        or dealt >= Fraction(str(rules.penetration)) * size
        or size - dealt < _FEWEST_CARDS
    )


@dataclass(frozen=True, slots=True, repr=False)
class Shoe:
    """The cards still to come. Drawing gives a new shoe. The repr gives nothing away."""

    _pile: bytes  # each card's place in DECK, since thousands of open tables each hold a shoe
    _decks: int = 0
    _key: bytes | None = None
    _words_used: int = 0

    @staticmethod
    def stacked(cards: str) -> "Shoe":
        """A shoe that deals exactly these cards, in this order."""
        return Shoe(bytes(map(DECK.index, parse_cards(cards))))

    @staticmethod
    def shuffled(decks: int, secret: bytes, seeds: Iterable[str], dealt: str = "") -> "Shoe":
        """The shoe that a secret and the seats' seeds determine, less the cards already dealt."""
        if len(secret) != SECRET_BYTES:
            raise BadField(f"a secret is {SECRET_BYTES} bytes, not {len(secret)}")
        encoded = [text.encode() for text in seeds]
        message = b"".join(len(text).to_bytes(4, "big") + text for text in encoded)
        return Shoe(_pile(decks, parse_cards(dealt)), decks, hmac.digest(secret, message, "sha256"))

    def draw(self) -> tuple[Card, "Shoe"]:
        if self._key is None:
            if not self._pile:
                raise OutOfCards("too few cards: the round needs at least one more")
            return DECK[self._pile[0]], Shoe(self._pile[1:])
        pile = self._pile or _pile(self._decks, ())
        # Words from the uneven remainder at the top would favour the first cards.
        limit = 2**32 - 2**32 % len(pile)
        place = self._words_used
        while (word := _word(self._key, place)) >= limit:
            place += 1
        index = word % len(pile)
        rest = pile[:index] + pile[index + 1 :]
        return DECK[pile[index]], Shoe(rest, self._decks, self._key, place + 1)


@lru_cache(maxsize=16)  # most shoes are fresh
def _pile(decks: int, dealt: tuple[Card, ...]) -> bytes:
    out = Counter(dealt)
    for card, count in out.items():
        if count > decks:
            raise BadField(f"{card} was dealt {count} times, but the shoe has only {decks}")
    return bytes(n for n, card in enumerate(DECK) for _ in range(decks - out.get(card, 0)))


def _word(key: bytes, place: int) -> int:
    counter, offset = divmod(place, _WORDS_PER_BLOCK)
    return int.from_bytes(_block(key, counter)[4 * offset : 4 * offset + 4], "big")


@lru_cache(maxsize=512)  # one serves eight cards
def _block(key: bytes, counter: int) -> bytes:
    return hmac.digest(key, counter.to_bytes(8, "big"), "sha256")
