"""The pseudo-language. A message keeps its length, and its first letter says which it is."""

import gettext
import re
import string
from functools import cache
from typing import NamedTuple

from bot.ui.language.catalogues import Language

_LETTERS = {ord(letter): 0xA000 + ord(letter) for letter in string.ascii_letters}  # Yi syllables
_FIRST_MARK = 0x3400  # rare ideographs, 6,592 of them
_MARK = re.compile("[\u3400-\u4dbf]")
_KEPT = re.compile(r"(\{[^{}]*\}|`[^`]*`|https?://[^\s)>]+)")  # as a translator keeps them
_back = {pseudo: plain for plain, pseudo in _LETTERS.items()}
_sources = {}


class Source(NamedTuple):
    """A message's key in a catalogue, and the English form that was used."""

    context: str | None
    id: str
    form: str


def disguised(words):
    return words.translate(_LETTERS)


def restored(value):
    """Text, or JSON, in English again."""
    if isinstance(value, str):
        return value if value.isascii() else value.translate(_back)
    if isinstance(value, dict):
        return {key: restored(each) for key, each in value.items()}
    return [restored(each) for each in value] if isinstance(value, list | tuple) else value


def sources(text):
    """The messages that went into some text, each as often as it did."""
    return [_sources[mark] for mark in _MARK.findall(text) if mark in _sources]


@cache
def _translated(source):
    parts = _KEPT.split(source.form)
    parts[::2] = map(disguised, parts[::2])
    text = "".join(parts)
    if first := re.search("[\ua041-\ua07a]", text):
        mark = chr(_FIRST_MARK + len(_sources))
        _sources[mark], _back[ord(mark)] = source, _back[ord(first[0])]
        return text.replace(first[0], mark, 1)
    return text


class _Translations(gettext.NullTranslations):
    def gettext(self, message):
        return _translated(Source(None, message, message))

    def pgettext(self, context, message):
        return _translated(Source(context, message, message))

    def ngettext(self, one, several, count):
        return _translated(Source(None, one, one if count == 1 else several))


# It takes English's place among the languages. Work that chooses no reader still writes real
# English, which is the default, and so is caught too.
PSEUDO = Language("en", "en")
vars(PSEUDO)["translations"] = _Translations()
