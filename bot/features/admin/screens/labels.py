"""What the panel calls its pages, its settings and their values."""

from collections.abc import Iterable
from typing import Any

from bot.features.admin.settings_form import written

PAGES = {
    "table": "Bets and seats",
    "clocks": "Clocks",
    "look": "Look, pace and options",
    "chips": "Starting and daily chips",
    "limits": "Rescue, cap and ranking",
    "gifts": "Gifts",
    "channels": "Channels",
    "own_rules": "Channels with their own settings",
    "barred": "Barred members",
}
# A modal holds five fields.
FIELDS = {
    "table": {
        "min_bet": "Minimum bet",
        "max_bet": "Maximum bet",
        "denominations": "Chip buttons",
        "seats": "Seats",
    },
    "clocks": {
        "deal_seconds": "Seconds to wait for everyone's Deal",
        "turn_seconds": "Seconds for a decision",
        "lone_turn_seconds": "Seconds for a lone player's decision",
        "unready_seconds": "Seconds unready before losing a seat",
        "idle_seconds": "Seconds idle before a table closes",
    },
    "chips": {
        "starting_chips": "Starting chips",
        "daily_chips": "Daily chips (0 for none)",
        "streak_bonus": "Bonus for each day of a streak",
        "streak_days": "Days of a streak that earn a bonus",
        "time_zone": "Time zone",
    },
    "limits": {
        "rescue_chips": "Rescue stake (0 for none)",
        "rescue_hours": "Hours between rescues",
        "wallet_cap": "Balance at which gifts and grants stop",
        "accuracy_decisions": "Decisions needed to rank by accuracy",
    },
    "gifts": {
        "gift_cap": "Most to give in a day (0 for no gifts)",
        "gift_receiving_cap": "Most to receive in a day",
        "gift_account_days": "Account age needed to give, in days",
        "gift_member_days": "Days in the server needed to give",
    },
}
# Each menu's choices: the value that it stores, and its label.
MENUS: dict[str, dict[Any, str]] = {
    "look": {"picture": "A picture of the table", "emoji": "Cards as emojis", "text": "Plain text"},
    "four_colours": {False: "A red and black deck", True: "A four-colour deck"},
    "pace": {"turns": "Players take turns", "together": "Everyone plays at once"},
    "private_tables": {True: "Private tables are on", False: "Private tables are off"},
    "hints": {True: "Hints are on", False: "Hints are off"},
}
_NAMES = {
    name: label.partition(" (")[0] for page in FIELDS.values() for name, label in page.items()
} | {"look": "Look", "pace": "Pace", "rules": "Rules"}


def name_of(setting: str) -> str:
    """A setting's label, without its aside."""
    return _NAMES[setting]


def names_of(settings: Iterable[str]) -> str:
    return ", ".join(f"**{name_of(setting)}**" for setting in settings)


def value_of(setting: str, value: Any) -> str:
    return MENUS[setting].get(value, str(value)) if setting in MENUS else written(value)
