"""How a table is run. Limits are whole chips."""

from dataclasses import dataclass, field, fields, replace

from blackjack.round import MAX_SEATS
from blackjack.rules import Rules
from bot.store.guilds.settings import GuildSettings

_DENOMINATIONS = (5, 25, 100, 500)
_PRIVATE_IDLE_SECONDS = 3_600  # long, since an idle private table is in nobody's way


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
        chosen = {name: value for name in ADJUSTABLE if (value := getattr(here, name)) is not None}
        if not (chosen or here.rules):
            return self
        found = replace(self, rules=Rules.parse(here.rules) if here.rules else self.rules, **chosen)
        # One limit can be the channel's and the other inherited.
        return found if found.min_bet <= found.max_bet else replace(found, max_bet=found.min_bet)

    def private(self) -> "TableSettings":
        """For a private table: one seat, no card to hide, and no shoe that can be counted."""
        rules = replace(self.rules, face_down=False, penetration=0)
        return replace(self, rules=rules, seats=1, idle_seconds=_PRIVATE_IDLE_SECONDS)


ADJUSTABLE = tuple(setting.name for setting in fields(TableSettings) if setting.name != "rules")
