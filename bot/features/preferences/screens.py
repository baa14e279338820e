"""What /preferences and its pings say."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.features.preferences.waits import WAIT_SECONDS
from bot.store.guilds.preferences import Preferences
from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import button, row
from bot.ui.language import D_, N_, _, catalogues, ngettext

COMMAND = D_("Choose your language, plain words, twice the time, and pings for your turn.")
AUTOMATIC = "auto"  # the menu's value for following Discord
_TURN = N_("{mentions}, it is your turn. [Go to the table]({link})")
_INSURANCE = N_("{mentions}, do you want insurance? [Go to the table]({link})")
# It stays up until the last of them has moved, so it must stay true for the others.
_SEVERAL = N_("{mentions}, make your move if you have not yet. [Go to the table]({link})")


def panel(chosen: Preferences, *, extra_time_allowed: bool) -> layout.Screen:
    heading = "### " + _("Your preferences") + "\n-# " + _("They are for this server only.")
    choices = (
        _language_choice(chosen.language),
        _words_choice(chosen.plain_words),
        _time_choice(chosen.extra_time, extra_time_allowed),
        _ping_choice(chosen.ping),
        _duels_choice(chosen.refuses_duels),
    )
    parts = (part for choice in choices for part in (dict(layout.DIVIDER), *choice))
    return layout.screen(layout.box(heading, *parts))


def _language_choice(code: str | None) -> list[layout.Part]:
    names = {each.code: each.name for each in catalogues.available().values()}
    options = {AUTOMATIC: _("The language of my Discord")} | names
    about = _("Answers to you use it. A shared table has one language for everyone.")
    menu = layout.menu(Id("prefer", "language"), options, code if code in names else AUTOMATIC)
    return ["**" + _("Language") + f"**\n{about}", menu]


def _words_choice(on: bool) -> list[layout.Part]:
    state = _("Plain words are on.") if on else _("Plain words are off.")
    about = _(
        "For a screen reader: cards are written as “ace of spades” in all that only you see. "
        "At a shared table, **More…** reads out the whole table."
    )
    return _switch("plain_words", on, state, about, _("Use plain words"), _("Use card symbols"))


def _time_choice(on: bool, allowed: bool) -> list[layout.Part]:
    if not allowed:
        return [_("This server's admins have turned off twice the time.")]
    state = _("You get twice the time.") if on else _("You get the usual time.")
    about = _("It is for each of your own decisions, from the next one.")
    return _switch("extra_time", on, state, about, _("Twice the time"), _("Usual time"))


def _ping_choice(on: bool) -> list[layout.Part]:
    state = _("Turn pings are on.") if on else _("Turn pings are off.")
    about = ngettext(
        "A ping mentions you in the channel when a table has waited {count} second for "
        "your move, and is deleted afterwards. It is never a direct message, and private tables "
        "send none.",
        "A ping mentions you in the channel when a table has waited {count} seconds for "
        "your move, and is deleted afterwards. It is never a direct message, and private tables "
        "send none.",
        WAIT_SECONDS,
    )
    return _switch("ping", on, state, about, _("Ping me"), _("Do not ping me"))


def _duels_choice(refused: bool) -> list[layout.Part]:
    state = _("Nobody can challenge you.") if refused else _("Members can challenge you.")
    about = _("A challenge to a duel mentions you in its channel.")
    return _switch("refuses_duels", refused, state, about, _("Refuse duels"), _("Allow duels"))


def _switch(name: str, on: bool, state: str, about: str, yes: str, no: str) -> list[layout.Part]:
    """Two buttons, because a double tap would switch a single one on and off again."""
    buttons = row(
        button(yes, Id("prefer", name, 1), discord.ButtonStyle.primary, live=not on),
        button(no, Id("prefer", name, 0), live=on),
    )
    return [f"**{state}**\n{about}", buttons]


def ping(user_ids: Sequence[int], link: str, *, insurance: bool) -> dict[str, Any]:
    """A message that notifies only these members. It is plain text, for a notification to quote."""
    words = _SEVERAL if len(user_ids) > 1 else _INSURANCE if insurance else _TURN
    users = [discord.Object(user_id) for user_id in user_ids]
    return {
        "content": words(mentions=" ".join(f"<@{user.id}>" for user in users), link=link),
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, users=users, roles=False, replied_user=False
        ),
        "suppress_embeds": True,
    }


def stand_in() -> dict[str, Any]:
    """What is sent with a lost ping's nonce to find it. It shows only if the ping never arrived."""
    return {"content": "-# " + _("A turn ping is being deleted."), "silent": True}


def is_ping(own_message: discord.Message) -> bool:
    """Whether one of the bot's messages is a ping. No other has a mention in plain text."""
    return bool(own_message.raw_mentions)
