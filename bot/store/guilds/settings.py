"""A guild's settings, and its calendar at one moment."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from functools import cache, cached_property
from typing import Annotated, Any, Literal, NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BaseModel, ConfigDict, Field, field_validator

Look = Literal["picture", "emoji", "text"]
Pace = Literal["turns", "together"]
MOST_CHIPS = 10**12
WEEK = 7  # days
MOST_DENOMINATIONS = 4
MOST_CHANNELS = 25  # as many as Discord's menu takes
_Chips = Annotated[int, Field(ge=0, le=MOST_CHIPS)]
_Bet = Annotated[int, Field(ge=1, le=10**9)]
_Seconds = Annotated[int, Field(ge=5, le=600)]
_Count = Annotated[int, Field(ge=0, le=3650)]


@cache
def time_zones() -> dict[str, str]:
    """Each zone's name, under its lower case."""
    return {name.lower(): name for name in sorted(available_timezones() - {"localtime"})}


class Lobby(NamedTuple):
    """A channel's lasting message."""

    message_id: int
    checksum: int  # of what it shows


class GuildSettings(BaseModel):
    """What a guild's admins can choose.

    The field names are a stored format. Amounts are whole chips.
    """

    model_config = ConfigDict(frozen=True)

    look: Look = "picture"
    four_colours: bool = False
    reveal: bool = True  # the picture shows the dealer's play before the results
    hints: bool = True
    pace: Pace = "turns"  # of a table whose opener does not choose
    private_tables: bool = True
    duels: bool = True
    extra_time: bool = True  # members may ask for twice the time
    language: str | None = None  # of shared tables and posts
    host_language: str = "en"  # the host's default, which no admin changes
    accuracy_decisions: _Count = 50
    time_zone: str = "UTC"
    starting_chips: _Chips = 1_000
    daily_chips: _Chips = 500
    streak_bonus: _Chips = 50
    streak_days: _Count = 10
    challenge_chips: _Chips = 100
    rescue_chips: _Chips = 100
    rescue_hours: _Count = 4
    gift_cap: _Chips = 1_000
    gift_receiving_cap: _Chips = 1_000
    gift_account_days: _Count = 30
    gift_member_days: _Count = 3
    wallet_cap: _Chips = MOST_CHIPS
    cashier_rate: str | None = None  # while it is on: the chips for one coin, as a fraction
    cashier_cap: _Chips = 10_000  # on what a member sells in a day
    cashier_suspended: int | None = None  # after a restore: the time that it went back to
    currency_name: str = ""  # none means chips
    currency_emoji: str = ""
    home_channel: int | None = None  # the one chosen in /casino setup
    lobbies: dict[int, Lobby] = {}  # by their channels
    recap_channel: int | None = None
    season_length: Literal["manual", "monthly", "quarterly"] = "manual"
    season_reset: bool = False  # of balances, when a season ends by itself
    season_channel: int | None = None  # where that is announced
    channels: Annotated[
        tuple[int, ...], Field(max_length=MOST_CHANNELS)
    ] = ()  # none means every one
    channels_deleted: bool = False  # the last of them was deleted, so none means none
    channel_rules: dict[int, dict[str, Any]] = {}
    channel_settings: dict[int, dict[str, Any]] = {}  # each channel's own values for PER_CHANNEL
    # For tables. None leaves the host's default.
    rules: dict[str, Any] | None = None
    min_bet: _Bet | None = None
    max_bet: _Bet | None = None
    denominations: Annotated[tuple[_Bet, ...], Field(max_length=MOST_DENOMINATIONS)] | None = None
    seats: Annotated[int, Field(ge=1, le=7)] | None = None
    deal_seconds: _Seconds | None = None
    turn_seconds: _Seconds | None = None
    lone_turn_seconds: _Seconds | None = None
    unready_seconds: _Seconds | None = None
    idle_seconds: Annotated[int, Field(ge=60, le=3600)] | None = None

    def allows(self, places: Iterable[int], *, private: bool = False) -> bool:
        """Whether a table may open in a channel, given with whatever it lies in.

        A private one may also open wherever an admin has put a lobby.
        """
        if self.channels:
            return not {*self.channels, *(self.lobbies if private else ())}.isdisjoint(places)
        return not self.channels_deleted

    def at(self, channel_id: int, parent_id: int | None = None) -> "GuildSettings":
        """The settings in a channel or a thread: its own, over its parent's, over the guild's."""
        own: dict[str, Any] = {}
        max_is_nearer = False
        for place in (parent_id or 0, channel_id):
            theirs = self.channel_settings.get(place, {})
            max_is_nearer = "min_bet" not in theirs and (max_is_nearer or "max_bet" in theirs)
            own |= theirs
            if place in self.channel_rules:
                own["rules"] = self.channel_rules[place]
        if max_is_nearer and (own.get("min_bet") or self.min_bet or 0) > own["max_bet"]:
            own["min_bet"] = own["max_bet"]  # an inherited minimum never lifts a maximum
        if "denominations" in own:  # stored as a list
            own["denominations"] = tuple(own["denominations"])
        return self.model_copy(update=own) if own else self

    def changed(self, changes: Mapping[str, Any]) -> "GuildSettings":
        """A copy with these changes. Raises pydantic's ValidationError for a bad one."""
        return GuildSettings(**{**self.model_dump(), **changes})

    @property
    def opening_chips(self) -> int:
        return self.free(min(self.starting_chips, self.wallet_cap))

    def free(self, chips: int) -> int:
        """What the house gives of these chips: none while they can be sold at the cashier."""
        return 0 if self.cashier_rate else chips

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        if zone := time_zones().get(name.strip().lower().replace(" ", "_")):
            return zone
        raise ValueError("unknown time zone")


# The settings that a channel can have its own value for, besides its rules.
PER_CHANNEL = (
    *("min_bet", "max_bet", "denominations", "seats", "look", "pace"),
    *("deal_seconds", "turn_seconds", "lone_turn_seconds", "unready_seconds", "idle_seconds"),
)
# The settings that hold chips, and not counts or times.
AMOUNTS = frozenset(
    {"starting_chips", "daily_chips", "streak_bonus", "rescue_chips", "wallet_cap"}
    | {"challenge_chips", "gift_cap", "gift_receiving_cap", "min_bet", "max_bet", "denominations"}
)


def limits_of(name: str) -> tuple[int, int]:
    schema = GuildSettings.model_json_schema()["properties"][name]
    schema = schema.get("anyOf", [schema])[0]
    return schema["minimum"], schema["maximum"]


@dataclass(frozen=True)
class Guild:
    """A guild at one moment: its settings, the time and its calendar.

    Days are ordinals of dates in the guild's time zone. A week is its Monday.
    """

    id: int
    settings: GuildSettings
    now: float

    @cached_property
    def day(self) -> int:
        return day_of(self.now, self.settings.time_zone)

    @property
    def week(self) -> int:
        return self.day - date.fromordinal(self.day).weekday()

    def start_of(self, day: int) -> datetime:
        return datetime.combine(date.fromordinal(day), time(), ZoneInfo(self.settings.time_zone))

    def in_week(self, week: int) -> "Guild":
        """The same guild, at the start of another week."""
        return Guild(self.id, self.settings, self.start_of(week).timestamp())

    @property
    def tomorrow(self) -> datetime:
        return self.start_of(self.day + 1)


def day_of(seconds: float, time_zone: str) -> int:
    return datetime.fromtimestamp(seconds, ZoneInfo(time_zone)).toordinal()


def instant(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
