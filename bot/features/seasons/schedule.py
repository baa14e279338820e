"""When a season ends by itself, and on what terms."""

from datetime import date
from typing import Literal, NamedTuple

from bot.store.guilds.settings import Guild, GuildSettings

DAY = 86_400
NOTICE_SECONDS = 3 * DAY
_LEAST_NOTICE_SECONDS = DAY
_MONTHS = {"monthly": 1, "quarterly": 3}


class Terms(NamedTuple):
    """An admin's choices, under the names of their settings."""

    season_length: Literal["manual", "monthly", "quarterly"] = "manual"
    season_reset: bool = False
    season_channel: int | None = None

    @classmethod
    def of(cls, settings: GuildSettings) -> "Terms":
        return cls(settings.season_length, settings.season_reset, settings.season_channel)

    @property
    def channel_if_on(self) -> int | None:
        """Where seasons are announced. Without a channel they do not end by themselves."""
        return None if self.season_length == "manual" else self.season_channel

    def only_moves(self, before: "Terms") -> bool:
        """Whether these differ from terms that were in force by no more than their channel."""
        moved = before._replace(season_channel=self.season_channel)
        return before.channel_if_on is not None and moved == self


def next_start(guild: Guild, began: float) -> int:
    """The first day of the month or quarter at which a season that began then is to end.

    One that began within the time of the notice runs on to the next.
    """
    earliest = max(guild.now, min(began, guild.now) + NOTICE_SECONDS)
    day = date.fromordinal(Guild(guild.id, guild.settings, earliest).day)
    step = _MONTHS[guild.settings.season_length]
    years, month = divmod(((day.month - 1) // step + 1) * step, 12)
    return date(day.year + years, month + 1, 1).toordinal()


def notice_at(guild: Guild, day: int) -> int:
    return int(guild.start_of(day).timestamp()) - NOTICE_SECONDS


def end_at(guild: Guild, day: int) -> int:
    """The start of this day, or later if a notice posted now would give too little warning."""
    return int(max(guild.start_of(day).timestamp(), guild.now + _LEAST_NOTICE_SECONDS))
