"""Hints for names that were meant to be settings."""

import os
import re
from collections.abc import Collection
from difflib import get_close_matches

from bot.settings.env_file import NOT_A_NAME
from bot.settings.model import NAMES

_OURS = [name for name in NAMES if name != "DATABASE_URL"]  # which is read only to ask about it
# What other bots and hosting guides call the token.
TOKEN_NAMES = re.compile(
    r"((DISCORD|UPCARD|BOT|CLIENT|APP|API|MY)[_-]?)*TOKEN|((DISCORD|BOT|API)[_-]?){2,}(KEY|SECRET)"
    r"|(DISCORD|BOT)[_-]?(KEY|SECRET)"
)


def complaints(written: Collection[str], given: Collection[str]) -> list[str]:
    """A sentence for each name that looks like one of ours and is not."""
    found, misnamed = [], _misnamed(given)
    for name in dict.fromkeys([*written, *os.environ]):
        if name.upper() in _OURS:
            continue
        ours, meant = name.upper().startswith("UPCARD_"), misnamed.get(name.upper())
        close = get_close_matches(name.upper(), _OURS, 1, 0.75 if ours else 0.85)
        if ours or meant or (close and name in written):
            found.append(
                f"{re.split(NOT_A_NAME, name)[0][:40]} is not a setting."
                + "".join(f" Did you mean {c}?" for c in ([meant] if meant else close))
            )
    return found


def _misnamed(given: Collection[str]) -> dict[str, str]:
    """Each name that was probably meant for a setting that is not set, with that setting's."""
    environment = [name.upper() for name, value in os.environ.items() if value]
    meant = {
        name: "DISCORD_TOKEN" for name in (*given, *environment) if TOKEN_NAMES.fullmatch(name)
    }
    # Names as plain as these are ours only in .env.
    meant |= {name: f"UPCARD_{name}" for name in given if f"UPCARD_{name}" in NAMES}
    if "DATABASE_URL" in given:
        meant["DATABASE_URL"] = "UPCARD_DATABASE"
    return {name: ours for name, ours in meant.items() if ours not in (*given, *environment)}
