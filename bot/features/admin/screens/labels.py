"""What the panel calls its pages, its settings and their values."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from bot.features.admin.settings_form import written
from bot.store.guilds.settings import MOST_CHANNELS
from bot.ui import text
from bot.ui.interactions import layout
from bot.ui.language import N_, NP_, Message, catalogues, ngettext, number

PAGES = {
    # Translators: the pages' names also head forms, which take up to 45 characters.
    "table": N_("Bets and seats"),
    "clocks": NP_("settings page", "Clocks"),
    "look": N_("Look, pace and options"),
    "chips": N_("Starting balance and daily bonus"),
    "limits": N_("Challenges, rescue, cap and ranking"),
    "gifts": N_("Gifts"),
    "channels": N_("Channels"),
    "own_rules": N_("Channels with their own settings"),
    "barred": N_("Barred members"),
}
# A modal holds five fields.
FIELDS = {
    "table": {
        # Translators: a field's label, of up to 45 characters.
        "min_bet": N_("Minimum bet"),
        # Translators: a field's label, of up to 45 characters.
        "max_bet": N_("Maximum bet"),
        # Translators: a field's label, of up to 45 characters.
        "denominations": N_("Chip buttons"),
        # Translators: a field's label, of up to 45 characters.
        "seats": NP_("setting", "Seats"),
    },
    "clocks": {
        # Translators: a field's label, of up to 45 characters.
        "deal_seconds": N_("Seconds to wait for everyone's Deal"),
        # Translators: a field's label, of up to 45 characters.
        "turn_seconds": N_("Seconds for a decision"),
        # Translators: a field's label, of up to 45 characters.
        "lone_turn_seconds": N_("Seconds for a lone player's decision"),
        # Translators: a field's label, of up to 45 characters.
        "unready_seconds": N_("Seconds unready before losing a seat"),
        # Translators: a field's label, of up to 45 characters.
        "idle_seconds": N_("Seconds idle before a table closes"),
    },
    "chips": {
        # Translators: a field's label, of up to 45 characters.
        "starting_chips": N_("Starting balance"),
        # Translators: a field's label, of up to 45 characters.
        "daily_chips": N_("Daily bonus (0 for none)"),
        # Translators: a field's label, of up to 45 characters.
        "streak_bonus": N_("Bonus for each day of a streak"),
        # Translators: a field's label, of up to 45 characters.
        "streak_days": N_("Days of a streak that earn a bonus"),
        # Translators: a field's label, of up to 45 characters.
        "time_zone": N_("Time zone"),
    },
    "limits": {
        # Translators: a field's label, of up to 45 characters.
        "challenge_chips": N_("Reward for a challenge (0 for none)"),
        # Translators: a field's label, of up to 45 characters.
        "rescue_chips": N_("Rescue stake (0 for none)"),
        # Translators: a field's label, of up to 45 characters.
        "rescue_hours": N_("Hours between rescues"),
        # Translators: a field's label, of up to 45 characters.
        "wallet_cap": N_("Balance at which gifts and grants stop"),
        # Translators: a field's label, of up to 45 characters.
        "accuracy_decisions": N_("Decisions needed to rank by accuracy"),
    },
    "gifts": {
        # Translators: a field's label, of up to 45 characters.
        "gift_cap": N_("Most to give in a day (0 for no gifts)"),
        # Translators: a field's label, of up to 45 characters.
        "gift_receiving_cap": N_("Most to receive in a day"),
        # Translators: a field's label, of up to 45 characters.
        "gift_account_days": N_("Account age needed to give, in days"),
        # Translators: a field's label, of up to 45 characters.
        "gift_member_days": N_("Days in the server needed to give"),
    },
}
# Each menu's choices: the value that it stores, and its label. ``options`` adds the languages.
MENUS: dict[str, dict[Any, Message]] = {
    # Translators: choices in menus, of which a phone shows about 25 characters.
    "look": {
        "picture": N_("A picture of the table"),
        "emoji": N_("Cards as emojis"),
        "text": N_("Plain text"),
    },
    "four_colours": {False: N_("A red and black deck"), True: N_("A four-colour deck")},
    "reveal": {True: N_("Dealer's reveal is on"), False: N_("Dealer's reveal is off")},
    "pace": {"turns": N_("Players take turns"), "together": N_("Everyone plays at once")},
    "private_tables": {True: N_("Private tables are on"), False: N_("Private tables are off")},
    "duels": {True: N_("Duels are on"), False: N_("Duels are off")},
    "hints": {True: N_("Hints are on"), False: N_("Hints are off")},
    "extra_time": {
        True: N_("Extra time is on"),
        False: N_("Extra time is off"),
    },
    "language": {None: NP_("language", "Automatic")},
}
NAMES = {name: label for page in FIELDS.values() for name, label in page.items()} | {
    "daily_chips": NP_("setting", "Daily bonus"),
    "challenge_chips": NP_("setting", "Reward for a challenge"),
    "rescue_chips": NP_("setting", "Rescue stake"),
    "gift_cap": NP_("setting", "Most to give in a day"),
    "look": NP_("setting", "Look"),
    # Translators: the colours of the cards' suits.
    "four_colours": NP_("setting", "Deck"),
    # Translators: the animation in which the dealer's cards are turned and drawn.
    "reveal": NP_("setting", "Dealer's reveal"),
    "pace": NP_("setting", "Pace"),
    "private_tables": NP_("setting", "Private tables"),
    "duels": NP_("setting", "Duels"),
    "hints": NP_("setting", "Hints"),
    "extra_time": NP_("setting", "Extra time"),
    "language": NP_("setting", "Language"),
    "rules": NP_("setting", "Rules"),
}


def name_of(setting: str) -> str:
    """A setting's label, without its aside."""
    return NAMES[setting]()


def names_of(settings: Iterable[str], most: int | None = None) -> str:
    return some([f"**{name_of(setting)}**" for setting in settings], most)


def options(setting: str) -> dict[Any, str]:
    """A menu's labels, under the values that it stores."""
    found = {value: label() for value, label in MENUS.get(setting, {}).items()}
    if setting == "language":
        found |= {code: each.name for code, each in catalogues.available().items()}
    return found


def value_of(setting: str, value: Any) -> str:
    if setting in MENUS:
        return options(setting).get(value, str(value))
    return number(value) if isinstance(value, int) else written(value)


def some(items: Sequence[str], most: int | None = None) -> str:
    """Labels or values on one line, with a count of those past the ``most`` that fit."""
    shown = ", ".join(items[:most])
    if most is None or len(items) <= most:
        return shown
    # Translators: {items} is a list, with commas, of channels or of settings.
    return ngettext(
        "{items} and {count} more", "{items} and {count} more", len(items) - most, items=shown
    )


def fitted(write: Callable[[int], str], beside: str) -> str:
    """The fullest text that fits in a message. ``write`` is given the most items of any list."""
    for most in range(MOST_CHANNELS, 0, -1):
        if text.length(beside + (words := write(most))) < layout.MOST_TEXT:
            break
    return words
