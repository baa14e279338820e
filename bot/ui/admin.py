"""What /casino says."""

from bot.servers import ServerSettings

LOOK = "Choose how tables look in this server."
LOOK_OPTION = "A picture of the table, cards as emojis, or plain text."
COLOURS_OPTION = "Blue diamonds and green clubs, so that each suit has its own colour."
ADMINS_ONLY = "That needs the **Manage Server** permission."

_LOOKS = {
    "picture": "Tables here are shown as a picture. That needs the **Attach Files** permission.",
    "emoji": "Tables here show cards as emojis. They use text until the emojis are uploaded.",
    "text": "Tables here are shown in text.",
}


def look(settings: ServerSettings) -> str:
    if settings.look == "text":
        return _LOOKS["text"]
    deck = "The deck has four colours." if settings.four_colours else "The deck is red and black."
    return f"{_LOOKS[settings.look]} {deck}"
