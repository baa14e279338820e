import pytest

from bot.features.rewards.badges import FELTS as UNLOCKED
from bot.ui.art.felt import PRINT
from bot.ui.art.palette import BLUE, FELTS, GOLD, GREEN, INK, PAPER, RED, index, palette


def shown(colour, felt):
    return tuple(palette(felt)[3 * index(colour) :][:3])


def contrast(light, dark):
    """As the Web Content Accessibility Guidelines define it."""

    def luminance(colour):
        linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
        return sum(a * b for a, b in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    return (luminance(light) + 0.05) / (luminance(dark) + 0.05)


@pytest.mark.parametrize("felt", UNLOCKED)
def test_each_felt_keeps_the_cards_and_its_lettering_readable(felt):
    brightest = tuple(palette(felt)[:3])
    assert (brightest != tuple(palette("")[:3])) == (felt in FELTS) == bool(felt)
    assert len(palette(felt)) == len(palette(""))
    for ink in (PAPER, INK, RED, BLUE, GREEN):
        assert shown(ink, felt) == ink
    for lettering in (PAPER, GOLD, PRINT):
        assert contrast(shown(lettering, felt), brightest) >= 3
