import asyncio

import pytest

from tests.features.duels.steps import TEXT, beat, begin, challenge, play, posted, shown, table
from tests.support import messages
from tests.support.panels import press, set_limit
from tests.support.room import components_of, text_of, words

pytestmark = pytest.mark.table(guild=TEXT)


def notified(room, message):
    return list(room.env.backend.get_message(room.channel.id, message.id).ping_user_ids)


async def test_only_its_target_is_mentioned_and_may_accept_and_only_then_are_stakes_held(room):
    ann, bob, cat = room.ann, room.bob, room.cat
    asked = (await challenge(room, ann, bob, stake="0.2k")).response
    assert "5 rounds, for 200 chips each." in text_of(asked)
    assert (notified(room, asked), await room.free(ann)) == ([bob.id], [1_000])
    for label in ("Accept", "Decline"):
        assert "not yours to answer" in words(await cat.click(asked, label=label))
    assert "your own challenge" in words(await ann.click(asked, label="Accept"))
    assert "have a challenge open" in words(await challenge(room, ann, cat))
    accept = room.button_id("Accept", asked)
    await room.restart()
    await bob.click(asked, label="Accept")
    assert "Bob accepted a duel with Ann." in text_of(asked)
    assert "Stacks: Ann 1,000, Bob 1,000.\nRound 1 of 5. It is level." in shown(room)
    assert "no longer open" in words(await room.click_id(bob, accept, posted(room, "accepted")))
    assert await room.free(ann, bob) == [800, 800]
    assert "You are in a duel" in words(await challenge(room, ann, cat))
    assert "Bob is in a duel" in words(await challenge(room, cat, bob))


async def test_of_two_who_accept_an_open_challenge_at_once_one_plays(room):
    asked = (await challenge(room, room.ann, stake="100")).response
    assert notified(room, asked) == []
    accept, asked = room.button_id("Accept", asked), posted(room, "challenges anyone")
    await room.slash(room.bob, "daily")
    await room.slash(room.cat, "daily")
    await asyncio.gather(*(room.click_id(who, accept, asked) for who in (room.bob, room.cat)))
    assert sorted(await room.free(room.ann, room.bob, room.cat)) == [900, 1_400, 1_500]
    assert len(room.tables()) == 1


async def test_a_challenge_is_declined_withdrawn_or_lapses_and_cannot_nag(room):
    asked = (await challenge(room, room.ann, room.bob)).response
    await room.bob.click(asked, label="Decline")
    assert text_of(asked).endswith("Bob declined a duel.")
    await room.ann.click((await challenge(room, room.ann, room.bob)).response, label="Decline")
    assert "just challenged Bob" in words(await challenge(room, room.ann, room.bob))
    asked = (await challenge(room, room.ann)).response
    await room.ann.click(asked, label="Decline")
    assert text_of(asked).endswith("Ann withdrew a challenge.")
    await challenge(room, room.ann, room.cat)
    await room.restart(away=301)
    await room.wait(2)
    assert messages.buttons(components_of(posted(room, "lapsed with no answer"))) == {}
    assert "for honour" in text_of((await challenge(room, room.ann, room.bob)).response)


async def test_bad_terms_are_refused_with_their_cause(room):
    for options, cause in (
        ({"member": room.ann}, "cannot duel yourself"),
        ({"rounds": 0}, "from 1 to 20 rounds"),
        ({"rounds": 21}, "from 1 to 20 rounds"),
        ({"stake": "lots"}, "A stake is a whole amount"),
        ({"stake": "-5"}, "A stake is a whole amount"),
        ({"stake": "1001"}, "you have only 1,000"),
    ):
        assert cause in words(await room.slash(room.ann, "duel", **options))
    assert "for 500 chips each" in text_of((await challenge(room, room.ann, stake="half")).response)


@pytest.mark.table(guild=TEXT | {"gift_cap": 300, "gift_receiving_cap": 500})
async def test_stakes_and_gifts_share_their_caps(room, rig):
    ann, bob, cat = room.ann, room.bob, room.cat
    assert "leave you 300 chips" in words(await challenge(room, ann, bob, stake="301"))
    await begin(room, ann, cat, stake="200", rounds=1)
    assert "100" in words(await room.slash(ann, "give", member=bob, amount="101"))
    for _ in range(4):
        await play(room, rig, ann=("push", 10), cat=("push", 10))
    await beat(room, rig, ann, bob, stake="300")  # the tie used none of the caps
    assert "leave you 0 chips" in words(await challenge(room, bob, cat, stake="1"))
    assert "leave you 200 chips" in words(await challenge(room, ann, cat, stake="201"))


@pytest.mark.table(guild=TEXT | {"gift_member_days": 7})
async def test_a_new_member_duels_for_honour_only_and_moves_no_rating(room, rig):
    assert "only for honour" in words(await challenge(room, room.ann, room.bob, stake="5"))
    await beat(room, rig, room.ann, room.bob)
    stats = text_of((await room.slash(room.ann, "stats")).response)
    assert "Duels won 1 · lost 0 · tied 0 · rating 1,000" in stats


async def test_a_stake_is_held_to_a_loss_limit_which_stays_private(room):
    asked = (await challenge(room, room.ann, room.bob, stake="200")).response
    await set_limit(room, room.bob, "100")
    assert "limit" in words(await room.bob.click(asked, label="Accept"))
    await room.ann.click(asked, label="Decline")
    asked = (await challenge(room, room.cat, stake="200")).response
    await set_limit(room, room.cat, "100")
    told = words(await room.ann.click(asked, label="Accept"))
    assert told == "Cat cannot play this duel just now. Nothing was staked."
    assert await room.free(room.ann, room.bob, room.cat) == [1_000] * 3


async def test_a_preference_a_break_and_a_bar_all_read_the_same_to_a_challenger(room):
    dan = room.member("Dan")
    await press(room, room.bob, "preferences", "Refuse duels")
    await press(room, room.cat, "break", "A day", "Start my break")
    await room.slash(room.admin(), "casino bar", member=dan)
    for who in (room.bob, room.cat, dan):
        refused = words(await challenge(room, room.ann, who))
        assert refused == f"{who.name} is not taking challenges."
    asked = (await challenge(room, room.ann)).response
    assert "break" in words(await room.cat.click(asked, label="Accept"))
    assert "barred" in words(await dan.click(asked, label="Accept"))


async def test_admins_turn_duels_off_and_one_in_play_goes_on(room):
    await begin(room, room.ann, room.bob)
    asked = (await challenge(room, room.cat)).response
    await room.configure(duels=False)
    assert "turned off" in words(await room.member("Dan").click(asked, label="Accept"))
    assert "turned off" in words(await challenge(room, room.member("Eve")))
    assert "You are ready" in words(await room.ann.click(table(room), label="Deal"))
