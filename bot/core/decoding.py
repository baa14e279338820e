"""Text as editors, shells and spreadsheets save it."""

import codecs


def encoding_of(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no mark, UTF-16 shows as a zero in every other byte.
    for start, name in ((1, "utf-16-le"), (0, "utf-16-be")):
        if len(content) >= 8 and content[start:8:2] == b"\0" * 4:
            return name
    try:
        content.decode()
    except UnicodeDecodeError:
        return "latin-1" if set(content) & set(b"\x81\x8d\x8f\x90\x9d") else "cp1252"
    return "utf-8-sig"


def decode(content: bytes) -> str:
    return content.decode(encoding_of(content), errors="replace")
