import hashlib
import json
import re
from pathlib import Path

import pytest

from blackjack.proof import differences
from bot.features.fairness import screens, verifier
from bot.features.fairness.service import examine
from bot.features.fairness.store import evidence
from bot.features.fairness.store.returns import Return
from bot.store.chips.wallets import Member
from bot.store.play import rounds, tables
from bot.tables import betting
from tests.support import messages
from tests.support.offline import registry_on
from tests.support.room import text_of, words

GUILD, ANN = 9, Member(1, "Ann")


async def commitment(room):
    """The whole of it is under More…, and the table shows its start."""
    whole = re.search(r"[0-9a-f]{64}", text_of(await room.more(room.ann)))[0]
    assert room.text.endswith(f"ound {whole[:8]}")
    return whole


def sha(phrase):
    return hashlib.sha256(phrase.encode()).hexdigest()


async def seed(room, who, phrase=None):
    return words(await room.slash(who, "seed", **({"phrase": phrase} if phrase else {})))


async def verify(room, who, **options):
    return words(await room.slash(who, "verify", **options))


def text_in(screen):
    return messages.plain(messages.raw_text(screen.view.to_components()))


async def won_or_lost(registry):
    """Play on the real shuffle, with no Discord, until a round is not a push. Gives its id."""
    while True:
        table = await registry.join(GUILD, 100, ANN, "5")
        round_id = table.view().round_id
        await table.do(ANN, betting.ready, round_id, 1)
        await table.close()  # which stands a hand in play
        if (await registry.context.database.read(rounds.find, GUILD, round_id)).record["net"][0]:
            return round_id


async def secret(room):
    (stored,) = await room.database.read(tables.every)
    return json.loads(stored.snapshot)["secret"]


async def test_verify_shows_the_proof_and_attaches_the_record(room):
    await room.join(room.ann, 5)
    shown, sealed = await commitment(room), await secret(room)
    await room.restart()
    await room.stand_out(room.ann, room.bob)
    (record,) = await room.records()
    answer = await room.click(room.cat, "Verify")
    said = words(answer).replace("\\", "")
    assert f"✅ Round {shown[:16]} checks out" in said
    assert all(fact in said for fact in (shown, sealed, *record["proof"]["seeds"]))
    assert f"Ann {record['net'][0]:+g}".replace("+0", "0") in said
    assert json.loads(room.env.backend.cdn.get(answer.response.attachments[0].url)) == record
    for asked in ({}, {"round": shown[:6].upper()}, {"round": shown}):
        assert "checks out" in await verify(room, room.ann, **asked)
    assert "checks out" in await verify(room, room.ann, round=f"Commitment: `{shown[:20]}…`")


async def test_one_wrong_character_finds_no_round_and_accuses_nobody(room):
    await room.stand_out(room.ann)
    (record,) = await room.records()
    await room.sql("UPDATE servers SET pruned_to = 1")
    for right in (record["proof"]["commitment"], await commitment(room)):
        for at in (0, 15, 16, 63):
            for wrong in ("1" if right[at] == "0" else "0", "o"):
                said = await verify(room, room.ann, round=right[:at] + wrong + right[at + 1 :])
                assert said.startswith("There is no such round in this server.")
                near = right.startswith(record["round"]) and at >= 16 and wrong != "o"
                assert (f"differs at character {at + 1}." in said) == near


async def test_a_start_that_two_rounds_share_is_not_guessed_at(room):
    for _ in range(2):
        await room.stand_out(room.ann)
    start = (await room.records())[0]["round"][:6]
    await room.sql(f"UPDATE rounds SET round_id = '{start}0000000000' WHERE id = 2")
    assert "More than one round" in await verify(room, room.ann, round=start)


async def test_verify_hands_over_the_page_that_the_manual_has(room):
    await room.stand_out(room.ann)
    answer = (await room.click(room.ann, "Verify")).response
    given = (await room.ann.click(answer, label="Get the verifier page")).response
    (file,) = given.attachments
    assert (given.ephemeral, file.filename) == (True, "verify.html")
    assert room.env.backend.cdn.get(file.url) == verifier.page()


def test_the_manuals_page_is_made_from_the_one_that_ships():
    kept = (Path(__file__).parents[3] / "docs" / "verify.html").read_text("utf-8")
    current = kept == verifier.page().decode()
    assert current, "Run: python -m bot.features.fairness.verifier > docs/verify.html"


@pytest.mark.parametrize(
    ("tampering", "named"),
    [
        ("UPDATE rounds SET record = json_set(record, '$.net[0]', 999)", "but the cards pay"),
        (
            "UPDATE rounds SET record = json_set(record, '$.cards', 'AS 2S KS 2S')",
            "but the shuffle gives",
        ),
        (
            "UPDATE rounds SET record = json_set(record, '$.proof.seeds[0]', '@everyone')",
            "but the shuffle gives",
        ),
        ("UPDATE rounds SET record = '{'", "cannot be read"),
        ("UPDATE rounds SET record = json_remove(record, '$.players')", "cannot be read"),
        ("UPDATE ledger SET round_id = NULL", "that the ledger settled"),
        (
            "UPDATE rounds SET record = json_set(record, '$.players[0]', '0')",
            "that the ledger settled",
        ),
    ],
)
async def test_a_tampered_row_fails(database, tampering, named):
    registry = registry_on(database)
    round_id = await won_or_lost(registry)
    await registry.context.tasks.stop()
    await database.write(lambda c: c.exec_driver_sql(tampering).close())
    found = await database.read(evidence.gather, GUILD, round_id)
    said = text_in(screens.report(screens.failed(found, examine(found)), found, None, sound=False))
    assert "fails its check" in said
    assert named in said


async def test_another_honest_round_cannot_be_swapped_in(room):
    for _ in range(2):
        await room.stand_out(room.ann)
    await room.sql(
        "UPDATE rounds SET record = (SELECT record FROM rounds WHERE id = 1) WHERE id = 2"
    )
    said = words(await room.click(room.ann, "Verify"))
    assert "fails its check" in said
    assert "its commitment is not the one" in said


@pytest.mark.table(rules={"preset": "vegas"})
async def test_a_round_must_follow_from_the_one_before_it_in_its_shoe(room):
    for _ in range(3):
        await room.stand_out(room.ann)
    assert "checks out" in words(await room.click(room.ann, "Verify"))
    await room.sql("UPDATE rounds SET record = json_set(record, '$.proof', 1) WHERE id = 2")
    assert "missing or damaged" in words(await room.click(room.ann, "Verify"))
    await room.sql("DELETE FROM rounds WHERE id = 2")
    assert "follows number 1" in words(await room.click(room.ann, "Verify"))


async def test_an_open_round_reveals_nothing_anywhere(room, rig, logs):
    rig("T 6", dealer="T 9")
    await room.join(room.ann, 100)
    shown, sealed = await commitment(room), await secret(room)
    await room.click(room.ann, "Deal")
    assert "has not ended" in await verify(room, room.ann, round=shown)
    assert "start of its commitment" in await verify(room, room.ann, round="%")
    await seed(room, room.ann)
    await room.click(room.ann, "Hint")
    exported = await room.ann.click((await room.slash(room.ann, "mydata")).response, label="Export")
    await room.sql(
        "CREATE TRIGGER full BEFORE INSERT ON rounds BEGIN SELECT RAISE(ABORT, 'full'); END"
    )
    with pytest.raises(Exception, match="full") as error:
        await room.env.bot.registry.at(room.channel.id).close()
    table = room.env.bot.registry.at(room.channel.id)
    everywhere = [
        room.env.http_requests,
        room.env.backend.cdn.get(exported.response.attachments[0].url),
        await room.records(),
        await room.database.read(tables.every),
        (logs, str(error.value), vars(table), table.draft(), table.prepare(table.draft())),
    ]
    assert sealed not in repr(everywhere)
    assert repr(bytes.fromhex(sealed)) not in repr(everywhere)


async def test_a_round_is_not_found_from_another_server(room):
    await room.stand_out(room.ann)
    (record,) = await room.records()
    other = room.env.create_guild("Other")
    asked = await other.add_member(room.ann.user).slash(
        other.create_text_channel("x"), "verify", round=record["round"]
    )
    assert "no such round" in words(asked)


async def test_only_a_new_phrase_set_after_the_commitment_binds_the_host(room):
    async def verdict():
        await room.stand_out(room.ann)
        return words(await room.click(room.ann, "Verify"))

    assert "no phrase" in await seed(room, room.ann)
    assert "You had no phrase" in await verdict()
    assert await commitment(room) in await seed(room, room.ann, "añejo *rum* @everyone")
    assert "añejo \\*rum\\* \\@\u200beveryone" in await seed(room, room.ann)
    assert "present phrase. You set it after the commitment" in await verdict()
    await seed(room, room.ann, "añejo *rum* @everyone")
    assert "You set it before the commitment" in await verdict()
    records = await room.records()
    assert records[-1]["proof"]["seeds"][0].endswith(":" + sha("añejo *rum* @everyone"))
    assert "rum" not in json.dumps(records)
    assert "up to 64 characters" in await seed(room, room.ann, "x" * 65)
    assert "x" * 64 in await seed(room, room.ann, "x" * 64)


async def test_a_commitment_that_has_not_reached_the_channel_makes_no_phrase_fresh(room, rig):
    rig("T 6", dealer="T 9")
    await room.deal(room.ann)
    room.env.inject_error("PATCH", "*", status=403, code=50001, times=2)
    await room.wait(300)
    assert "Set a new one now" in await seed(room, room.ann, "too early")


async def test_a_phrase_can_change_after_deal_but_not_after_the_cards(room, rig):
    rig("T 6", "T 6", dealer="T 9")
    await room.join(room.bob, 5)
    await room.click(room.ann, "Deal")
    await seed(room, room.ann, "in time")
    await room.click(room.bob, "Deal")
    assert "cards are out" in await seed(room, room.ann, "too late")
    await room.wait(60)
    (record,) = await room.records()
    assert record["proof"]["seeds"][1].endswith(":" + sha("in time"))


async def test_a_voided_round_is_announced_revealed_and_counted(room):
    await room.join(room.ann, 5)
    while "Deal" in room.live:
        sealed = await secret(room)
        await room.click(room.ann, "Deal")
    await room.sql("UPDATE tables SET snapshot = '{}'")
    await room.restart()
    said = words(await room.ann.click(room.channel.last_message, label="Verify"))
    assert "checks out\nIt was voided" in said
    assert sealed in said
    assert differences((await room.records())[-1]) == []
    assert "Voided: 1." in await verify(room, room.bob)


async def test_the_servers_return_stands_beside_the_expected_one(room, rig):
    await room.play(rig, room.ann, "natural")
    await room.play(rig, room.ann, "lose")
    said = await verify(room, room.bob)
    assert "Rounds played: 2. Voided: 0.\nFor every 100 chips bet, players got back 125.0." in said
    assert "99.8 was to be expected" in said
    assert "too few rounds" in said


async def test_the_range_that_chance_allows():
    total = Return(
        rounds=400, bet=40_000, net=-4_000, house=80_000, mistakes=720, variance=2_000**2
    )

    def said(total):
        return text_in(screens.report((), None, total))

    assert "98.0 was to be expected; with best play, 99.8." in said(total)
    assert "between 88.2 and 107.8, 19 times in 20.\nThis server is inside" in said(total)
    assert "outside" in said(total._replace(net=-5_000))


async def test_verify_does_without_a_file_that_is_refused(room):
    await room.stand_out(room.ann)
    more = await room.more(room.ann)
    room.env.inject_error("POST", "/interactions/*", status=403, code=400001)
    answer = await room.ann.click(more, label="Verify")
    assert "checks out" in text_of(answer.response)


async def test_a_round_played_together_checks_out_but_for_the_order_of_its_moves(room):
    await room.slash(room.ann, "blackjack", bet="5", pace="together")
    moved = []
    while moved != [1, 0]:  # a natural leaves a seat nothing to decide
        await room.deal(room.ann, room.bob, bet=5)
        for label in ("No insurance", "Stand"):
            for player in (room.bob, room.ann):
                if label in room.live:
                    await room.click(player, label)
        record = (await room.records())[-1]
        moved = record["seats"][-2:]
    assert (record["version"], record["proof"]["version"]) == (2, 1)
    said = await verify(room, room.ann)
    assert "checks out" in said
    assert "The record lists that order, but the proof does not cover it." in said
