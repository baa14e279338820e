"""Turns bytes into text, as editors, shells and spreadsheets save it."""

from charset_normalizer import CharsetMatch, from_bytes

# Any of our files has digits or line ends, which these alone write with zero bytes.
_WIDE = ["utf_32", "utf_32_le", "utf_32_be", "utf_16", "utf_16_le", "utf_16_be"]
# The first that fits is right: the library's own ranking takes ornate names in UTF-8 for cp1252.
_NARROW = ["utf_8", "cp1252", "latin_1"]
_ANY_MESS = 100  # members' names can look like noise, and are still text


class NotText(ValueError):
    """The bytes are a picture, an archive, or text in two encodings at once."""


def detect(content: bytes) -> CharsetMatch | None:
    """The content's encoding and its text, or None if it is not text."""
    encodings = _WIDE if b"\0" in content else _NARROW
    found = from_bytes(
        content, cp_isolation=encodings, threshold=_ANY_MESS, preemptive_behaviour=False
    )
    # Lazily, because each text that is looked at stays in memory.
    texts = (match for match in sorted(found, key=_preference) if "\0" not in str(match))
    return next(texts, None)


def decode(content: bytes) -> str:
    """The text, without its byte-order mark. Raises NotText."""
    return str(_require(content))


def encoding_of(content: bytes) -> str:
    """The codec with which to read the text in parts, less its mark. Raises NotText."""
    encoding = _require(content).encoding
    return "utf_8_sig" if encoding == "utf_8" else encoding


def _require(content: bytes) -> CharsetMatch:
    if (match := detect(content)) is None:
        raise NotText("it is not text in UTF-8, UTF-16, UTF-32 or Windows-1252")
    return match


def _preference(match: CharsetMatch) -> int:
    return _NARROW.index(match.encoding) if match.encoding in _NARROW else 0
