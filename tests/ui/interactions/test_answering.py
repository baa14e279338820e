from tests.support.room import words


async def test_past_its_capacity_the_bot_says_so_and_changes_nothing(room):
    await room.join(room.ann, 5)
    room.env.bot.answerer.at_work += 500
    assert "too busy" in words(await room.click(room.ann, "+25"))
    room.env.bot.answerer.at_work -= 500
    await room.click(room.ann, "+5")
    assert "Ann · bet 10\n" in room.text
