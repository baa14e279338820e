"""Finds the balances in JSON by what it holds: a list of accounts, or accounts under their ids."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from reprlib import repr as brief
from typing import Any

from bot.features.import_export.readers import ids
from bot.features.import_export.readers.columns import Columns, choose, plain, refuse_repeats
from bot.features.import_export.readers.entries import Parsed, Reading, Source
from bot.features.import_export.readers.faults import BadImport, Caveat, Doubt, Fault, Part, Place
from bot.features.import_export.readers.limits import MOST_COLUMNS, Limits
from bot.features.import_export.readers.records import BLANK, Row, read_records

_RED_BANK = "384734293238749"
_DEEPEST = 4  # objects around the accounts
_MOST_GROUPS = 1_000
_LIKELIEST = ("balances", "users")  # where several groups have amounts


@dataclass(frozen=True)
class _Accounts:
    """A list of objects, or an object with ids for keys, and the key that it stands under."""

    label: str
    held: list[Any] | dict[str, Any]

    @cached_property
    def headings(self) -> list[str]:
        """Every key that an account has, after a blank one for the key that it stands under."""
        found: dict[str, None] = {}
        for _, _, account in self._each():
            found |= dict.fromkeys(islice(account or (), MOST_COLUMNS + 1))
            if len(found) > MOST_COLUMNS:
                break
        return ["", *found]

    @cached_property
    def columns(self) -> Columns:
        columns = choose(self.headings)
        # Short keys beside a field of ids are only row numbers.
        if isinstance(self.held, dict) and (
            columns.id is None or any(map(ids.holds_id, self.held))
        ):
            return columns._replace(id=0)
        return columns

    def rows(self) -> Iterator[tuple[Place, list[object] | None]]:
        """Each account's place and cells. It has none if it is not an object."""
        keys, keyed = self.headings[1:], self.columns.id == 0
        for place, key, account in self._each():
            yield (
                place,
                None if account is None else [key if keyed else None, *map(account.get, keys)],
            )

    def _each(self) -> Iterator[tuple[Place, str, dict[str, Any] | None]]:
        if isinstance(self.held, list):
            for number, value in enumerate(self.held, 1):
                yield Place(Part.ENTRY, str(number)), "", value if isinstance(value, dict) else None
            return
        for key, value in self.held.items():
            place = Place(Part.ACCOUNT, key[:24] if ids.is_id(key) else brief(key))
            if not isinstance(value, dict):  # a bare amount, under an id
                value = {self.label or "balance": value} if ids.is_id(key) else {}
            yield place, key, value


def read_json(data: Any, guild_id: int, limits: Limits, scale: Fraction) -> Parsed:
    if isinstance(data, dict) and isinstance(data.get(_RED_BANK), dict):
        parsed, groups = Parsed(Source.RED, limits, scale), [_red(data[_RED_BANK], guild_id)]
    else:
        parsed = Parsed(Source.JSON, limits, scale)
        groups = list(islice(_groups(data, "", guild_id, 0), _MOST_GROUPS))
    if not any(group.held for group in groups) and groups:
        return parsed
    with_ids = [group for group in groups if group.columns.id is not None]
    with_amounts = [group for group in with_ids if group.columns.counted]
    accounts = _likeliest(with_amounts)
    _read(parsed, accounts, [group for group in with_ids if group is not accounts])
    parsed.uncounted += [group.label for group in with_amounts if group is not accounts]
    pages = data.get("total_pages") if isinstance(data, dict) else None
    if isinstance(pages, int) and 1 < pages < limits.balances:
        parsed.warnings.append(Caveat(Doubt.ONE_PAGE, pages))
    return parsed


def _groups(data: Any, label: str, guild_id: int, depth: int) -> Iterator[_Accounts]:
    """Whatever could be accounts, at any depth up to the limit."""
    if isinstance(data, list):
        yield _Accounts(label, data)
    elif isinstance(data, dict) and depth <= _DEEPEST:
        ours = data.get(str(guild_id))
        if isinstance(ours, dict | list) and (
            inside := list(islice(_groups(ours, label, guild_id, depth + 1), _MOST_GROUPS))
        ):
            yield from inside
        elif any(map(ids.is_id, data)):
            yield _Accounts(label, data)
        else:
            for key, value in data.items():
                yield from _groups(value, key, guild_id, depth + 1)


def _likeliest(groups: list[_Accounts]) -> _Accounts:
    if len(groups) == 1:
        return groups[0]
    for label in _LIKELIEST:
        if len(named := [group for group in groups if plain(group.label) == label]) == 1:
            return named[0]
    if groups:
        first, second = (brief(group.label) for group in groups[:2])
        raise BadImport(Fault.SEVERAL_GROUPS, first=first, second=second)
    raise BadImport(Fault.NO_ACCOUNTS)


def _read(parsed: Parsed, accounts: _Accounts, others: list[_Accounts]) -> None:
    headings, columns = accounts.headings, accounts.columns
    assert columns.id is not None
    id_column, amounts = columns.id, (*columns.counted, *columns.parts)
    if len(headings) > MOST_COLUMNS + 1:
        raise BadImport(Fault.TOO_MANY_KEYS)
    refuse_repeats(headings, columns._replace(id=id_column or None), Place(Part.JSON))
    name_key, names = _names(others)
    parsed.reading = Reading(
        headings[id_column] or None,
        tuple(headings[column] for column in columns.counted),
        name_key if columns.name is None else headings[columns.name],
    )

    def rows(noted: Parsed) -> Iterator[Row]:
        """The accounts with a balance, each with its name last."""
        for place, row in accounts.rows():
            if row is None:
                raise BadImport(Fault.NOT_AN_OBJECT, place)
            user_id = "" if row[id_column] is None else str(row[id_column]).strip()
            if not user_id or not (id_column or ids.is_id(user_id)):
                noted.without_id.add(place, " ".join(str(c) for c in row if c not in BLANK))
            elif not id_column and all(row[column] is None for column in amounts):
                noted.without_balance.add(place, user_id)  # a member known for something else
            else:
                own = None if columns.name is None else row[columns.name]
                yield place, [*row, own or names.get(user_id)]

    read_records(parsed, headings, columns._replace(name=len(headings)), rows)


def _names(groups: list[_Accounts]) -> tuple[str | None, dict[str, object]]:
    """The names that a file lists apart from its balances, and the key that has them."""
    named = [group for group in groups if group.columns.name is not None]
    if not named:
        return None, {}
    group = max(named, key=lambda group: (plain(group.label) in _LIKELIEST, len(group.held)))
    user_id, name = group.columns.id, group.columns.name
    assert user_id is not None
    assert name is not None
    found = {str(row[user_id]).strip(): row[name] for _, row in group.rows() if row}
    return group.headings[name], found


def _red(bank: dict[str, Any], guild_id: int) -> _Accounts:
    settings = bank.get("GLOBAL")
    if isinstance(settings, dict) and settings.get("is_global") is True:
        accounts = bank.get("USER", {})
    else:
        servers = bank.get("MEMBER")
        servers = servers if isinstance(servers, dict) else {}
        if (accounts := servers.get(str(guild_id))) is None:
            listed = ", ".join(key[:20] for key in islice(servers, 5))
            raise BadImport(
                Fault.RED_LACKS_SERVER if servers else Fault.RED_HAS_NO_SERVERS,
                server=guild_id,
                servers=listed,
            )
    if not isinstance(accounts, dict):
        raise BadImport(Fault.RED_NOT_AN_OBJECT)
    for account in accounts.values():
        if isinstance(account, dict):
            account.setdefault("balance", 0)  # Red leaves out a default
    return _Accounts("", accounts)
