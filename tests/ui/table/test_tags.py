import pytest

from bot.ui.table import picture
from tests.support.room import text_of, words


def named(room, username, shown):
    return room.guild.add_member(room.env.create_user(username), nick=shown)


@pytest.fixture
def plates(monkeypatch):
    """The names on the latest picture."""
    real, names = picture.scene, []

    def scene(*arguments):
        made = real(*arguments)
        names[:] = [seat.name for seat in made.seats]
        return made

    monkeypatch.setattr(picture, "scene", scene)
    return names


async def test_namesakes_can_be_told_apart(room, rig, plates):
    first, second = named(room, "samk", "Sam"), named(room, "samb", "Sam")
    rig("T T", "T 9", "T 8", dealer="T 7")
    await room.deal(first, second, room.ann)
    assert "It is Sam (samk)'s turn" in room.text
    assert "\nSam (samb) 10" in room.text
    assert "\nAnn 10" in room.text
    assert plates == ["samk", "samb", "Ann"]
    assert "It was the other Sam's turn" in words(await room.click(second, "Stand"))
    await room.restart()
    assert "It is Sam (Seat 1)'s turn" in room.text
    board = text_of((await room.slash(room.ann, "leaderboard")).response)
    assert all(f"Sam (…{str(each.id)[-4:]})" in board for each in (first, second))


async def test_a_name_that_the_picture_cannot_draw_is_matched_in_the_text(room, plates):
    await room.join(named(room, "liming", "李明"), 50)
    assert plates == ["liming"]
    assert "李明 (liming) · bet 50\n" in room.text
    await room.configure(look="text")
    assert "李明 · bet 50\n" in room.text
