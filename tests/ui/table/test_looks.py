import threading

import pytest

from bot.ui.table import looks

EMOJI = pytest.mark.table(guild={"look": "emoji"})
UPLOAD_SECONDS = 100


def uploads(room):
    return sum(r.method == "POST" and r.path.endswith("/emojis") for r in room.env.http_requests)


async def test_each_click_replaces_the_picture_drawn_once_off_the_loop(room, rig, monkeypatch):
    threads, render = [], looks.render
    monkeypatch.setattr(
        looks, "render", lambda s: threads.append(threading.get_ident()) or render(s)
    )
    rig("T 6", dealer="9 8", then="2")
    await room.deal(room.ann)
    _, before = room.picture()
    await room.click(room.ann, "Hit")
    alt_text, after = room.picture()
    assert after.startswith(b"\x89PNG")
    assert after != before
    assert alt_text.endswith("Ann has 10, 6, 2 (18). It is Ann's turn.")
    assert room.table.attachments[0].filename == "table.png"
    assert len(threads) == 3
    assert threading.get_ident() not in threads


async def test_a_server_chooses_its_look_and_keeps_it(room):
    await room.join(room.ann, 10)
    await room.configure(look="text")
    assert room.picture() is None
    await room.restart()
    assert room.picture() is None
    other = room.env.create_guild("Other")
    theirs = await other.add_member(room.ann.user).slash(
        other.create_text_channel("x"), "blackjack"
    )
    assert room.picture(theirs.response)


async def test_the_four_colour_deck(room, rig):
    rig("TD 6C", dealer="9 8")
    await room.deal(room.ann)
    before = room.picture()
    await room.configure(four_colours=True)
    assert room.picture() != before


async def test_without_attach_files_the_table_is_in_text(room):
    await room.join(room.ann, 10)
    channel = room.env.bot.get_channel(room.channel.id)
    await channel.set_permissions(channel.guild.me, attach_files=False)
    await room.click(room.ann, "+5")
    assert room.picture() is None
    assert "Ann · bet 15\n" in room.text


@pytest.mark.parametrize(("status", "code"), [(403, 400001), (413, 40005), (400, 50035)])
async def test_a_refused_upload_falls_back_to_text_for_a_while(room, status, code):
    room.env.inject_error("POST", "/interactions/*", status=status, code=code)
    await room.join(room.ann, 10)
    await room.wait(500)
    await room.click(room.ann, "+5")
    assert room.picture() is None
    await room.wait(100)
    await room.click(room.ann, "+5")
    assert room.picture()

    room.env.inject_error("PATCH", "*", status=status, code=code)
    await room.join(room.bob, 25)
    assert room.picture() is None
    assert "Bob · bet 25\n" in room.text


@EMOJI
async def test_emojis_are_uploaded_once_and_clicks_upload_nothing(room, rig):
    rig("AH 6", dealer="9 8D")
    await room.wait(UPLOAD_SECONDS)
    await room.deal(room.ann)
    await room.restart()
    assert uploads(room) == 53
    assert room.picture() is None
    for name in ("A_hearts", "6_spades", "9_spades", "face_down"):
        assert f"<:{name}_1:" in room.text
    assert "diamonds" not in room.text


@pytest.mark.table(lone_turn_seconds=300)
async def test_the_table_is_in_text_until_every_emoji_is_there(room, rig):
    rig("AH 6", dealer="9 8", then="2 2")
    await room.deal(room.ann)
    room.env.inject_error("POST", "/applications/*/emojis", status=503)
    await room.configure(look="emoji")
    assert "A♥ 6♠" in room.text
    await room.wait(UPLOAD_SECONDS)
    await room.click(room.ann, "Hit")
    assert "A♥ 6♠ 2♠" in room.text
    await room.wait(60)
    await room.click(room.ann, "Hit")
    assert "<:A_hearts_1:" in room.text


@EMOJI
async def test_two_decks_share_one_pace_and_another_processs_uploads_count(room):
    await room.configure(four_colours=True)
    assert uploads(room) == 5
    await room.wait(10)
    assert uploads(room) == 10
    room.env.backend.create_application_emoji("face_down_1")
    await room.wait(2 * UPLOAD_SECONDS)
    assert (uploads(room), len(room.env.backend.application_emojis)) == (78, 79)


@pytest.mark.table(guild={"look": "emoji"}, rules={"max_hands": 4})
async def test_too_many_emojis_for_one_message_become_text(room, rig):
    rig("2 2", "2 2", "2 2", dealer="9 8", then="2 " * 150)
    players = (room.ann, room.bob, room.cat)
    await room.wait(UPLOAD_SECONDS)
    await room.deal(*players, bet=5)
    assert "<:" in room.text
    for player in players:
        while f"{player.name}'s turn" in room.text and "<:" in room.text:
            await room.click(player, "Split" if "Split" in room.live else "Hit")
    assert "2♠ 2♠" in room.text


async def test_pictures_give_way_to_text_while_the_bot_is_crowded(room, monkeypatch):
    await room.join(room.ann, 5)
    with monkeypatch.context() as behind:
        behind.setattr(room.env.bot.answerer, "at_work", 200)
        await room.click(room.ann, "+25")
    assert room.picture() is None
    assert "Ann · bet 30\n" in room.text
    await room.click(room.ann, "+25")
    assert room.picture()
