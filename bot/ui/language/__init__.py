"""Translates what people read in Discord. docs/languages.md says how to write for it.

The reader's language is a context variable, which is English unless ``speaking`` has set it.
Placeholders are named, in braces: ``_("{name} sits out.", name=name)``.
"""

from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from decimal import Decimal

from babel import lists, numbers

from bot.core.amounts import allowing_notation
from bot.core.scope import Scope
from bot.ui.language.catalogues import ENGLISH, Language
from bot.ui.language.typed import notation

_current = ContextVar("language", default=ENGLISH)
current = _current.get

# gettext chooses a plural form for whole numbers only. One of these stands in for a fraction.
_WHOLE_NUMBERS = (2, 1, 5, 0)


def speaking(language: Language) -> Scope:
    """Write in this language in the block, and read amounts in it too."""
    return Scope({_current: language}) | allowing_notation(notation(language))


def _(message: str, /, **values: object) -> str:
    """Translate now."""
    found = current().translations.gettext(message)
    return found.format(**values) if values else found


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Translate a word that has several senses. The context tells a translator which is meant."""
    found = current().translations.pgettext(context, message)
    return found.format(**values) if values else found


def ngettext(one: str, several: str, count: int | Decimal, /, **values: object) -> str:
    """Translate for a count, which fills ``{count}`` unless that is given among the values."""
    language = current()
    whole = abs(int(count)) if count % 1 == 0 else _stand_in(language, abs(Decimal(count)))
    found = language.translations.ngettext(one, several, whole)
    return found.format(**{"count": number(count)} | values)


@dataclass(frozen=True, slots=True)
class Message:
    """A constant's words. Call it, with any values, to translate it for whoever reads it then."""

    english: str
    context: str | None = None

    def __call__(self, /, **values: object) -> str:
        if self.context is None:
            return translate(self.english, **values)
        return _in_context(self.context, self.english, **values)

    def __format__(self, _spec: str) -> str:
        raise TypeError(f"A message must be called, to translate it: {self.english!r}")


Words = str | Message  # what a screen's part or an answer takes


def translated(words: Words) -> str:
    return words if isinstance(words, str) else words()


def N_(message: str) -> Message:
    """Mark a constant for translation."""
    return Message(message)


def NP_(context: str, message: str) -> Message:
    """Mark a constant that has a context."""
    return Message(message, context)


def D_(message: str) -> str:
    """Mark a command's, an option's or a choice's description. It is translated in the sync."""
    return message


# For words that are marked elsewhere. Babel does not extract from calls by these names.
translate, _in_context = _, pgettext


def number(value: int | float | Decimal, spec: str = ",") -> str:
    """A number in the reader's notation. ``spec`` is Python's, such as ``",.2f"``."""
    return format(value, spec).translate(current().marks)


def percent(share: float | Decimal, places: int = 0, *, trim: bool = False) -> str:
    """A share of 1 as a percentage, with ``trim`` dropping the zeros that end it."""
    locale = current().locale
    decimals = ("." + ("#" if trim else "0") * places) if places else ""
    pattern = locale.percent_formats[None].pattern.replace("0", "0" + decimals)
    return numbers.format_percent(share, pattern, locale)


def listed(items: Sequence[str], *, either: bool = False) -> str:
    """Items joined by the language's "and", or with ``either`` its "or"."""
    # British English has no comma before its "and".
    locale = "en_GB" if current().code == ENGLISH.code else current().locale
    return lists.format_list(items, "or" if either else "standard", locale)


def word_for_none() -> str:
    # Translators: the word that messages suggest, as {none}, for no limit, no cap or no emoji. It
    # must be among your typed words for that.
    return pgettext("suggested word", "none")


def _stand_in(language: Language, fraction: Decimal) -> int:
    """A whole number that takes a fraction's form. Where none does, as in Russian, it is 2."""
    form = language.locale.plural_form
    return next((n for n in _WHOLE_NUMBERS if form(n) == form(fraction)), _WHOLE_NUMBERS[0])
