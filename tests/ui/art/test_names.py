import pytest

from bot.features.tournaments.screens.posts import podium_picture
from bot.features.tournaments.store.results import Past, Placed
from bot.ui.art.lettering import drawable
from bot.ui.art.podium import Step, podium


@pytest.mark.parametrize("name", ["田中", "田中123", "Ann田中", "Li明ng"])
def test_a_name_is_never_drawn_without_some_of_its_letters(name):
    assert drawable(name) is None


@pytest.mark.parametrize("name", ["Дмитрий", "Nguyễn Đức", "Éloïse", "Νίκος", "Łukasz_99"])
def test_a_name_in_the_fonts_scripts_is_drawn_whole(name):
    assert drawable(name) == name


def test_the_podium_leaves_out_what_its_font_lacks():
    def drawn(name, won):
        return podium("Tournament 1", [Step(1, name, "1,100", won)])

    assert drawn("田中", "+500 金币") == drawn("", "+500") != drawn("Ann", "+500")


def test_a_winner_whom_the_font_cannot_name_gets_no_other_name():
    winner = Placed(rank=1, user_id=1, name="田中", score=0, played=1, won=0)
    picture = podium_picture(Past(1, 0, 2, (winner,), 0))
    assert picture.content == podium("Tournament 1", [Step(1, "", "0", "")])
