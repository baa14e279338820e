import pytest

from blackjack import Action
from blackjack.coach.review import review
from blackjack.record import record_of
from bot.features.help import practice
from bot.store.chips import wallets
from tests.support import messages
from tests.support.room import components_of, text_of, words


async def begin(room):
    guide = (await room.slash(room.ann, "help")).response
    shown = (await room.ann.click(guide, label="How to play")).response
    assert "An ace counts 11" in text_of(shown)
    await room.ann.click(shown, label="Deal")
    return shown


async def test_the_hand_teaches_aces_hitting_and_standing_for_no_chips(room):
    shown = await begin(room)
    for label, cards, lesson in [
        ("Hit", "A♥ 4♣ soft 15", "Your ace counts 11, so you have 15"),
        ("Hit", "A♥ 4♣ K♠ 15", "your ace now counts 1"),
        ("Stand", "4♦ 19", "Press Stand"),
    ]:
        assert cards in text_of(shown)
        assert lesson in text_of(shown)
        assert "ace of hearts" in room.picture(shown.message)[0]
        await room.ann.click(shown, label=label)
    assert "Dealer 9♦ 7♠ 2♥ 18" in text_of(shown)
    assert "so you win" in text_of(shown)
    assert await room.records() == []
    assert await room.database.read(wallets.find, room.guild.id, [room.ann.id]) == {}
    await room.ann.click(shown, label="Play")
    assert room.text.startswith("Ann · bet 5")


@pytest.mark.table(guild={"look": "text"})
async def test_a_wrong_move_is_explained_and_can_be_tried_again(room):
    shown = await begin(room)
    for moves, lesson in [
        ("Stand", "beats your 15"),
        ("Hit Stand", "beats your 15"),
        ("Hit Hit Hit", "You went over 21"),
    ]:
        for label in moves.split():
            await room.ann.click(shown, label=label)
        assert lesson in text_of(shown)
        assert room.picture(shown.message) is None
        await room.ann.click(shown, label="Try again")
    assert messages.live(components_of(shown)) == ["Hit", "Stand"]
    assert "out of date" in words(await room.click_id(room.ann, "u1:practice::4", shown.message))


async def test_a_refused_picture_leaves_the_hand_in_text(room):
    shown = await begin(room)
    room.env.inject_error("POST", "*/callback", status=403, code=400001)
    await room.ann.click(shown, label="Hit")
    assert "your ace now counts 1" in text_of(shown)
    assert room.picture(shown.message) is None


def test_the_lessons_moves_are_the_coachs():
    decisions = list(review(record_of(practice.played(2, stood=True)), (), 0))
    assert [each.best for each in decisions] == [Action.HIT, Action.HIT, Action.STAND]
