"""JSON as tables: each list of accounts, and each object with members' ids for keys."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import chain, islice
from reprlib import repr as brief
from typing import Any

from bot.features.import_export.readers import ids
from bot.features.import_export.readers.columns import layout_of, plain
from bot.features.import_export.readers.faults import BadImport, Fault, Note, Part, Place, on_line
from bot.features.import_export.readers.limits import MOST_COLUMNS, Limits
from bot.features.import_export.readers.tables import KEY, Row, Table

# Comments and code fences, as JSON has when it is copied from a chat or a page.
_AROUND = re.compile(r"(?:[\s\x1a]++|(?://|#)[^\r\n]*+|/\*.*?\*/|```[a-zA-Z]*+)*+", re.DOTALL)
# A sheet's title or heading can start with a bracket too: [Casino] balances.
_OPENING = re.compile(r'\{|\[\s*+(?:[{\["\]]|\Z)')
_ID_IN_KEY = re.compile(r"[0-9]{15,}")
_RED_BANK = "384734293238749"
_RANKS = {"balances": 2, "users": 1}
_OURS = 3  # the rank of what stands under this server's id
_DEEPEST = 5  # objects around the accounts
_MOST_TABLES = 1_000
_SAMPLE = 200  # accounts, whose inner objects become columns


def is_json(opening: str) -> bool:
    return bool(_OPENING.match(opening, _past_comments(opening, 0)))


def parse(text: str, limits: Limits) -> Any:
    """The file's value or, if it has one on each line, a list of them."""
    # Each value follows one of these marks, so this bounds the memory before any is taken.
    if sum(map(text.count, ",[{")) > limits.json_values:
        raise BadImport(Fault.TOO_MANY_VALUES, limits=limits)
    values, at = [], 0
    try:
        while (at := _past_comments(text, at)) < len(text):
            if not _OPENING.match(text, at):
                raise json.JSONDecodeError("Extra data", text, at)
            value, at = _DECODER.raw_decode(text, at)
            values.append(value)
    except json.JSONDecodeError as error:
        raise BadImport(Fault.NOT_JSON, on_line(error.lineno), error=error.msg) from None
    except (ValueError, ArithmeticError, RecursionError):
        raise BadImport(Fault.JSON_TOO_DEEP) from None
    return values[0] if len(values) == 1 else values


def tables(data: Any, guild_id: int) -> Iterator[Table]:
    if isinstance(data, dict) and isinstance(data.get(_RED_BANK), dict):
        data = _red(data[_RED_BANK], guild_id)
    pages = data.get("total_pages") if isinstance(data, dict) else None
    notes = {Note.ONE_PAGE: pages} if isinstance(pages, int) and 1 < pages < 10**6 else {}
    for table in islice(accounts(data, "", guild_id), _MOST_TABLES):
        rank = max(_RANKS.get(plain(label), 0) for label in table.name.split(".")[-1].split("+"))
        yield table._replace(rank=table.rank + rank, notes=notes)


def are_pairs(headings: Sequence[str]) -> bool:
    """Whether rows under these headings are those of a key-value store."""
    key, value = map(plain, headings) if len(headings) == 2 else ("", "")
    return key in ("id", "key") and value in ("json", "value", "data")


def paired(pairs: Iterable[Iterable[Any]]) -> dict[str, Any]:
    """A key-value store as one object, with the JSON in its values parsed."""
    return {str(key): _unpacked(value) for key, value in pairs}


def accounts(data: Any, path: str, guild_id: int, depth: int = 0) -> Iterator[Table]:
    """Whatever could be accounts in this value, leaving out other servers'."""
    if isinstance(data, list) and data:
        if all(isinstance(each, list) for each in data):
            yield Table("JSON", path, Part.ENTRY, partial(_listed, data))
        elif all(isinstance(each, dict) and are_pairs(list(each)) for each in data):
            yield from accounts(paired(map(dict.values, data)), path, guild_id, depth + 1)
        else:
            yield _table(path, lambda: enumerate(data, 1), keyed=False)
    if not isinstance(data, dict) or depth > _DEEPEST:
        return
    data, label = _regrouped(data, guild_id), path.split(".")[-1]
    inside = islice(accounts(data.get(str(guild_id)), path, guild_id, depth + 1), _MOST_TABLES)
    if ours := [table._replace(rank=_OURS) for table in inside if layout_of(table, guild_id)]:
        yield from ours  # so the other ids here are servers too
    elif any(map(ids.is_id, data)):
        yield _table(path, partial(_keyed, data, label or "balance", guild_id), keyed=True)
    amounts = {}  # each object of bare amounts is a column, such as cash beside bank
    for key, value in data.items():
        if ids.is_id(key) or not isinstance(value, dict | list):
            continue
        if isinstance(value, dict) and _are_amounts(value):
            amounts[key] = value
        else:
            yield from accounts(value, f"{path}.{key}".lstrip("."), guild_id, depth + 1)
    if amounts:
        yield _table(
            f"{path}.{'+'.join(amounts)}".lstrip("."), partial(_joined, amounts), keyed=True
        )


def _are_amounts(found: dict[str, Any]) -> bool:
    nested = any(isinstance(value, dict | list) for value in found.values())
    return not nested and any(map(ids.is_id, found))


def _regrouped(data: dict[str, Any], guild_id: int) -> dict[str, Any]:
    """With each key such as money_<server>_<member> moved to money, and there to <member>."""
    groups: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for key in [key for key in data if not ids.is_id(key) and ids.holds_id(key)]:
        value, found = data.pop(key), _ID_IN_KEY.findall(key)
        if len(members := [each for each in found if each != str(guild_id)] or found) == 1:
            label = " ".join(re.findall(r"[^\W_]+", _ID_IN_KEY.sub(" ", key)))
            groups[label][members[0]] = value
    data |= groups.pop("", {})
    return data | groups if groups else data


def _listed(rows: list[list[Any]]) -> Iterator[Row]:
    return ((n, list(map(_cell, row[:MOST_COLUMNS]))) for n, row in enumerate(rows, 1) if row)


def _keyed(data: dict[str, Any], label: str, guild_id: int) -> Iterator[tuple[str, Any]]:
    for key, value in data.items():
        if isinstance(value, dict):
            value = value.get(str(guild_id), value)  # a member's account in each server
        if isinstance(value, dict):
            yield key, value
        elif ids.is_id(key):
            yield key, {label: value}


def _joined(columns: dict[str, dict[str, Any]]) -> Iterator[tuple[str, Any]]:
    for key in dict.fromkeys(chain(*columns.values())):
        yield key, {label: column[key] for label, column in columns.items() if key in column}


def _table(name: str, each: Callable[[], Iterable[tuple[Any, Any]]], *, keyed: bool) -> Table:
    """A column for each key that an account has, and for each key of an object inside it."""
    keys: dict[str, None] = {}
    inner: dict[tuple[str, str], None] = {}
    for n, (_, account) in enumerate(each()):
        if isinstance(account, dict) and len(keys) <= MOST_COLUMNS:
            keys |= dict.fromkeys(key for key, value in account.items() if type(value) is not dict)
            for key, value in account.items() if n < _SAMPLE else ():
                if isinstance(value, dict) and not any(map(ids.is_id, [key, *value])):
                    inner |= {(key, within): None for within in value}
    keys = {key: None for key in keys if not ids.is_real(key)}  # another server's members
    paths = list(islice(inner, max(0, MOST_COLUMNS - len(keys))))

    def rows() -> Iterator[Row]:
        if len(keys) > MOST_COLUMNS:
            raise BadImport(Fault.ROW_TOO_LONG, Place(Part.ENTRY, "1"))
        for which, value in each():
            account = value if isinstance(value, dict) else {}
            cells = [which] * keyed + [_cell(account.get(key)) for key in keys]
            cells += [_cell(_object(account, key).get(within)) for key, within in paths]
            yield str(which)[:24], cells

    return Table("JSON", name, Part.ENTRY, rows, [KEY] * keyed + [*keys, *map(".".join, paths)])


def _cell(value: Any) -> Any:
    return "" if value is None else brief(value) if isinstance(value, dict | list) else value


def _object(data: dict[str, Any], key: str) -> dict[str, Any]:
    return found if isinstance(found := data.get(key), dict) else {}


def _red(bank: dict[str, Any], guild_id: int) -> dict[str, Any]:
    """The accounts in Red's bank. It leaves out a balance that is its default of 0."""
    if _object(bank, "GLOBAL").get("is_global") is True:
        found = _object(bank, "USER")
    elif not (found := _object(servers := _object(bank, "MEMBER"), str(guild_id))) and servers:
        raise BadImport(Fault.NOT_THIS_SERVER)
    for key in found:
        _object(found, key).setdefault("balance", 0)
    return found


def _unpacked(value: Any) -> Any:
    try:
        while isinstance(value, str):  # some versions of quick.db encode it twice
            value = _DECODER.decode(value)
    except (ValueError, ArithmeticError, RecursionError):
        pass
    return value


def _past_comments(text: str, start: int) -> int:
    return around.end() if (around := _AROUND.match(text, start)) else start


def _from_pairs(pairs: list[tuple[str, Any]]) -> Any:
    if len(found := dict(pairs)) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise BadImport(Fault.KEY_REPEATED, key=brief(key))
    # MongoDB exports a number as {"$numberLong": "5"}.
    return pairs[0][1] if len(pairs) == 1 and pairs[0][0].startswith("$number") else found


def _fraction(written: str) -> Decimal | float:
    """Exact, unless it has an exponent: an id must still show that it was a float."""
    return float(written) if "e" in written.lower() else Decimal(written)


_DECODER = json.JSONDecoder(
    parse_float=_fraction, parse_constant=str, object_pairs_hook=_from_pairs
)
