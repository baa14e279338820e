"""Reads an amount of chips as people type it. What has no one plain meaning gets its cause.

English is tried first, so a language only adds forms and never changes an amount's value.
"""

import re
import unicodedata
from contextvars import ContextVar
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache

from bot.core.amounts.notation import Notation, simplified
from bot.core.scope import Scope

_LONGEST = 30
_LONGEST_WITH_UNIT = 200
_SCALES = {
    **dict.fromkeys(("k", "\u043a", "thousand", "grand"), 10**3),
    **dict.fromkeys(("m", "\u043c", "kk", "\u043a\u043a", "million"), 10**6),
    **dict.fromkeys(("b", "bn", "billion"), 10**9),
}
_SHARES = {
    **dict.fromkeys(("all", "all in", "all-in", "allin", "everything"), Fraction(1)),
    **dict.fromkeys(("half", "1/2", "½"), Fraction(1, 2)),
    **dict.fromkeys(("quarter", "1/4", "¼"), Fraction(1, 4)),
}
_MOST, _LEAST = ("max", "maximum"), ("min", "minimum")
# Full-width forms alone: NFKC would also turn 5² into 52.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("’−。", "'-.")  # noqa: RUF001
_UNIT = re.compile(r" ?(chips?|coins?|credits?|bucks|dollars?|🪙)$")
_AMOUNT = re.compile(
    rf"""
    (?P<number> [\d.,_'\ ]* \d [.,]? )
    (?: e(?P<power>[+-]?\d{{1,2}}) | \ ?(?P<scale>{"|".join(_SCALES)}) | \ ?(?P<percent>%) )?
    """,
    re.VERBOSE,
)
# A number, with each mark as its decimal point. India groups in twos above the first thousand.
_NOTATIONS = {
    point: re.compile(
        rf"(\d*|(?!0)\d{{1,3}}(?:[{group}_' ]\d{{3}})+"
        rf"|(?!0)\d\d?(?:[{group}]\d\d)+[{group}]\d{{3}})"
        rf"(?:[{point}](\d*))?"
    )
    for point, group in (".,", ",.")
}
_SHORTCODE = r":[a-z_][\w~]*:|<a?:\w+:\d+>"  # an emoji in a form, and a guild's own anywhere
_CASED = "[a-z\u0430-\u044f]"  # the letters that max, 5k and the like are written in
_currency: ContextVar[re.Pattern[str] | None] = ContextVar("typed_currency", default=None)
_notation: ContextVar[Notation | None] = ContextVar("typed_notation", default=None)


class Cause(Enum):
    """Why some text is not an amount."""

    NOT_A_NUMBER = auto()
    NEGATIVE = auto()
    FRACTION = auto()
    AMBIGUOUS = auto()
    TOO_LONG = auto()
    NEEDS_A_FIGURE = auto()  # such as half, where there is nothing to take half of


class BadAmount(ValueError):
    """Text that is not a whole number of chips."""

    def __init__(self, cause: Cause) -> None:
        super().__init__(cause.name)
        self.cause = cause


def read_amount(
    text: str, *, have: int | None, most: int | None = None, least: int | None = None
) -> int:
    """Whole chips. Raises BadAmount.

    All, half and 50% are shares of ``have``, rounded down. Max stops at ``most``, and min is
    ``least``.
    """
    return _read(_cleaned(in_plain_english(text)), have, most, least)


def read_figure(text: str) -> int:
    """Whole chips, written as a number. Raises BadAmount."""
    return read_amount(text, have=None)


def parse_figure(text: str) -> int | None:
    """Whole chips, or None where the cause does not matter."""
    try:
        return read_figure(text)
    except BadAmount:
        return None


def allowing_currency(name: str, emoji: str) -> Scope:
    """Until the block ends, an amount may be typed with this name and this emoji beside it."""
    return Scope({_currency: _currency_pattern(name, emoji)})


def allowing_notation(notation: Notation | None) -> Scope:
    """Until the block ends, an amount may be typed in this language as well as in English."""
    return Scope({_notation: notation})


def in_plain_english(text: str) -> str:
    """The text without the guild's currency, and in English if it is an amount in another language.

    It then reads the same on the store's thread, which knows neither.
    """
    if len(text) > _LONGEST_WITH_UNIT:
        return text
    if pattern := _currency.get():
        text = _folded(text).strip(' `"!')
        for _ in range(2):  # the name and the emoji, in either order
            text = pattern.sub("", text).strip()
    notation = _notation.get()
    return _in_english(text, notation) if notation else text


def says_none(text: str) -> bool:
    """Whether the text is "none", as for a limit, in English or in the reader's language."""
    return _says("none", text)


def says_free(text: str) -> bool:
    """Whether the text is "free", as for a fee, in English or in the reader's language."""
    return _says("free", text)


def is_amount_word(word: str) -> bool:
    """Whether a word says how many, as k and half do. No currency can have it as its name."""
    word = _folded(word)
    return word in (*_SCALES, *_SHARES, *_MOST, *_LEAST) or bool(re.fullmatch(r"e[+-]?\d+", word))


@lru_cache(maxsize=1024)
def _currency_pattern(name: str, emoji: str) -> re.Pattern[str] | None:
    """Matches a currency at either end of folded text."""
    name, ends = _folded(name), []
    for word in (f"{name}s", name, name.removesuffix("s")) if name else ():
        if word and not is_amount_word(word):
            # A currency named x must not take the end off max.
            before = f"(?<!{_CASED})" if re.match(_CASED, word) else ""
            ends += [f"{before}{re.escape(word)}$", f"^{re.escape(word)}(?!{_CASED})"]
    if emoji:
        written = f"(?:{re.escape(_folded(emoji))}|{_SHORTCODE})"
        ends += [f"{written}$", f"^{written}"]
    return re.compile("|".join(ends)) if ends else None


def _says(english: str, text: str) -> bool:
    notation, word = _notation.get(), _folded(text).strip(' `"')
    return english in (simplified(word), notation and notation.meaning(word))


def _in_english(text: str, notation: Notation) -> str:
    try:
        _read(_cleaned(text), 1, 1, 1)
    except BadAmount:
        return notation.in_english(_bare(_folded(text))) or text
    return text


def _read(text: str, have: int | None, most: int | None, least: int | None) -> int:
    if text in _MOST:
        return min(_needed(have), _needed(most))
    if text in _LEAST:
        return _needed(least)
    if text in _SHARES:
        return int(_needed(have) * _SHARES[text])
    if (match := _AMOUNT.fullmatch(text.removeprefix("-").lstrip())) is None:
        raise BadAmount(Cause.NOT_A_NUMBER)
    if text.startswith("-"):
        raise BadAmount(Cause.NEGATIVE)
    if not (match["scale"] or "").isascii() and re.fullmatch(r"\d+,\d{3}", match["number"]):
        raise BadAmount(Cause.AMBIGUOUS)  # where Cyrillic is written, that comma is a decimal one
    number = _number(match["number"], scaled=match.end("number") < match.end())
    if match["percent"]:
        return int(_needed(have) * number / 100)
    chips = number * _SCALES.get(match["scale"], 1) * Fraction(10) ** int(match["power"] or 0)
    if chips.denominator != 1:
        raise BadAmount(Cause.FRACTION)
    return int(chips)


def _folded(text: str) -> str:
    """Text on one line, in lower case, without the marks that only say how to draw it."""
    text = re.sub("[\u200e\u200b\ufe0e\ufe0f]", "", unicodedata.normalize("NFC", text))
    return " ".join(text.translate(_PLAIN).lower().split())


def _cleaned(text: str) -> str:
    text = " ".join(text.translate(_PLAIN).lower().split())
    if len(text) > _LONGEST:
        raise BadAmount(Cause.TOO_LONG)
    return _bare(text)


def _bare(text: str) -> str:
    """The text without its currency sign or its English word for chips."""
    around = (
        "".join(c for c in text if unicodedata.category(c) in ("Sc", "Cf") and c not in "¢￠")
        + ' `"!🪙'
    )
    text = _UNIT.sub("", text.strip(around)).strip(around)
    sign = "-" if text.startswith("-") else ""
    return sign + text.removeprefix(sign or "+").strip(around)


def _number(written: str, *, scaled: bool) -> Fraction:
    if scaled and "." not in written:
        written = re.sub(r",(\d\d?)$", r".\1", written)
    readings = {
        point: Fraction(int(re.sub(r"\D", "", written)), 10 ** len(match[2] or ""))
        for point, notation in _NOTATIONS.items()
        if (match := notation.fullmatch(written))
    }
    if not readings:
        raise BadAmount(Cause.NOT_A_NUMBER)
    # 1,500 and 1.500k are read the English way. But 5.000 is five thousand in much of the world,
    # and 1,00 is as likely to be 1,000 short of a zero.
    two_ways = len(set(readings.values())) > 1 and "." in written
    if not scaled and (two_ways or re.fullmatch(r"[1-9],00", written)):
        raise BadAmount(Cause.AMBIGUOUS)
    return next(iter(readings.values()))


def _needed(figure: int | None) -> int:
    if figure is None:
        raise BadAmount(Cause.NEEDS_A_FIGURE)
    return figure
