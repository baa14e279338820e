import io
import random

import pytest
from PIL import Image

from bot.ui.art import png
from bot.ui.art.felt import felt
from bot.ui.art.palette import palette


def decoded(file):
    Image.open(io.BytesIO(file)).verify()  # each chunk's checksum
    return Image.open(io.BytesIO(file))


@pytest.mark.parametrize("size", [(1, 1), (7, 3), (301, 200)])
def test_pillow_reads_back_each_pixel_and_the_palette(size):
    draw = random.Random(1)
    pixels = bytes(draw.randrange(len(palette("")) // 3) for _ in range(size[0] * size[1]))
    read = decoded(png.encode(png.rows_of(Image.frombytes("L", size, pixels)), size[0], 10**6))
    assert (read.mode, read.size, read.tobytes()) == ("P", size, pixels)
    assert bytes(read.getpalette()) == palette("")


def test_a_picture_that_is_too_large_is_compressed_harder():
    picture = felt("BLACKJACK PAYS 3 TO 2", (), 200, "")
    quick = png.encode(png.rows_of(picture), picture.width, 10**6)
    hard = png.encode(png.rows_of(picture), picture.width, len(quick) - 1)
    assert len(hard) < len(quick)
    assert decoded(hard).tobytes() == picture.tobytes()
