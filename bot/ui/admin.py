"""What /casino says."""

from bot.store.server import ServerSettings
from bot.ui import layout
from bot.ui.ids import Id

LOOK = "Choose how tables look in this server."
LOOK_OPTION = "A picture of the table, cards as emojis, or plain text."
COLOURS_OPTION = "Blue diamonds and green clubs, so that each suit has its own colour."
ADMINS_ONLY = "That needs the **Manage Server** permission."

_LOOKS = {
    "picture": "Tables here are shown as a picture. That needs the **Attach Files** permission.",
    "emoji": "Tables here show cards as emojis. They use text until the emojis are uploaded.",
    "text": "Tables here are shown in text.",
}

HINTS = "Turn the Hint button on or off in this server."
HINTS_OPTION = "Whether players may ask for the best move during a round."
HINTS_NOW = {True: "Hints are on.", False: "Hints are off. Review and `/train` still work."}
ECONOMY = "See this server's economy settings, or change one."
SETTING_OPTION = "The setting to change."
VALUE_OPTION = "Its new value: a number, or a time zone such as Europe/Berlin."
SEASON = "End this season, and put its winners in the hall of fame."
BALANCES_OPTION = "What happens to everyone's chips."
BALANCES = {"keep": "Everyone keeps their chips", "reset": "Everyone starts again"}
NEEDS_BOTH = "To change a setting, give both the setting and its value."
SETTINGS = {
    "time_zone": "Time zone",
    "starting_chips": "Starting chips",
    "daily_chips": "Daily chips",
    "streak_bonus": "Daily bonus for each day of a streak",
    "streak_days": "Days of a streak that earn a bonus",
    "rescue_chips": "Rescue stake",
    "rescue_hours": "Hours between rescues",
    "gift_cap": "Most to give in a day",
    "gift_receiving_cap": "Most to receive in a day",
    "gift_account_days": "Account age needed to give, in days",
    "gift_member_days": "Days in the server needed to give",
    "accuracy_decisions": "Decisions needed to rank by accuracy",
    "wallet_cap": "Balance at which gifts and grants stop",
}


def look(settings: ServerSettings) -> str:
    if settings.look == "text":
        return _LOOKS["text"]
    deck = "The deck has four colours." if settings.four_colours else "The deck is red and black."
    return f"{_LOOKS[settings.look]} {deck}"


def economy(settings: ServerSettings) -> layout.Screen:
    values = {key: getattr(settings, key) for key in SETTINGS}
    lines = (
        f"{SETTINGS[key]}: **{value:,}**"
        if isinstance(value, int)
        else f"{SETTINGS[key]}: `{value}`"
        for key, value in values.items()
    )
    footer = "-# A daily amount, a rescue stake or a gift cap of 0 turns that feature off."
    return layout.screen(layout.box("### Economy", "\n".join(lines), footer))


def bad_value(setting: str) -> str:
    if setting == "time_zone":
        return "That is not a time zone. Use a name such as `Europe/Berlin` or `America/New_York`."
    most = ServerSettings.model_json_schema()["properties"][setting]["maximum"]
    return f"**{SETTINGS[setting]}** takes a whole number from 0 to {most:,}."


def confirm_season(number: int, balances: str, starting_chips: int) -> layout.Screen:
    effect = "Everyone keeps their chips."
    if balances == "reset":
        effect = (
            "Undealt bets go back, hands in play stand, and then "
            f"**every balance becomes {starting_chips:,}**."
        )
    words = f"End season {number}? {effect} This cannot be undone."
    return layout.confirm(words, f"End season {number}", Id("season", balances, number))
