"""The words that people can type in an amount. A catalogue lists its language's own."""

from functools import lru_cache

from bot.core.amounts.notation import Notation
from bot.ui.language.catalogues import ENGLISH, Language


@lru_cache(maxsize=64)
def notation(language: Language) -> Notation | None:
    """What a language adds to the English way of typing amounts."""
    if language.code == ENGLISH.code:
        return None
    pgettext = language.translations.pgettext
    words = {
        # Translators: Each "typed words" entry is a list, with commas between, and is never shown.
        # Give every word that a player might type. Capitals, accents, hyphens and a closing point
        # are ignored, and the English words always work. This one bets all of a player's chips.
        "all": pgettext("typed words", "all, all in, everything"),
        # Translators: A list of what a player might type for half of their chips.
        "half": pgettext("typed words", "half"),
        # Translators: A list of what a player might type for a quarter of their chips.
        "quarter": pgettext("typed words", "quarter"),
        # Translators: A list of what a player might type for the largest bet that is allowed.
        "max": pgettext("typed words", "max, maximum"),
        # Translators: A list of what a player might type for the smallest bet that is allowed.
        "min": pgettext("typed words", "min, minimum"),
        # Translators: A list of what someone might type to have no limit, no cap or no emoji.
        "none": pgettext("typed words", "none, no limit, off"),
        # Translators: A list of what an admin might type for a fee of nothing.
        "free": pgettext("typed words", "free"),
    }
    scales = {
        # Translators: A list of the words and abbreviations, in every form, that follow a number
        # to multiply it by 1,000. The letters k, m and b keep their English values.
        "k": pgettext("typed words", "thousand"),
        # Translators: A list of the words and abbreviations, in every form, that follow a number
        # to multiply it by 1,000,000. Leave out any that could also mean a thousand.
        "m": pgettext("typed words", "million"),
        # Translators: A list of the words and abbreviations, in every form, that follow a number
        # to multiply it by 1,000,000,000: a milliard. Leave out any that means a million millions.
        "b": pgettext("typed words", "billion"),
    }
    # Translators: A list of the words for chips or money that can end an amount, in every form,
    # with any that follows "million", such as "de fichas". Include each that this catalogue prints.
    units = pgettext("typed words", "chip, chips, coins")
    return Notation(
        group=",".translate(language.marks),
        point=".".translate(language.marks),
        words={english: listed.split(",") for english, listed in words.items()},
        scales={english: listed.split(",") for english, listed in scales.items()},
        units=units.split(","),
    )
