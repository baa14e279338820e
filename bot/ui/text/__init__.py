"""How names, chips, cards and times are written."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from discord.utils import format_dt

from blackjack.cards import Card, Total
from blackjack.money import CHIP
from bot.store.play.tallies import PERFECT
from bot.ui import language
from bot.ui.language import N_, _, pgettext
from bot.ui.language.catalogues import Language
from bot.ui.text import spoken
from bot.ui.text.plain import plain_words

Faces = Callable[[Iterable[Card | None]], str]  # a way to write cards

DELETED = N_("*A deleted player*")
_SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_AS_TEXT = "\ufe0e"
_LONGEST_NAME = 20
_TAG_DIGITS = 4
_JOINERS = "\u200c\u200d"  # some scripts and emoji need them
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that draw nothing
_MOST_MARKS = 3  # more, stacked on one letter, spill over the lines around
_PUNCTUATION = re.compile(r"[\\*_~`|>#<\[\]():./@-]")


def visible(raw: str) -> str:
    """Anyone's text on one line, with nothing that is invisible or acts on the text around it."""
    kept, marks = [], 0
    for char in " ".join(raw.split()):
        category = unicodedata.category(char)
        marks = marks + 1 if category.startswith("M") or char in _JOINERS else 0
        control = category in ("Cc", "Cf", "Cs") and char not in _JOINERS
        if not control and char not in _BLANKS and marks <= _MOST_MARKS:
            kept.append(char)
    return "".join(kept).strip(" " + _JOINERS)


def plain_name(raw: str) -> str:
    """A name on one line, cut to length, with nothing that acts on the text around it."""
    return _cleaned(raw) or pgettext("in place of a blank name", "Player")


# Each click writes the same few names and figures. Caching them saves 4% of its time.
@lru_cache(maxsize=1024)
def _cleaned(raw: str) -> str:
    cleaned = visible(raw)
    if len(cleaned) > _LONGEST_NAME:
        return cleaned[: _LONGEST_NAME - 1].rstrip() + "…"
    return cleaned


def literal(raw: str) -> str:
    """Anyone's text, on one line, with no markdown, mention or link in effect."""
    # Discord finds mentions in the raw text, whatever is escaped, so they are broken too.
    return _PUNCTUATION.sub(r"\\\g<0>", " ".join(raw.split())).replace("@", "@\u200b")


def inline(cleaned: str) -> str:
    """A plain name as a sentence has it: with no markup in effect, and leaving numbers in place."""
    escaped = literal(cleaned)
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in cleaned):
        return f"\u200e{escaped}\u200e"  # or the numbers beside it would change sides
    return escaped


def name(raw: str, tag: str = "") -> str:
    """A member's name in bold, with any tag that tells them apart. No markup takes effect."""
    return _bold(plain_name(raw), tag)


@lru_cache(maxsize=1024)
def _bold(cleaned: str, tag: str) -> str:
    escaped = inline(cleaned)
    return f"**{escaped}** ({literal(tag)})" if tag else f"**{escaped}**"


def channel(channel_id: int | None) -> str:
    return f"<#{channel_id}>"


def namesakes(raw: Mapping[int, str]) -> set[int]:
    """Those members whose name reads the same as another's."""
    read = {
        user: unicodedata.normalize("NFKC", plain_name(each)).casefold()
        for user, each in raw.items()
    }
    counts = Counter(read.values())
    return {user for user, each in read.items() if counts[each] > 1}


def names(raw: Mapping[int, str]) -> dict[int, str]:
    """Each member's name in bold. Namesakes get the end of their id, which never changes."""
    alike = namesakes(raw)
    return {
        user: name(each, f"…{str(user)[-_TAG_DIGITS:]}" if user in alike else "")
        for user, each in raw.items()
    }


def chips(cents: int) -> str:
    return _figure(cents, language.current())


@lru_cache(maxsize=1024)
def _figure(cents: int, spoken_in: Language) -> str:
    whole, part = divmod(abs(cents), CHIP)
    figure = f"{whole:,}.{part:02}".rstrip("0") if part else f"{whole:,}"
    return (f"-{figure}" if cents < 0 else figure).translate(spoken_in.marks)


def signed(cents: int) -> str:
    return f"+{chips(cents)}" if cents > 0 else chips(cents)


def rank(card: Card) -> str:
    return "10" if card.rank == "T" else card.rank


def card(shown: Card | None) -> str:
    return rank(shown) + _SUITS[shown.suit] if shown else "??"


def cards(shown: Iterable[Card | None]) -> str:
    """Cards as code, with the text form of each suit: the emoji spade vanishes on a dark theme."""
    if plain_words():
        return spoken.cards(shown)
    return " ".join(f"`{card(one)}{_AS_TEXT if one else ''}`" for one in shown)


def joined_cards(shown: Iterable[Card | None]) -> str:
    """The same in one piece of code, which is narrower."""
    return cards(shown).replace("` `", " ")


def bare_cards(shown: Iterable[Card | None]) -> str:
    return spoken.cards(shown) if plain_words() else " ".join(map(card, shown))


def packed_cards(shown: Iterable[Card | None]) -> str:
    return spoken.ranks(shown) if plain_words() else f"`{''.join(map(card, shown))}`"


def length(message: str) -> int:
    """A message's length in UTF-16 units, the most that Discord could count."""
    return len(message.encode("utf-16-le")) // 2


def points(value: Total) -> str:
    if value.soft and value.points < 21:
        # Translators: a total that counts an ace as 11. It is also a small label in the picture.
        return _("soft {points}", points=value.points)
    return str(value.points)


def total(value: Total) -> str:
    """A total as it follows its cards. After words, a bare number sounds like one more card."""
    # Translators: this follows a hand's cards. {points} is such as "19" or "soft 17".
    return _("(total {points})", points=points(value)) if plain_words() else points(value)


def countdown(deadline: float) -> str:
    """A deadline that Discord's clients count down by themselves."""
    return timestamp(deadline, "R")


def moment(when: datetime) -> str:
    """A date and time, which each reader sees in their own zone."""
    return timestamp(when.timestamp(), "f")


def timestamp(seconds: float, style: Literal["f", "D", "R"]) -> str:
    return format_dt(datetime.fromtimestamp(round(seconds), UTC), style)


def accuracy(score: int) -> str:
    return language.percent(Decimal(score) / PERFECT, 2, trim=True)


COUNTING = N_(
    "The shoe is shuffled early if a bet would let someone expect to gain more than half the "
    "daily bonus in a day by counting cards."
)
