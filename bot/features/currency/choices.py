"""Checks the name and the emoji that an admin types for a currency."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.core.amounts import is_amount_word, says_none
from bot.core.refusals import Refusal
from bot.ui import text

LONGEST_NAME = 20
CHIPS = "chips"  # what is typed to go back to the default
_OWN_EMOJI = re.compile(r"<a?:\w+:(?P<id>[0-9]{1,20})>|:(?P<name>[\w~]+):")
# Whole blocks, so that emojis newer than Python's tables are in them.
_PICTURE = (
    "[\xa9\xae\u203c\u2049\u2122\u2139\u2194-\u21aa\u231a-\u23ff\u24c2\u25aa-\u27bf\u2934\u2935"
    "\u2b05-\u2b55\u3030\u303d\u3297\u3299\U0001f000-\U0001f1e5\U0001f200-\U0001faff]"
    "[\ufe0f\U0001f3fb-\U0001f3ff]?"
)
_UNICODE_EMOJI = re.compile(
    f"{_PICTURE}(?:\u200d{_PICTURE}){{0,3}}"
    "|[\U0001f1e6-\U0001f1ff]{2}"  # a country's flag
    "|\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f"  # a region's
)


class Fault(Enum):
    """Why a name or an emoji cannot be used."""

    TOO_LONG = auto()
    NO_LETTER = auto()
    READS_AS_NUMBER = auto()
    EMOJI_IN_NAME = auto()
    NOT_AN_EMOJI = auto()
    NOT_OURS = auto()
    NAMESAKES = auto()
    UNUSABLE = auto()
    NOT_LISTED = auto()  # Discord did not give the guild's emojis


class GuildEmoji(NamedTuple):
    """One of a guild's own emojis."""

    id: int
    name: str
    markup: str
    usable: bool  # by the bot


def read_name(typed: str) -> str:
    """The name to store, which is empty for chips. Raises Refusal."""
    name = " ".join(text.visible(unicodedata.normalize("NFC", typed)).split())
    if _OWN_EMOJI.search(name):
        raise Refusal(Fault.EMOJI_IN_NAME)
    if len(name) > LONGEST_NAME:
        raise Refusal(Fault.TOO_LONG)
    if not any(char.isalpha() or unicodedata.category(char) == "Sc" for char in name):
        raise Refusal(Fault.NO_LETTER)
    if name[0].isdigit() or is_amount_word(name):
        raise Refusal(Fault.READS_AS_NUMBER)
    return "" if name.lower() == CHIPS else name


def split(typed: str) -> tuple[str, str]:
    """The name and the emoji in one field, such as "gold 💎". Either may be left out."""
    found = _OWN_EMOJI.search(typed) or _UNICODE_EMOJI.search(typed)
    name = typed.replace(found[0], " ", 1) if found else typed
    return name.strip() or CHIPS, found[0] if found else "none"


def names_guild_emoji(typed: str) -> bool:
    return _OWN_EMOJI.fullmatch(typed.strip()) is not None


def read_emoji(typed: str, guild_emojis: Sequence[GuildEmoji]) -> str:
    """The emoji to store, as a message has it, or nothing for none. Raises Refusal."""
    typed = typed.strip()
    if says_none(typed):
        return ""
    if _UNICODE_EMOJI.fullmatch(typed):
        return typed
    if (match := _OWN_EMOJI.fullmatch(typed)) is None:
        raise Refusal(Fault.NOT_AN_EMOJI)
    if match["id"]:
        found = [each for each in guild_emojis if each.id == int(match["id"])]
    else:
        name = match["name"].partition("~")[0]  # Discord's clients number namesakes: gem~1
        alike = [each for each in guild_emojis if each.name.lower() == name.lower()]
        found = [each for each in alike if each.name == name] or alike
    if not found:
        raise Refusal(Fault.NOT_OURS)
    if len(found) > 1:
        raise Refusal(Fault.NAMESAKES)
    if not found[0].usable:
        raise Refusal(Fault.UNUSABLE)
    return found[0].markup
