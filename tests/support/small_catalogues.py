"""Small catalogues for tests of the machinery, which hold whatever the shipped ones say."""

import gettext
import io

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from bot.ui.language import catalogues

_TYPED = (
    "all, all in, everything",
    "half",
    "max, maximum",
    "none, no limit, off",
    "free",
    "thousand",
    "million",
    "billion",
    "chip, chips, coins",
)
_WORDS = {
    "de": "alles|Hälfte, die Hälfte|maximal|keins|gratis|Tsd.|Mio., Millionen|Mrd.|Jeton, Jetons",
    "es": "todo|mitad|máximo|ninguno|gratis|mil|millón, millones|mil millones|fichas, de fichas",
    "fr": "tapis|moitié|maxi|aucun|gratuit|mille|millions|milliards|jetons, de jetons",
    "pt": "tudo|metade|máximo|nenhum|grátis|mil|mi, milhões|bi, bilhões|fichas",
    "ru": "всё, ва-банк|половина|макс|нет|бесплатно|тыс|млн|млрд|фишка, фишки, фишек",
}


def small(code, messages=None):
    """A language with the words for amounts, and any other translations that are given."""
    catalog = Catalog(locale=code.replace("-", "_"), fuzzy=False)
    for english, words in zip(_TYPED, _WORDS[code[:2]].split("|"), strict=True):
        catalog.add(english, words, context="typed words")
    for english, translated in (messages or {}).items():
        catalog.add(english, translated)
    compiled = io.BytesIO()
    write_mo(compiled, catalog)
    compiled.seek(0)
    language = catalogues.Language(code, code)
    vars(language)["translations"] = gettext.GNUTranslations(compiled)
    return language
