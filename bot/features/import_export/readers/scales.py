"""The scale that an import multiplies balances by: as people type it, and applied exactly."""

import math
import re
from decimal import Context, Decimal
from fractions import Fraction

from blackjack.money import CHIP
from bot.features.import_export.readers.faults import BadImport, Fault

UNSCALED = Fraction(1)
POWERS = range(-24, 10)  # of ten, from the smallest scale to the largest
# Over any cap at every scale. It stands for whatever is larger, infinity included.
LARGEST = Decimal("1e40")
EXACT = Context(prec=200)  # far more digits than a balance times a scale has
_BEYOND_ANY_CAP = 10**13 * CHIP
_LONGEST = 40
_WORDS = {
    **dict.fromkeys(("k", "thousand"), 10**3),
    **dict.fromkeys(("m", "million"), 10**6),
    **dict.fromkeys(("b", "bn", "billion"), 10**9),
    **dict.fromkeys(("t", "trillion"), 10**12),
}
_NAMED = {"half": "1/2", "½": "1/2", "quarter": "1/4", "¼": "1/4", "double": "2"}
# Full-width forms, and other ways to write each sign.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u2212\u2013\xd7*\xf7\u2044\u2215\u2019", "--xx///'"
)
_NUMBER = re.compile(
    rf"(?P<digits>[0-9.,_' ]*[0-9]) ?"
    rf"(?:e(?P<power>[+-]?[0-9]{{1,2}})|(?P<word>{'|'.join(_WORDS)}))?"
)
_POWER_OF_TEN = re.compile(r"10 ?\^ ?([+-]?[0-9]{1,2})")
_DECIMAL = re.compile(r"[0-9]*[.,]?[0-9]+")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,_' ])[0-9]{3}(?:\1[0-9]{3})*")


def read_scale(typed: str | None) -> Fraction:
    """Raises BadImport, with the cause."""
    if typed is None:
        return UNSCALED
    text = " ".join(typed.translate(_PLAIN).lower().split()).strip('`" ')
    if len(text) > _LONGEST:
        raise BadImport(Fault.SCALE_TOO_LONG)
    if text.startswith("-"):
        raise BadImport(Fault.SCALE_NEGATIVE)
    try:
        scale = _scale(_NAMED.get(text, text))
    except ZeroDivisionError:
        raise BadImport(Fault.SCALE_OVER_ZERO) from None
    if not scale:
        raise BadImport(Fault.SCALE_ZERO)
    least, most = POWERS[0], POWERS[-1]
    if not Fraction(10) ** least <= scale <= 10**most:
        raise BadImport(Fault.SCALE_OUT_OF_RANGE, least=f"1e{least}", most=f"1e{most}")
    return scale


def scaled_cents(chips: Decimal, scale: Fraction) -> int:
    """A balance times a scale, rounded once: to the nearest cent, and a half to the even one."""
    cents = EXACT.multiply(max(-LARGEST, min(chips, LARGEST)), scale.numerator * CHIP)
    rounded = round(EXACT.divide(cents, scale.denominator))
    return max(-_BEYOND_ANY_CAP, min(rounded, _BEYOND_ANY_CAP))


def suggest(middle: float, scale: Fraction, low: int, high: int) -> Fraction | None:
    """The power of ten that centres the middle balance in a range that ``scale`` misses."""
    if not middle or low <= middle * scale <= high:
        return None
    power = round(math.log10(max(1, low * high)) / 2 - math.log10(middle))
    return better if power in POWERS and (better := Fraction(10) ** power) != scale else None


def _scale(text: str) -> Fraction:
    if match := re.fullmatch(r"(?:/|divided? by|div) ?(.+)", text):
        return 1 / _divisor(match[1])
    if match := re.fullmatch(r"(.+?) ?(/|:| to | in ) ?(.+)", text):
        top, bottom = _number(match[1]), _divisor(match[3])
        if match[2] != "/" and top != 1:
            raise BadImport(Fault.SCALE_RATIO)
        return top / bottom
    if text.endswith("%"):
        return _number(text[:-1].rstrip()) / 100
    return _number(re.sub(r"^(?:x|times|multiply by) ?| ?x$", "", text))


def _divisor(text: str) -> Fraction:
    # Nobody divides by 1 and writes it 1.000.
    return _number(re.sub(r"^([1-9][0-9]{0,2})\.000$", r"\g<1>000", text))


def _number(text: str) -> Fraction:
    if match := _POWER_OF_TEN.fullmatch(text):
        return Fraction(10) ** int(match[1])
    match = _NUMBER.fullmatch(text)
    digits = match["digits"] if match else ""
    grouped, decimal = _GROUPED.fullmatch(digits), _DECIMAL.fullmatch(digits)
    if match is None or not (grouped or decimal):
        raise BadImport(Fault.SCALE_NOT_A_NUMBER)
    if grouped and decimal and not digits.endswith(",000"):
        raise BadImport(Fault.SCALE_AMBIGUOUS, digits=digits)
    number = Fraction(re.sub(r"\D", "", digits) if grouped else digits.replace(",", "."))
    return number * _WORDS.get(match["word"], 1) * Fraction(10) ** int(match["power"] or 0)
