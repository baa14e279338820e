"""Whether the reader wants cards in plain words, as for a screen reader."""

from contextvars import ContextVar

from bot.core.scope import Scope

_wanted = ContextVar("plain_words", default=False)
plain_words = _wanted.get


def in_plain_words(wanted: bool = True) -> Scope:
    return Scope({_wanted: wanted})
