"""Compiles the translations. The build runs this file too, so it imports nothing of ours."""

import hashlib
import io
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po


def compile_changed(locales: Path) -> None:
    """Write a .mo file beside each .po file, unless the one there was made from the same text.

    Its header holds a hash of that text, because the times of uploaded files cannot be trusted.
    """
    for source in locales.glob("*/LC_MESSAGES/*.po"):
        text, compiled = source.read_bytes(), source.with_suffix(".mo")
        digest = hashlib.sha256(text).hexdigest()
        if compiled.exists() and digest.encode() in compiled.read_bytes():
            continue
        catalogue = read_po(io.BytesIO(text), abort_invalid=True)
        catalogue.version = digest
        unfinished = source.with_suffix(".partial.mo")
        with unfinished.open("wb") as file:
            write_mo(file, catalogue)
        unfinished.replace(compiled)
