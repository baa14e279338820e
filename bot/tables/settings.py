"""How a table is run. Limits are whole chips."""

from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from typing import Any

from blackjack.round import MAX_SEATS
from blackjack.rules import Rules
from bot.store.guilds.settings import GuildSettings

_DENOMINATIONS = (5, 25, 100, 500)
_PRIVATE_IDLE_SECONDS = 3_600  # it keeps nobody else from playing
_Pairs = tuple[tuple[str, Any], ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class TableSettings:
    """The rules, limits and clocks that a table plays by."""

    rules: Rules = field(default_factory=Rules)
    min_bet: int = 5
    max_bet: int = 10_000
    denominations: tuple[int, ...] = ()
    seats: int = MAX_SEATS
    deal_seconds: int = 20
    turn_seconds: int = 30
    lone_turn_seconds: int = 300
    unready_seconds: int = 60
    idle_seconds: int = 600

    @property
    def chips(self) -> tuple[int, ...]:
        """The chip buttons: unless chosen, the usual four, scaled to start at the minimum bet."""
        # A channel can inherit buttons that its own limits rule out.
        if chosen := {chip for chip in self.denominations if self.min_bet <= chip <= self.max_bet}:
            return tuple(sorted(chosen))
        scaled = (self.min_bet * chip // _DENOMINATIONS[0] for chip in _DENOMINATIONS)
        return tuple(chip for chip in scaled if chip <= self.max_bet)

    def under(
        self, guild: GuildSettings, channel_id: int, parent_id: int | None = None
    ) -> "TableSettings":
        """These defaults, with whatever a guild has chosen for this channel or thread over them."""
        here = guild.at(channel_id, parent_id)
        chosen = tuple((n, value) for n in ADJUSTABLE if (value := getattr(here, n)) is not None)
        switches = tuple(here.rules.items()) if here.rules else ()
        return _changed(self, chosen, switches) if chosen or switches else self

    def private(self) -> "TableSettings":
        """For a private table: one seat, no card to hide, and no shoe that can be counted."""
        return _private(self)


@lru_cache(maxsize=1024)  # each click asks, and checking a set of rules is slow
def _changed(defaults: TableSettings, chosen: _Pairs, switches: _Pairs) -> TableSettings:
    rules = Rules.parse(dict(switches)) if switches else defaults.rules
    found = replace(defaults, rules=rules, **dict(chosen))
    # One limit can be the channel's and the other inherited.
    return found if found.min_bet <= found.max_bet else replace(found, max_bet=found.min_bet)


@lru_cache(maxsize=1024)
def _private(public: TableSettings) -> TableSettings:
    rules = replace(public.rules, face_down=False, penetration=0)
    return replace(public, rules=rules, seats=1, idle_seconds=_PRIVATE_IDLE_SECONDS)


ADJUSTABLE = tuple(setting.name for setting in fields(TableSettings) if setting.name != "rules")
