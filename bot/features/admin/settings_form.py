"""Reads and checks what an admin typed into a page of /casino settings."""

import re
import zlib
from collections.abc import Mapping
from enum import Enum, auto
from itertools import pairwise
from typing import Any

from pydantic import ValidationError

from bot.core.amounts import BadAmount, in_plain_english, parse_figure, read_figure, says_none
from bot.store.guilds.settings import MOST_CHIPS, MOST_DENOMINATIONS, GuildSettings
from bot.tables.settings import ADJUSTABLE, TableSettings

AUTO = "auto"
# One amount in a list, with any word that follows it, as in "1 k", "1 Mio." or "100 chips".
_LISTED = re.compile(r"[^\s;/|]+(?: [^\W\d]+\b(?:\.(?!\d))?)?")
_WIDE_COMMAS = re.compile("[\uff0c\u3001]")
_DIGIT_GROUP = re.compile(r"[0\uff10]\d")  # no amount starts so: it is the end of another
BET_FIELDS = {"min_bet", "max_bet", "denominations"}


class Problem(Enum):
    """Why a form cannot be saved."""

    BAD_VALUE = auto()
    BAD_AMOUNT = auto()
    CAP_OF_ZERO = auto()
    LIMITS_CROSSED = auto()
    CHIPS_AMBIGUOUS = auto()
    CHIPS_TOO_MANY = auto()
    CHIPS_OUTSIDE_LIMITS = auto()


class BadForm(Exception):
    """A form that cannot be saved, with the field at fault and the facts that explain it."""

    def __init__(self, problem: Problem, field: str, **facts: Any) -> None:
        self.problem = problem
        self.field = field
        self.facts = facts


def in_force(host: TableSettings, settings: GuildSettings) -> dict[str, Any]:
    """Every setting's value, with the host's defaults filled in."""
    values = dict(settings)
    return values | {name: getattr(host, name) for name in ADJUSTABLE if values[name] is None}


def written(value: Any) -> str:
    """A value in English notation, which marks are made of and every language reads back."""
    if value is None:
        return ""
    if isinstance(value, tuple | list):
        return " ".join(map(str, value)) or AUTO
    return f"{value:,}" if isinstance(value, int) else str(value)


def mark(words: str) -> str:
    """A checksum of a field's text. Five fit in a form's id, where the texts would not."""
    return f"{zlib.crc32(words.encode(errors='replace')):x}"


def edits(
    typed: Mapping[str, str], marks: Mapping[str, str], *, may_be_empty: bool = False
) -> dict[str, Any]:
    """The values of the fields that differ from when the form opened. Raises BadForm.

    A field that may be empty, and was emptied, gives None.
    """
    edited = {}
    for name, words in typed.items():
        if mark(words) != marks.get(name):
            value = None if may_be_empty and not words.strip() else _read(name, words)
            if mark(written(value)) != marks.get(name):  # or 1,000 was only retyped as 1k
                edited[name] = value
    return edited


def changes(
    host: TableSettings, edited: Mapping[str, Any], settings: GuildSettings
) -> dict[str, Any]:
    """The edits that change these settings. Raises BadForm if they do not fit the rest."""
    before = in_force(host, settings)
    changed = {name: value for name, value in edited.items() if value != before[name]}
    if changed.get("wallet_cap") == 0:
        raise BadForm(Problem.CAP_OF_ZERO, "wallet_cap")
    after = in_force(host, validated(settings, changed))
    if not BET_FIELDS.isdisjoint(changed) and (bad := fault_in_bets(after)):
        raise bad
    return changed


def validated(settings: GuildSettings, changed: Mapping[str, Any]) -> GuildSettings:
    """The settings with these changes. Raises BadForm for a value that is out of range."""
    try:
        return settings.changed(changed)
    except ValidationError as invalid:
        raise BadForm(Problem.BAD_VALUE, str(invalid.errors()[0]["loc"][0])) from None


def fault_in_bets(values: Mapping[str, Any]) -> BadForm | None:
    """Why these bet limits and chip buttons do not go together, if they do not."""
    low, high = values["min_bet"], values["max_bet"]
    if low > high:
        return BadForm(Problem.LIMITS_CROSSED, "min_bet", low=low, high=high)
    for chip in values["denominations"]:
        if not low <= chip <= high:
            facts = {"chip": chip, "low": low, "high": high}
            return BadForm(Problem.CHIPS_OUTSIDE_LIMITS, "denominations", **facts)
    return None


def _read(name: str, typed: str) -> Any:
    if name == "time_zone":
        return typed
    plain = " ".join(_WIDE_COMMAS.sub(",", typed).lower().split())
    try:
        if name == "denominations":
            return () if plain == AUTO else _chip_buttons(plain)
        return MOST_CHIPS if name == "wallet_cap" and says_none(typed) else read_figure(typed)
    except BadAmount as error:
        raise BadForm(Problem.BAD_AMOUNT, name, error=error) from None


def _chip_buttons(typed: str) -> tuple[int, ...]:
    """Amounts with spaces or commas between. A comma may also group one amount's digits."""
    listed = map(in_plain_english, _LISTED.findall(in_plain_english(typed)))
    words = [word for found in listed if (word := found.strip(","))]
    if not words:
        raise BadForm(Problem.BAD_VALUE, "denominations")
    if any(_DIGIT_GROUP.match(word) for word in words):  # as in "500 1 000"
        raise BadForm(Problem.CHIPS_AMBIGUOUS, "denominations")
    chips: list[int] = []
    for word in words:
        whole, pieces = parse_figure(word), word.split(",")
        grouped = any(map(_DIGIT_GROUP.match, pieces))
        in_threes = all(len(piece) == 3 for piece in pieces[1:-1])  # 5,25,100 is not
        if len(pieces) == 1 or (whole is not None and grouped):
            chips.append(read_figure(word))
        elif not grouped and (whole is None or not in_threes):
            chips += map(read_figure, pieces)
        elif whole is not None and len(words) > 1 and not _rises(",".join(words).split(",")):
            chips.append(whole)  # as in "100 500 2,500"
        else:
            raise BadForm(Problem.CHIPS_AMBIGUOUS, "denominations")
    if len(set(chips)) > MOST_DENOMINATIONS:
        raise BadForm(Problem.CHIPS_TOO_MANY, "denominations")
    return tuple(sorted(set(chips)))


def _rises(words: list[str]) -> bool:
    return all(a < b for a, b in pairwise(parse_figure(word) or 0 for word in words))
