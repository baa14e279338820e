"""The languages that Upcard speaks: English, and each that has a catalogue in data/locales."""

import gettext
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files

import discord
from babel import Locale, numbers

DOMAIN = "upcard"
_ENGLISH = "en"
_FOLDER = files("data").joinpath("locales")


@dataclass(frozen=True, eq=False)
class Language:
    """A catalogue, and the way that one of the regions which read it writes numbers."""

    code: str  # as Discord writes a locale, such as "pt-BR". It is stored in settings and tables
    catalogue: str  # its folder

    @cached_property
    def translations(self) -> gettext.NullTranslations:
        if self.catalogue == _ENGLISH:
            return gettext.NullTranslations()
        with _FOLDER.joinpath(self.catalogue, "LC_MESSAGES", f"{DOMAIN}.mo").open("rb") as file:
            return gettext.GNUTranslations(file)

    @cached_property
    def locale(self) -> Locale:
        return Locale.parse(self.code, sep="-")

    @cached_property
    def name(self) -> str:
        """What its own speakers call it."""
        name = self.locale.get_display_name() or self.code
        return name[0].upper() + name[1:]

    @cached_property
    def marks(self) -> dict[int, str]:
        """A table for ``str.translate``, from English's thousands mark and point to its own."""
        group, point = (
            numbers.get_group_symbol(self.locale),
            numbers.get_decimal_symbol(self.locale),
        )
        return {ord(","): group, ord("."): point}


ENGLISH = Language(_ENGLISH, _ENGLISH)


@cache
def available() -> dict[str, Language]:
    """Each language under its code. A catalogue for "es" serves all of Discord's Spanishes."""
    found = {ENGLISH.code: ENGLISH}
    for folder in sorted(_FOLDER.iterdir(), key=lambda each: each.name):
        if folder.joinpath("LC_MESSAGES", f"{DOMAIN}.mo").is_file():
            own = folder.name.replace("_", "-")
            regions = [each.value for each in discord.Locale if each.value.startswith(f"{own}-")]
            codes = sorted(regions, reverse=True) if len(regions) > 1 else [own]
            found |= {code: Language(code, folder.name) for code in codes}
    return found


@lru_cache(maxsize=256)
def find(locale: str | None) -> Language | None:
    """The language for a locale such as "de", "es-419" or "pt_BR.UTF-8", or else its nearest."""
    wanted = (locale or "").partition(".")[0].replace("_", "-").lower()
    known = {code.lower(): language for code, language in available().items()}
    related = (known[code] for code in known if code.split("-")[0] == wanted.split("-")[0])
    return known.get(wanted) or next(related, None)
