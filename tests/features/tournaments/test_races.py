"""What can come between the commits of an ending."""

import pytest

from bot.features.tournaments.store import ending, entries
from bot.store.db.errors import StoreUnavailable
from tests.features.tournaments.steps import TEXT, confirm, end, enter, play, start
from tests.support.room import text_of

pytestmark = pytest.mark.table(guild=TEXT)


async def test_a_fee_goes_back_if_the_only_player_with_a_place_is_barred_during_the_ending(
    room, rig, monkeypatch
):
    admin = await start(room, rounds=1, fee="100")
    await play(room, rig, room.ann, ("win", 10))
    await enter(room, room.bob)

    def bar(connection, tournament):
        guild = room.env.bot.guild_settings.today(tournament.guild_id)
        entries.note_bar(connection, guild, room.ann.id, True)

    monkeypatch.setattr(ending, "drop_earlier", bar)  # the last step before the paying out
    assert "Fees have gone back" in text_of(await end(room, admin))
    assert await room.free(room.ann, room.bob) == [900, 1_000]


async def test_a_returned_fee_can_be_bet_while_the_rest_wait_for_the_database(room, monkeypatch):
    admin = await start(room, fee="900")
    await enter(room, room.ann)
    await room.join(room.ann, 10)
    return_fees, batches = ending.return_fees, []

    def fail_after_one_batch(*arguments, **named):
        if batches:
            raise StoreUnavailable("no connection")
        batches.append(return_fees(*arguments, **named))
        return batches[0]

    monkeypatch.setattr(ending, "_AT_ONCE", 1)
    monkeypatch.setattr(ending, "return_fees", fail_after_one_batch)
    await confirm(room, admin, "cancel", "Call it off")
    await room.join(room.ann, 500)
    assert await room.free(room.ann) == [500]
