"""The table's picture as an image of palette entries."""

import io

from PIL import Image

from bot.ui.art.table import render


def draw(scene):
    read = Image.open(io.BytesIO(render(scene)))
    return Image.frombytes("L", read.size, read.tobytes())
