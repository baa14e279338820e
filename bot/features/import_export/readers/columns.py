"""Tells from a file's headings, or its JSON keys, which holds the id, the chips and the name."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from bot.features.import_export.readers.faults import BadImport, Fault, Place

# Likeliest first, in each.
IDS = ("userid", "discordid", "memberid", "discorduserid", "id", "user", "member", "mention")
_TOTALS = ("total", "totalbalance", "networth")
_IN_HAND = ("cash", "wallet", "cashbalance", "walletbalance", "pocket", "purse", "inhand", "onhand")
_BANKED = ("bank", "bankbalance", "banked", "inbank", "savings")
_MONEY = ("balance", "balances", "bal", "chips", "coins", "credits", "money", "amount")
_LAST_RESORT = ("currency", "points")
_NAMES = ("name", "username", "displayname", "nickname", "nick", "names", "usernames", "user")
_LONGEST_HEADING = 100
_DECORATION = re.compile(r"\(.*\)|\[.*\]|[^a-z]")  # quadratic, so only for short text


class Columns(NamedTuple):
    """The positions of the columns that matter."""

    id: int | None
    total: int | None
    parts: tuple[int, ...]  # in hand and banked: added where there is no total
    name: int | None

    @property
    def counted(self) -> tuple[int, ...]:
        return self.parts if self.total is None else (self.total,)


def plain(heading: str) -> str:
    """Without case, spaces, accents or a unit in brackets."""
    letters = unicodedata.normalize("NFKD", heading[:_LONGEST_HEADING])[:_LONGEST_HEADING]
    return _DECORATION.sub("", letters.lower())


def choose(headings: Sequence[str]) -> Columns:
    known = list(map(plain, headings))

    def first(*names: str, unless: int | None = None) -> int | None:
        found = (known.index(name) for name in names if name in known)
        return next((column for column in found if column != unless), None)

    total, in_hand, banked = first(*_TOTALS), first(*_IN_HAND), first(*_BANKED)
    if in_hand is None or banked is None:
        in_hand = first(*_MONEY, *_IN_HAND, *_LAST_RESORT)
    elif total is None:
        total = first("balance")  # beside both cash and bank, it is their sum
    parts = tuple(column for column in (in_hand, banked) if column is not None)
    user_id = first(*IDS)
    return Columns(user_id, total, parts, first(*_NAMES, unless=user_id))


def refuse_repeats(headings: Sequence[str], columns: Columns, place: Place) -> None:
    known = list(map(plain, headings))
    for column in (columns.id, *columns.counted):
        if column is not None and known.count(known[column]) > 1:
            raise BadImport(Fault.HEADING_REPEATED, place, heading=known[column])
