"""Encodes a picture of palette entries as a PNG.

With Pillow's encoder, which cannot be given ISA-L's deflate, a click takes half as much CPU time
again, and the top rate falls by a sixth. With zlib in place of ISA-L, encoding is nearly as slow.
"""

import struct
import zlib

from isal import isal_zlib
from PIL import Image

from bot.ui.art.palette import palette

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_PALETTE = (8, 3, 0, 0, 0)


def rows_of(picture: Image.Image) -> bytes:
    # Each row starts with its filter, and 0 is none. Cropping past the edge fills that in.
    return picture.crop((-1, 0, *picture.size)).tobytes()


def encode(rows: bytes | bytearray, width: int, most_bytes: int, felt: str = "") -> bytes:
    """A picture that would be over ``most_bytes`` is compressed again, harder."""
    height = len(rows) // (1 + width)
    head = _chunk(b"IHDR", struct.pack(">2I5B", width, height, *_EIGHT_BIT_PALETTE))
    start, end = _SIGNATURE + head + _chunk(b"PLTE", palette(felt)), _chunk(b"IEND", b"")
    pixels = _chunk(b"IDAT", isal_zlib.compress(rows, 2))
    for effort in (6, 9):
        if len(start) + len(pixels) + len(end) > most_bytes:
            pixels = _chunk(b"IDAT", zlib.compress(rows, effort))
    return start + pixels + end


def _chunk(kind: bytes, data: bytes) -> bytes:
    return (
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(kind + data))
    )
