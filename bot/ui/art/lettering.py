"""The bundled font, and what it can and cannot write."""

import unicodedata
from functools import lru_cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

# Opened by its path, because Pillow copies a font's bytes for each size.
_FONT = str(files("data") / "fonts" / "RobotoCondensed-Bold.ttf")
CAP_HEIGHT = 0.711  # of the font's size
_NO_SUCH_CHARACTER = "\U0010fffd"


@lru_cache(maxsize=128)
def font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is in every build of Pillow, so pictures are the same everywhere.
    return ImageFont.truetype(_FONT, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def width(words: str, size: int) -> int:
    return round(font(size).getlength(words))


@lru_cache(maxsize=512)
def coverage(words: str, size: int, height: int) -> Image.Image:
    """The words' ink, with their capitals centred in a strip of this height."""
    strip = Image.new("L", (width(words, size) + 1, height))
    baseline = round((height + size * CAP_HEIGHT) / 2)
    ImageDraw.Draw(strip).text((0, baseline), words, 255, font(size), anchor="ls")
    return strip


@lru_cache(maxsize=2048)
def shortened(words: str, size: int, room: int) -> str:
    if width(words, size) <= room:
        return words
    while len(words) > 1 and font(size).getlength(words + "…") > room:
        words = words[:-1].rstrip()
    return words + "…"


@lru_cache(maxsize=2048)
def drawable(name: str) -> str | None:
    """A name without the emoji and ornaments that the font lacks.

    None if it lacks any of its letters, since the rest could be someone else's name.
    """
    # NFKC turns the decorative alphabets that people like in names into plain letters.
    plain = unicodedata.normalize("NFKC", name)
    kept = "".join(c if _has_glyph(c) else " " for c in plain if unicodedata.category(c)[0] != "M")
    letters, kept_letters = (sum(map(str.isalnum, words)) for words in (plain, kept))
    return " ".join(kept.split()) if 0 < kept_letters == letters else None


@lru_cache(maxsize=4096)
def _has_glyph(char: str) -> bool:
    """Pillow cannot list a font's characters, but it draws every missing one alike."""

    def drawn(one: str) -> bytes:
        image = Image.new("L", (32, 32))
        ImageDraw.Draw(image).text((4, 4), one, 255, font(20))
        return image.tobytes()

    return char == " " or drawn(char) not in (drawn(_NO_SUCH_CHARACTER), drawn(" "))
