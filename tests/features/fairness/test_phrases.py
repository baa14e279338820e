import json

import pytest
from sqlalchemy import URL, NullPool, create_engine, select

from blackjack.shoe import phrase_hash, seed
from bot.features.fairness.store import phrases
from bot.store.chips.wallets import Member, Phrase
from bot.store.db import migrations, schema
from tests.support.offline import registry_on
from tests.support.room import text_of, words

NEW, OLD = "You set it after the commitment", "You set it before the commitment"


async def play_with(room, *phrases):
    """What /seed said of the last phrase, and what Verify then says of the round."""
    await room.join(room.ann, 5)
    said = [words(await room.slash(room.ann, "seed", phrase=phrase)) for phrase in phrases]
    await room.stand_out(room.ann)
    return said[-1], words(await room.click(room.ann, "Verify"))


async def test_an_older_phrase_is_not_vouched_for_again(room):
    for phrase in ("one", "two"):
        said, verdict = await play_with(room, phrase)
        assert "no record of your using it" in said
        assert NEW in verdict
    said, verdict = await play_with(room, " one\0")
    assert "You have used this phrase before" in said
    assert "no record" not in said
    assert OLD in verdict
    first = (await room.records())[0]["round"]
    assert NEW in words(await room.slash(room.ann, "verify", round=first))


async def test_a_phrase_from_another_server_is_not_new_even_if_never_dealt(room):
    other = room.env.create_guild("Other")
    await other.add_member(room.ann.user).slash(other.create_text_channel("x"), "seed", phrase="a")
    assert OLD in (await play_with(room, "a"))[1]


async def test_a_phrase_stays_new_under_the_commitment_that_it_was_first_set_under(room):
    said, verdict = await play_with(room, "one", "one", "two", "one")
    assert "You have used" not in said
    assert NEW in verdict


async def test_a_round_from_before_phrases_were_kept_is_not_vouched_for(room):
    await play_with(room, "one")
    await room.sql("UPDATE used_phrases SET new_in = NULL")  # as the upgrade leaves it
    assert "cannot tell whether it was new" in words(await room.click(room.ann, "Verify"))


async def test_a_removed_phrase_leaves_the_seed_and_is_still_known(room):
    await room.join(room.bob, 5)
    await room.join(room.ann, 5)
    shown = (await room.slash(room.ann, "seed", phrase="one")).response
    await room.click(room.ann, "Deal")
    await room.ann.click(shown, label="Remove phrase")
    assert "You have no phrase" in text_of(shown)
    await room.click(room.bob, "Deal")
    await room.wait(100)
    (record,) = await room.records()
    assert all(each.endswith(":") for each in record["proof"]["seeds"])
    assert "You have used" in words(await room.slash(room.ann, "seed", phrase="one"))


@pytest.mark.both_databases
async def test_a_phrase_is_new_only_where_it_is_first_stored(database):
    guilds = registry_on(database, lambda: 0).context.guild_settings
    for guild_id, shown in ((5, "first"), (5, "second"), (6, "third")):
        guild, phrase = guilds.today(guild_id), Phrase("one", shown)
        await database.write(phrases.keep, guild, Member(1, "Ann"), phrase)
    assert await database.read(phrases.uses, 1, phrase_hash("one")) == {"first", None}
    assert await database.read(phrases.uses, 2, phrase_hash("one")) == set()


@pytest.mark.both_databases
def test_the_upgrade_finds_the_phrases_of_wallets_records_and_open_rounds(location):
    def record(**phrases):
        players = [name[1:] for name in phrases]
        seeds = [seed(9, phrase) for phrase in phrases.values()]
        return json.dumps({"players": players, "proof": {"seeds": seeds}})

    stored = [record(u1="old", u2="", u0="deleted"), record(u1="then")[:-1]]
    stored += [record(u1="old", u2=f"phrase {n}") for n in range(1_100)]
    wallet = {"guild_id": 5, "user_id": 1, "name": "", "free": 0, "balance": 0, "phrase": "añejo"}
    table = {"channel_id": 1, "guild_id": 6, "snapshot": "", "void_record": record(u3="in play")}
    rounds = [{"guild_id": 5, "round_id": n, "ended": 0, "record": r} for n, r in enumerate(stored)]
    with engine_for(location).begin() as connection:
        migrations.upgrade(connection, "0002")
        connection.execute(schema.wallets.insert(), wallet)
        connection.execute(schema.tables.insert(), table)
        connection.execute(schema.rounds.insert(), rounds)
        migrations.upgrade(connection)
        found = set(connection.execute(select(schema.used_phrases)))
    expected = [(1, "añejo", 5), (1, "old", 5), (3, "in play", 6)]
    expected += [(2, f"phrase {n}", 5) for n in range(1_100)]
    assert found == {(user, phrase_hash(phrase), guild, None) for user, phrase, guild in expected}


def engine_for(location):
    url = location if isinstance(location, URL) else f"sqlite:///{location}"
    return create_engine(url, poolclass=NullPool)
