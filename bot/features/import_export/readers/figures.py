"""Balances as spreadsheets write them, in any country's notation."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from reprlib import repr as brief

from bot.features.import_export.readers.faults import BadImport, Fault, Place

_LONGEST = 500  # characters: the largest float, written out with its separators, has fewer
# The three Cyrillic letters are €, £ and ¥, in a short file that was taken for Windows-1251.
_NOISE = re.compile(r"[\s'\u2019_\ufe0f\u0452\u0458\u0491]|chips?|coins?|credits?|usd|eur|^=|\"")
_SIGNS = ("Sc", "So")  # currency signs and emoji
_DIGIT = re.compile(r"\d")
_SHAPES = {
    point: re.compile(
        rf"([+-]?)([0-9]*|[1-9][0-9]{{0,2}}(?:\{group}[0-9]{{2,3}})*\{group}[0-9]{{3}})"
        rf"(?:\{point}([0-9]+))?(e[+-]?[0-9]{{1,3}})?"
    )
    for point, group in (".,", ",.")
}


def decimal_point(cells: Iterable[str], delimiter: str) -> str | None:
    """The mark that a column uses, if any of its cells can be read only one way."""
    marked = set()
    for cell in cells:
        if "." in cell or "," in cell:
            readable = [point for point in _SHAPES if _read(cell, point) is not None]
            if len(readable) == 1:
                return readable[0]
            marked |= {mark for mark in _SHAPES if mark in cell}
    # All that is left looks like 1,500. Semicolons are the mark of a locale that writes 1.500.
    usual_point, usual_group = ",." if delimiter == ";" else ".,"
    return usual_point if marked <= {usual_group} else None


def parse_balance(cell: str, point: str | None, place: Place) -> Decimal:
    readings = {_read(cell, mark) for mark in point or _SHAPES}
    if len(readings) > 1:
        raise BadImport(Fault.BALANCE_AMBIGUOUS, place, cell=brief(cell))
    if (chips := readings.pop()) is not None:
        return chips
    if is_number(cell):
        raise BadImport(Fault.OTHER_DECIMAL_MARK, place, cell=brief(cell))
    raise BadImport(Fault.NOT_A_BALANCE, place, cell=brief(cell))


def is_number(cell: str) -> bool:
    return bool(_DIGIT.search(cell)) and any(_read(cell, point) is not None for point in _SHAPES)


def _read(cell: str, point: str) -> Decimal | None:
    if len(cell) > _LONGEST:
        return None
    if cell.isascii() and cell.isdigit():
        return Decimal(cell)
    text = _NOISE.sub("", unicodedata.normalize("NFKC", cell).lower()).replace("\u2212", "-")
    text = "".join(char for char in text if unicodedata.category(char) not in _SIGNS)
    if match := re.fullmatch(r"\((.*)\)|(.*)-", text):  # how accountants write a debt
        text = "-" + (match[1] or match[2] or "")
    if text.lstrip("+-") in ("inf", "infinity", "∞"):
        return Decimal("-Infinity" if text[0] == "-" else "Infinity")
    match = _SHAPES[point].fullmatch(text)
    if not match or not (match[2] or match[3]):
        return None
    whole = re.sub(r"[.,]", "", match[2]) or "0"
    return Decimal(f"{match[1]}{whole}.{match[3] or 0}{match[4] or ''}")
