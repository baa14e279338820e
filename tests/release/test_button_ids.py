"""Messages outlive a release, so the ids that it put on them keep their meaning.

The ids are written out as 0.1.0 made them. Add to them, and never change one.
"""

import re

import pytest

from blackjack.rules import PRESETS
from tests.support.room import text_of

pytestmark = pytest.mark.table(guild={"look": "text"})

AWAY_FROM_THE_TABLE = {
    "u1:board:profit_week:1": "Net profit · This week",
    "u1:board:fame_all:1": "Hall of fame",
    "u1:history::1": "Your rounds",
    "u1:round:{round}_1:1": "Round {round}",
    "u1:review:{round}:0": "against 10♠: Stand",
    "u1:verify:{round}:0": "Round {round} checks out",
    "u1:chart::0": "Hard",
    "u1:drill:t6t_surrender:0": "With 10♦ 6♣ against 10♠, Surrender is right",
    "u1:rescue::0": "there is no rescue",
    "u1:break::7": "until <t:1767830400:f>?",
    "u1:export::0": "everything that Upcard holds about you",
    "u1:delete::0": "cannot be undone",
    "u1:panel::0": "Minimum bet",
    "u1:rules:500101310000:0": "Decks: 6\nDealer hits soft 17: No",
    "u1:log::1": "Admin log",
    "u1:import:cancel:1": "That import has been dealt with",
}
FORMS = {
    "u1:limit::0": "u1:limited::0",
    "u1:edit:table:0": "u1:edited:table:0",
}


async def played_and_asked(room, rig):
    """An admin who has played a round, that round's id, and a message to click on."""
    admin = room.admin()
    await room.play(rig, admin, "win")
    (record,) = await room.records()
    return admin, record["round"], (await room.slash(admin, "help")).response.message


@pytest.mark.parametrize(("custom_id", "answer"), AWAY_FROM_THE_TABLE.items())
async def test_a_released_button_does_what_it_did(room, rig, custom_id, answer):
    admin, round_id, message = await played_and_asked(room, rig)
    result = await room.click_id(admin, custom_id.format(round=round_id), message)
    said = [text_of(m) for m in (result.response, *result.followups) if m]
    assert answer.format(round=round_id) in "\n".join(said)


@pytest.mark.parametrize(("custom_id", "form_id"), FORMS.items())
async def test_a_released_button_opens_the_same_form(room, rig, custom_id, form_id):
    admin, _, message = await played_and_asked(room, rig)
    assert (await room.click_id(admin, custom_id, message)).modal["custom_id"] == form_id


async def test_a_released_rules_code_names_the_same_rules(room, rig):
    admin, _, message = await played_and_asked(room, rig)
    await room.click_id(admin, "u1:ruled:011000110000:0", message)
    assert room.env.bot.guild_settings.of(room.guild.id).rules == PRESETS["single-deck"].switches()


async def test_a_round_is_played_with_released_ids_alone(room, rig):
    rig("8 8", "T 6", dealer="A 7", then="3 T 2 9")
    await room.join(room.ann)
    await room.join(room.bob, 50)
    round_id = re.search(r"commitment: ([0-9a-f]{16})", room.text)[1]
    for who, template in [
        (room.ann, "u1:chip:{}:500"),
        (room.ann, "u1:clear:{}:0"),
        (room.ann, "u1:chip:{}:100"),
        (room.cat, "u1:join:{}:0"),
        (room.cat, "u1:leave:{}:0"),
        (room.ann, "u1:deal:{}:0"),
        (room.bob, "u1:deal:{}:0"),
        (room.ann, "u1:decline:{}:0"),
        (room.bob, "u1:insure:{}:0"),
        (room.ann, "u1:split:{}:0"),
        (room.ann, "u1:double:{}:1"),
        (room.ann, "u1:hit:{}:2"),
        (room.ann, "u1:stand:{}:3"),
        (room.bob, "u1:surrender:{}:4"),
    ]:
        await room.click_id(who, template.format(round_id))
    (record,) = await room.records()
    assert record["net"] == [300, -50]
