from tests.support.room import words


async def test_balance_counts_chips_on_the_table(room):
    assert words(await room.slash(room.ann, "balance")) == "You have 1,000 chips."
    await room.join(room.ann, 250)
    theirs = words(await room.slash(room.bob, "balance", member=room.ann))
    assert theirs == "Ann has 1,000 chips. That counts 250 on the table."


async def test_a_bot_has_no_balance(room):
    robot = room.guild.add_member(room.env.create_user("robot", bot=True))
    assert "Bots do not play" in words(await room.slash(room.ann, "balance", member=robot))


async def test_each_server_has_its_own_chips(room, rig):
    rig("A K", dealer="9 9")
    await room.deal(room.ann)
    other = room.env.create_guild("Other")
    answer = await other.add_member(room.ann.user).slash(other.create_text_channel("x"), "balance")
    assert words(answer) == "You have 1,000 chips."
