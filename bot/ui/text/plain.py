"""Whether the reader wants cards in plain words, as for a screen reader."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_wanted = ContextVar("plain_words", default=False)
plain_words = _wanted.get


@contextmanager
def in_plain_words(wanted: bool = True) -> Iterator[None]:
    token = _wanted.set(wanted)
    try:
        yield
    finally:
        _wanted.reset(token)
