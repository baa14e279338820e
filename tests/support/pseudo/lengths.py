"""Works out how long a field would be in each language, from the messages that went into it."""

import re
from functools import cache

from bot.ui.text import length
from tests.support.catalogues import forms, shipped
from tests.support.pseudo.alphabet import restored, sources

_PLACEHOLDER = re.compile(r"\{[^{}]*\}")


def own_length(message):
    return length(_PLACEHOLDER.sub("", message))


def too_long(field, catalogs=None):
    """A sentence for each language in which the field would be past its limit."""
    used, english = sources(field.text), length(field.text)
    for name, catalog in (shipped() if catalogs is None else catalogs).items():
        growth = {source: _growth(source, catalog) for source in used}
        if (total := english + sum(map(growth.get, used))) > field.limit >= english:
            most = max(growth, key=lambda source: growth[source] * used.count(source))
            yield (
                f"{field.kind} would have {total} characters in {name}, and Discord allows "
                f"{field.limit}. Shorten {most.id!r}, in {restored(field.text)[:80]!r}"
            )


def allowances(field):
    """The longest that each of a field's messages can be, if all grow in the same proportion."""
    used = sources(field.text)
    words = sum(own_length(source.form) for source in used)
    spare = field.limit - length(field.text)
    return {each: length(each.form) + spare * own_length(each.form) // words for each in used}


@cache
def _growth(source, catalog):
    """How much longer than the English the translation is, in its longest plural form."""
    message = catalog.get(source.id, source.context)
    translated = forms(message.string) if message else ()
    return max(map(own_length, translated or [source.form])) - own_length(source.form)
