"""How a feature takes part in what the others do, without their importing it.

A feature that wants to has a ``plugin.py``, whose ``PLUGIN`` is found here. These need no Discord
client, so the command line runs them too.
"""

import pkgutil
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from bot import features
from bot.jobs.feed import Consumer
from bot.store.db.database import Connection, Database
from bot.store.db.shard_requests import Request, ShardRequest
from bot.store.guilds.settings import Guild, GuildSettings
from bot.tables.bank import WALLETS, Bank
from bot.tables.registry import TableRegistry
from bot.ui.language import Message

_Step = Callable[[Connection, Guild], object]
_MemberStep = Callable[[Connection, Guild, int], object]
RestoreStep = tuple[int, _Step]  # with its guild's id
_CarryOut = Callable[[TableRegistry, ShardRequest], Awaitable[None]]


class Event(NamedTuple):
    """Something ahead, for a guild's lobby."""

    at: int
    sentence: Message  # with a {when}
    button: tuple[Message, str] | None = None  # its label and its verb


class Weekly(NamedTuple):
    """Something that happens in a channel each week, which /casino setup turns on and off."""

    label: Message
    about: Message
    channel: Callable[[Connection, Guild], int | None]  # None while it is off
    # Stores and logs a choice, given the guild, the admin and the channel.
    choose: Callable[[TableRegistry, int, int, int | None], Awaitable[object]]


def _nothing(*_: object) -> None:
    return None


async def _no_lines(*_: object) -> list[str]:
    return []


@dataclass(frozen=True, kw_only=True)
class Plugin:
    """What one feature adds. It fills in only what concerns it."""

    # Steps in the transaction that does each of these, once undealt bets are back.
    on_reset: _Step = _nothing  # before the balances change
    on_break: _MemberStep = _nothing
    on_bar: Callable[[Connection, Guild, int, bool], object] = _nothing  # or on being let back
    on_deletion: _MemberStep = _nothing  # before the member's chips are forfeited
    # Given the title, "season" or "tournament", and those who have just won it.
    on_champions: Callable[[Connection, Guild, str, Collection[int]], object] = _nothing
    # Given the database that a restore replaces, unmigrated: the steps to repeat on the backup.
    on_restore: Callable[[Connection], Collection[RestoreStep]] = lambda _: ()
    after_restore: Callable[[Connection], object] = _nothing  # on the backup, in every restore
    # Can refuse a change of settings, given the guild as it would be and the settings before.
    check_settings: Callable[[Connection, Guild, GuildSettings], object] = _nothing

    # What a confirmation says would be lost. Given a guild, or a member and when a break ends.
    lost_to_reset: Callable[[Database, int], Awaitable[list[str]]] = _no_lines
    lost_to_break: Callable[[Database, int, float], Awaitable[list[str]]] = _no_lines
    lost_to_deletion: Callable[[Database, int], Awaitable[list[str]]] = _no_lines

    # The cents of a member's that it holds outside their balance, and may yet give back.
    holds: Callable[[Connection, int, int], int] = lambda *_: 0
    # The time that a scheduled reset in this guild must come after, if any.
    reset_waits_for: Callable[[Connection, int], int | None] = _nothing
    # The sentence in /casino log for one of its deeds, given the admin and the details.
    log_line: Callable[[str, str, Mapping[str, Any]], str | None] = _nothing
    next_event: Callable[[Connection, Guild], Event | None] = _nothing
    lobby_buttons: Sequence[tuple[Message, str]] = ()  # each one's label and verb
    lobby_offer: Callable[[GuildSettings], tuple[Message, str] | None] = _nothing  # likewise
    # What it has counted of a member that a badge can ask for, by the counts' names.
    badge_counts: Callable[[Connection, Guild, int], Mapping[str, int]] = lambda *_: {}
    weekly: Mapping[str, Weekly] = field(default_factory=dict)

    # Its part, in one guild, of what a member asked for. It raises a Refusal to be asked again.
    requests: Mapping[Request, _CarryOut] = field(default_factory=dict)
    # What it learns from finished rounds, by the names under which their cursors are stored.
    consumers: Mapping[str, Consumer[Any]] = field(default_factory=dict)

    banks: Mapping[str, Callable[[int], Bank]] = field(default_factory=dict)  # by their kind
    # The answer to a click once its table has closed, and the verb of any Play again, by the
    # letters of the table's name.
    closed_tables: Mapping[str, tuple[Message, str]] = field(default_factory=dict)


@cache
def every() -> list[Plugin]:
    folders = (each.name for each in pkgutil.iter_modules(features.__path__) if each.ispkg)
    modules = (f"{features.__name__}.{folder}.plugin" for folder in folders)
    return [import_module(module).PLUGIN for module in modules if find_spec(module)]


def consumers() -> dict[str, Consumer[Any]]:
    return {name: each for plugin in every() for name, each in plugin.consumers.items()}


def check_settings(connection: Connection, guild: Guild, before: GuildSettings) -> None:
    for plugin in every():
        plugin.check_settings(connection, guild, before)


async def lost_to_reset(database: Database, guild_id: int) -> list[str]:
    return [line for each in every() for line in await each.lost_to_reset(database, guild_id)]


def weekly() -> dict[str, Weekly]:
    return {name: each for plugin in every() for name, each in plugin.weekly.items()}


def bank(name: str) -> Bank:
    """The bank that a table or a round has stored."""
    if not name:
        return WALLETS
    kind, _, number = name.partition(":")
    return {k: new for plugin in every() for k, new in plugin.banks.items()}[kind](int(number))
