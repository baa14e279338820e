"""How a table is run. Limits are whole chips."""

from dataclasses import dataclass, field, fields, replace

from blackjack.round import MAX_SEATS
from blackjack.rules import Rules
from bot.store.guilds.settings import GuildSettings

_DENOMINATIONS = (5, 25, 100, 500)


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
        if self.denominations:
            return tuple(sorted(set(self.denominations)))
        scaled = (self.min_bet * chip // _DENOMINATIONS[0] for chip in _DENOMINATIONS)
        return tuple(chip for chip in scaled if chip <= self.max_bet)

    def under(self, guild: GuildSettings, channel_id: int) -> "TableSettings":
        """These defaults, with whatever a guild has chosen over them."""
        chosen = {n: value for n in ADJUSTABLE if (value := getattr(guild, n)) is not None}
        if rules := guild.channel_rules.get(channel_id, guild.rules):
            chosen["rules"] = Rules.parse(rules)
        return replace(self, **chosen) if chosen else self


ADJUSTABLE = tuple(setting.name for setting in fields(TableSettings) if setting.name != "rules")
