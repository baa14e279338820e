import random

import pytest
from PIL import Image

from bot.ui.art import png
from bot.ui.art.canvas import HEIGHT, WIDTH, Canvas, piece_of
from bot.ui.art.palette import Sprite


@pytest.mark.parametrize(
    ("asked", "laid"),
    [((7, 9), (7, 9)), ((-3, -1), (0, 0)), ((WIDTH - 5, HEIGHT), (WIDTH - 21, HEIGHT - 10))],
)
def test_a_piece_is_laid_as_pillow_pastes_it_and_never_past_an_edge(asked, laid):
    chance, size = random.Random(1), (21, 10)
    sprite = Sprite(
        Image.frombytes("L", size, chance.randbytes(210)),
        Image.frombytes("1", size, chance.randbytes(30)),
    )
    picture = Image.new("L", (WIDTH, HEIGHT), 3)
    canvas = Canvas(png.rows_of(picture))
    canvas.lay(piece_of(sprite), *asked)
    picture.paste(sprite.pixels, laid, sprite.mask)
    assert canvas.rows == png.rows_of(picture)
