"""The messages in the source, and the shipped catalogues as their translators wrote them."""

import tomllib
from functools import cache
from pathlib import Path

from babel.messages import extract
from babel.messages.catalog import Catalog
from babel.messages.frontend import parse_keywords
from babel.messages.pofile import read_po
from babel.util import pathmatch

ROOT = Path(__file__).parents[2]
SOURCES = sorted(ROOT.glob("data/locales/*/LC_MESSAGES/*.po"))


@cache
def shipped():
    """Each catalogue under its folder's name."""
    found = {}
    for path in SOURCES:
        with path.open("rb") as file:
            found[path.parents[1].name] = read_po(file, abort_invalid=True)
    return found


def forms(text):
    """A message's id or its translation, as a tuple of its plural forms."""
    return (text,) if isinstance(text, str) else tuple(text)


@cache
def mapping():
    (only,) = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["babel"][
        "mappings"
    ]
    return only


def modules():
    return sorted(path for package in ("bot", "cogs") for path in (ROOT / package).rglob("*.py"))


def is_extracted(path):
    return any(pathmatch(each, path.relative_to(ROOT).as_posix()) for each in mapping()["pattern"])


@cache
def extracted():
    """What ./scripts/translations would find."""
    catalog, keywords = Catalog(), extract.DEFAULT_KEYWORDS | parse_keywords(mapping()["keywords"])
    for path in filter(is_extracted, modules()):
        for line, message, _, context in extract.extract_from_file("python", path, keywords):
            place = (path.relative_to(ROOT).as_posix(), line)
            catalog.add(message, locations=[place], context=context)
    return catalog
