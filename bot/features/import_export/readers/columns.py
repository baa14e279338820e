"""Finds a table's header, and which of its columns hold the id, the chips and the name."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from bot.features.import_export.readers import ids
from bot.features.import_export.readers.figures import is_number
from bot.features.import_export.readers.tables import KEY, Table


def _words(stems: str, endings: str = "") -> tuple[str, ...]:
    return tuple(stem + end for stem in stems.split() for end in ("", *endings.split()))


# Likeliest first, in each.
_ENDINGS = "balance amount account bal money"
_IDS = _words("userid discordid memberid discorduserid id user member mention")
_SERVERS = _words("guild server", "id")
_TOTALS = _words("total networth", "balance amount money")
_IN_HAND = _words("cash wallet pocket purse inhand onhand", _ENDINGS)
_BANKED = _words("bank banked inbank savings", _ENDINGS)
_MONEY = _words("balance balances bal chips coins credits money amount gold saldo solde guthaben")
_LAST_RESORT = _words("currency points", "amount")
_NAMES = _words("name username displayname nickname nick names usernames user")
_LONGEST_HEADING = 100
_DECORATION = re.compile(r"\(.*\)|\[.*\]|[^a-z]")  # quadratic, so only for short text
_TITLE_ROWS, _SAMPLE_ROWS = 50, 200


class Layout(NamedTuple):
    """What is where in a table. Columns are counted from 0."""

    table: Table
    headings: Sequence[str]
    skip: int  # rows above the first account
    examples: Sequence[str]  # each column's first cell
    id_options: list[int]
    number_options: list[int]
    real_ids: bool  # as long as Discord's
    id: int | None  # None if it is in doubt
    total: int | None
    parts: tuple[int, ...]  # added, where there is no total
    name: int | None
    server: int | None

    @property
    def counted(self) -> tuple[int, ...]:
        """The balance's columns, or none if they are in doubt."""
        return self.parts if self.total is None else (self.total,)


def plain(heading: object) -> str:
    """Without case, spaces, accents or a unit in brackets."""
    letters = unicodedata.normalize("NFKD", str(heading)[:_LONGEST_HEADING])[:_LONGEST_HEADING]
    return _DECORATION.sub("", letters.lower())


def layout_of(table: Table, guild_id: int) -> Layout | None:
    """By the table's headings and its first rows. None if it has no column of ids."""
    top = [row for _, row in islice(table.rows(), _SAMPLE_ROWS)]
    headings, skip = (table.headings, 0) if table.headings else _header(top[:_TITLE_ROWS])
    known, every = list(map(plain, headings)), range(len(headings))
    cells = [[str(row[c]) for row in top[skip:] if c < len(row) and row[c] != ""] for c in every]
    total, parts = _balance(known)
    others = [c for c in every if c != total and c not in parts]

    real = [c for c in others if any(map(ids.is_real, cells[c]))]
    ours = [c for c in real if str(guild_id) in cells[c] and len(real) > 1]
    servers = ours + _headed(known, _SERVERS)
    real = [c for c in real if c not in servers]
    named, keys = _headed(known, _IDS), [c for c in every if headings[c] == KEY]
    # A column headed "id" often just numbers the rows, so it is sure only if its ids are real.
    numbered = [c for c in keys + named if any(map(ids.is_id, cells[c]))]
    if likely := [c for c in numbered if c in real] or ([] if real else named or keys):
        rivals = [c for c in likely if known[c] == known[likely[0]]]
    elif real:
        likely = rivals = real + numbered
    else:
        return None
    user_id = likely[0] if len(rivals) == 1 else None

    taken = (*likely, *servers, *keys)
    numbers = [c for c in others if c not in taken and any(map(is_number, cells[c]))]
    numbers = [c for c in every if c in numbers or c not in others]
    if any(known.count(known[c]) > 1 for c in (parts if total is None else (total,))):
        total, parts = None, ()
    elif not any(headings) and len(numbers) == 1:
        parts = (numbers[0],)
    name = next((c for c in _headed(known, _NAMES) if c != user_id), None)
    examples = [column[0][:40] if column else "" for column in cells]
    options = (sorted({*real, *likely}), numbers, bool(real))
    server = servers[0] if servers else None
    return Layout(table, headings, skip, examples, *options, user_id, total, parts, name, server)


def is_header(cell: object) -> bool:
    """Whether this stands above ids, as it does again where two files were joined."""
    return plain(cell) in _IDS


def _header(top: Sequence[Sequence[Any]]) -> tuple[list[str], int]:
    """A sheet's headings, which are blank if it has none, and how many rows they end."""
    rows = [(n, list(map(str, row))) for n, row in enumerate(top) if len(row) - row.count("") > 1]
    with_id = [(row, n + 1) for n, row in rows if any(map(is_header, row))]
    for row, skip in with_id:
        if _balance(list(map(plain, row))) != (None, ()):
            return row, skip
    # Failing that, it is the row above the first account.
    for index, (_, row) in enumerate(rows):
        if any(map(ids.is_real, row)) and sum(is_number(c) or ids.is_real(c) for c in row) > 1:
            n, above = rows[max(index - 1, 0)]
            return ([""] * len(row), 0) if any(map(ids.is_real, above)) else (above, n + 1)
    return with_id[-1] if with_id else ([], 0)


def _balance(known: Sequence[str]) -> tuple[int | None, tuple[int, ...]]:
    """The column of totals, and those of what is in hand and what is banked."""

    def first(names: Sequence[str]) -> int | None:
        return next(iter(_headed(known, names)), None)

    total, in_hand, banked = first(_TOTALS), first(_IN_HAND), first(_BANKED)
    if in_hand is None or banked is None:
        in_hand = first(_MONEY + _IN_HAND + _LAST_RESORT)
    elif total is None:
        total = first(["balance"])  # beside both cash and bank, it is their sum
    return total, tuple(column for column in (in_hand, banked) if column is not None)


def _headed(known: Sequence[str], names: Sequence[str]) -> list[int]:
    return [column for name in names for column, each in enumerate(known) if each == name]
