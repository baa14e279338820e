"""Reads all the text that leaves the bot during a test."""

import re
import unicodedata

from babel import dates, lists
from PIL import ImageDraw, ImageFont
from simcord.http import router

from bot.ui import language, text
from bot.ui.art import lettering
from bot.ui.language import catalogues
from bot.ui.text import currency
from tests.support.pseudo import lengths
from tests.support.pseudo.alphabet import PSEUDO, disguised, restored, sources
from tests.support.pseudo.fields import Field, fields

_NO_LIMIT = 10**9
_KEYWORDS = re.compile(r"\b(auto|none)\b")  # which a form or a menu cannot show as code
_WORD = re.compile("[A-Za-z]+…?")
_IN_EVERY_LANGUAGE = re.compile(
    r"""
      (?<!`)`[^`\n]+`(?!`)                          # code, but not a block of it
    | <(?:t:|a?:|/)[^<>]+> | https?://[^\s)>]+      # timestamps, emojis, commands and links
    | (?<![A-Za-z])[AJQK](?![A-Za-z])               # ranks
    | \b[2-9TJQKA][SHDC]\b                          # cards, as a record has them
    | \b[HSDPR][hsp]?\b                             # the strategy chart's letters
    | \b(?=[a-f]*\d)[0-9a-f]{6,}\b                  # hexadecimal
    | \b[a-f]{8,}\b                                 # and a round's id that happens to have no digit
    | ^/[a-z]+(?:[ ][a-z]+)?$                       # a command, as a menu's whole option
    | \b(?:Upcard|UTC|CSV|JSON|XLSX|SQLite|UnbelievaBoat)\b
    | \b[A-Z][a-z]+(?:/[A-Z][A-Za-z_]+)+            # time zones
    """,
    re.VERBOSE,
)


class Watch:
    """Puts the bot in the pseudo-language until the test ends."""

    def __init__(self, monkeypatch, install_language):
        self.sent, self.drawn = set(), set()
        # Names, and whatever else people wrote. A language goes by its own name.
        self._theirs = {each.name for each in catalogues.available().values()}
        self._fitted = set()
        self._other_languages = False
        install_language(PSEUDO)
        for cached in (text._cleaned, currency._written):
            cached.cache_clear()  # so that each name passes through text.visible again
        for owner, name, wrapper in (
            (router, "dispatch", self._send),
            (lettering, "width", self._measure),
            (ImageFont.FreeTypeFont, "getlength", _measure_in_english),
            (ImageDraw.ImageDraw, "text", _draw_in_english),
            (lists, "format_list", _list),
            (dates, "format_datetime", _date),
            (text, "length", self._fit),
            (text, "visible", self._clean),
            (language, "speaking", self._speak),
        ):
            monkeypatch.setattr(owner, name, _around(getattr(owner, name), wrapper))

    def listen(self, backend):
        """Note what people write, which the bot may quote: names, answers and uploaded files."""

        def hear(event, payload):
            if event.startswith(("CHANNEL_", "THREAD_")):
                self.allow(payload.get("name") or "")
            elif event == "INTERACTION_CREATE":
                data = payload["data"]
                self.allow(payload.get("member", payload)["user"]["username"], *_typed(data))
                for file in data.get("resolved", {}).get("attachments", {}).values():
                    self.allow(backend.cdn.get(file["url"])[:2000].decode(errors="replace"))

        backend.subscribers.append(hear)

    def allow(self, *texts):
        """Let through words that are nobody's to translate, such as those of an uploaded file."""
        self._theirs.update(texts)

    def fixed(self):
        """The fields that were sent, but for those which the bot measures and shortens to fit."""
        return [
            field
            for field in self.sent
            if field.limit < 1000 or self._fitted.isdisjoint(sources(field.text))
        ]

    def faults(self):
        found = [fault for field in self.fixed() for fault in lengths.too_long(field)]
        if not self._other_languages:  # whose words cannot be told from English
            found += self._leftovers()
        return sorted(found)

    def _leftovers(self):
        written = unicodedata.normalize("NFKC", " ".join(self._theirs))
        theirs = set(re.findall("[a-z]+", f"{written} {' '.join(self._theirs)}".lower()))

        def is_theirs(word):
            if word.endswith("…"):
                return any(each.startswith(word[:-1]) for each in theirs)
            return word in theirs

        for field in (*self.sent, *(Field("A picture", _NO_LIMIT, words) for words in self.drawn)):
            read = _KEYWORDS.sub(" ", field.text) if field.limit <= 100 else field.text
            words = _WORD.findall(_IN_EVERY_LANGUAGE.sub(" ", read))
            if left := [word for word in dict.fromkeys(words) if not is_theirs(word.lower())]:
                line = next(line for line in field.text.splitlines() if left[0] in line)
                yield f"{field.kind} has untranslated {left[:8]} in {restored(line)[:120]!r}"

    def _send(self, dispatch, backend, method, path, *, json=None, reason=None, **rest):
        if isinstance(json, dict):
            self.sent.update(fields(json))
        for file in rest.get("files") or ():
            if file.filename.endswith(".txt"):
                words = file.fp.read().decode()
                self.sent.add(Field("A text file", _NO_LIMIT, words))
                file.fp.seek(0)
                file.fp.truncate(file.fp.write(restored(words).encode()))
                file.fp.seek(0)
        return dispatch(backend, method, path, json=restored(json), reason=restored(reason), **rest)

    def _fit(self, length, words):
        self._fitted.update(sources(words))
        return length(words)

    def _measure(self, width, words, size):
        self.drawn.add(words)
        return width(words, size)

    def _clean(self, visible, raw):
        self._theirs.add(cleaned := visible(raw))
        return cleaned

    def _speak(self, speaking, spoken):
        self._other_languages |= spoken.code != PSEUDO.code
        return speaking(spoken)


def _around(original, wrapper):
    return lambda *arguments, **options: wrapper(original, *arguments, **options)


def _measure_in_english(getlength, font, words, *rest, **options):
    return getlength(font, restored(words), *rest, **options)


def _draw_in_english(write, draw, place, words, *rest, **options):
    return write(draw, place, restored(words), *rest, **options)


def _list(format_list, items, *rest, **options):
    """Babel's "and" comes from no catalogue."""
    pattern = format_list(["{}"] * len(items), *rest, **options)
    return (disguised(pattern) if language.current() is PSEUDO else pattern).format(*items)


def _date(format_datetime, *arguments, **options):
    """Nor do its months."""
    written = format_datetime(*arguments, **options)
    return disguised(written) if language.current() is PSEUDO else written


def _typed(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, dict | list):
            yield from _typed(value)
        elif key in ("value", "filename") and isinstance(value, str):
            yield value
