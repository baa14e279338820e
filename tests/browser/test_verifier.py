import gzip
import io
import json
import random
from collections import Counter
from dataclasses import astuple

import pytest
from playwright.async_api import expect

from blackjack import Action, Rules, replay
from blackjack.actions import Objection
from blackjack.cards import is_natural
from blackjack.coach.strategy import strategy
from blackjack.round import Phase
from blackjack.rules import PRESETS
from bot.cli.record_files import entries
from bot.cli.verify import check
from bot.tables.settings import TableSettings
from tests.browser.screenshots import ROOT, staged
from tests.support.random_records import (
    SWITCHES,
    as_export,
    as_lines,
    as_people_save,
    forged_seats,
    forgeries,
    random_rules,
    shoe_of,
)

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.xdist_group("browser")]

PAGE = (ROOT / "docs" / "verify.html").as_uri()
DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "rounds.jsonl"));
    dispatchEvent(new DragEvent("drop", {dataTransfer, cancelable: true}));
}"""
DROP_TEXT = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.setData("text", text);
    dispatchEvent(new DragEvent("drop", {dataTransfer, cancelable: true}));
}"""
# Holds back the next check's verdicts, until the function that `held` gives is called.
HOLD = """() => {
    const real = checkAll;
    window.held = new Promise(holding => { checkAll = async (...given) => {
        checkAll = real;
        const verdicts = await real(...given);
        await new Promise(resume => holding(resume));
        return verdicts;
    }; });
}"""
CHECK = """async texts => {
    const files = await Promise.all(JSON.parse(texts).map(text => checkAll(entriesIn(text))));
    const plain = verdict => [verdict.place, verdict.findings, verdict.void, verdict.unlinked];
    return JSON.stringify(files.map(file => file.map(plain)));
}"""
VEGAS = {"preset": "vegas"}


async def four_rounds(room, _rig):
    room.settings = TableSettings(rules=Rules.parse({"preset": "vegas"}))
    strategy(room.settings.rules)  # or SimCord waits on the grader for it
    await room.restart()
    await room.slash(room.ann, "seed", phrase="añejo")
    for _ in range(4):
        await room.stand_out(room.ann, room.bob)


async def test_real_rounds_pass_offline_and_a_forged_one_fails(page):
    async with staged(four_rounds, "text") as room:
        records = await room.records()
    cards = records[2]["cards"].split()
    cards[3] = "AS" if cards[3] != "AS" else "KD"
    records[2]["cards"] = " ".join(cards)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    await page.goto(PAGE)
    await page.evaluate(DROP, "\n".join(map(json.dumps, records)))

    await expect(page.locator("#summary")).to_have_text("Rounds checked: 4. Failed: 1.")
    await expect(page.locator(".failed")).to_contain_text(f"{records[2]['round']} fails")
    await expect(page.locator(".failed")).to_contain_text(f"Card 4 is recorded as {cards[3]}")
    shown = page.locator(".passed").first.locator(".shuffled .card")
    await expect(shown).to_have_count(len(records[0]["cards"].split()))
    assert requests == [PAGE]


async def verdicts_of_both(page, texts):
    """For each file, each record's place, findings and marks: from the page, and the command."""
    await page.goto(PAGE)
    ours = json.loads(await page.evaluate(CHECK, json.dumps(texts)))
    files = (entries(io.BytesIO(text.encode())) for text in texts)
    return ours, [[list(astuple(verdict)) for verdict in check(file)] for file in files]


@pytest.fixture(scope="module")
def shoes():
    chance = random.Random(1)
    switches = [{"preset": name} for name in PRESETS for _ in range(3 if name == "vegas" else 60)]
    switches += [random_rules(chance) for _ in range(130)]
    made = [shoe_of(chance, each, voids=chance.choice((0, 0, 0.1))) for each in switches]
    small = {"decks": 1, "penetration": 0.5}  # which can run out within a round
    return made + [shoe_of(chance, small, favourite=Action.HIT, out=25) for _ in range(20)]


@pytest.fixture(scope="module")
def rounds_together():
    chance = random.Random(3)
    switches = [{"preset": name} for name in PRESETS for _ in range(2 if name == "vegas" else 20)]
    switches += [random_rules(chance) for _ in range(50)]
    made = [shoe_of(chance, each, together=True) for each in switches]
    made += [shoe_of(chance, {}, voids=0.3, together=True) for _ in range(100)]
    return [record for shoe in made for record in shoe]


async def test_the_page_passes_every_round_played_together(page, rounds_together):
    (ours,), (theirs,) = await verdicts_of_both(page, [as_lines(rounds_together)])
    assert ours == theirs
    assert [findings for _, findings, *_ in ours] == [[]] * len(rounds_together)

    played = [replay(record) for record in rounds_together]
    assert {len(seat.hands) for state in played for seat in state.seats} == {1, 2, 3, 4}
    assert sum(list(state.movers) != sorted(state.movers) for state in played) > 100
    unfinished = [state for state in played if state.phase is Phase.INSURANCE]
    assert any(s.seats[0].insured is None and s.seats[-1].insured is not None for s in unfinished)


async def test_the_page_finds_in_forged_seats_what_the_command_finds(page, rounds_together):
    chance, named = random.Random(4), []
    shared = [record for record in rounds_together if len(set(record["seats"])) > 1]
    for record in chance.sample(shared, 80):
        named += forged_seats(chance, record).items()
    for record in chance.sample(shared, 15):
        named += [("another field", each) for each in forgeries(chance, record).values()]
    ours, theirs = await verdicts_of_both(page, [json.dumps(record) for _, record in named])
    assert ours == theirs
    caught = Counter(name for (name, _), file in zip(named, ours, strict=True) if file[0][1])
    assert caught.keys() == dict(named).keys()
    for always in ("no such seat", "seat lost", "seat added", "seats lost"):
        assert caught[always] == 80
    for objection in (Objection.SEAT_FINISHED, Objection.ALREADY_ANSWERED):
        assert objection.value in str(ours)


async def test_the_page_lists_the_order_of_moves_and_does_not_vouch_for_it(page, rounds_together):
    record = next(r for r in rounds_together if r["seats"][:2] == [1, 0])
    first, second = record["actions"][:2]
    await page.goto(PAGE)
    await page.evaluate(DROP, json.dumps(record))
    await expect(page.locator(".passed")).to_contain_text(f"Seat 2 {first}, seat 1 {second}")
    await expect(page.locator(".passed")).to_contain_text("The proof does not cover it.")


async def test_the_page_passes_every_round_that_the_engine_plays(page, shoes):
    ours, theirs = await verdicts_of_both(page, [as_lines(shoe) for shoe in shoes])
    assert ours == theirs
    assert [findings for file in ours for _, findings, *_ in file if findings] == []

    played = [(record, replay(record)) for shoe in shoes for record in shoe]
    seats = [(state, seat) for _, state in played for seat in state.seats]
    assert {action for record, _ in played for action in record["actions"]} == set(Action)
    assert {state.phase for _, state in played} == set(Phase)
    assert {len(seat.hands) for _, seat in seats} == {1, 2, 3, 4}
    assert len({state.rules.split_aces for state, s in seats if s.hands[0].split_ace}) == 3
    assert any(s.insured and state.over and is_natural(state.dealer) for state, s in seats)
    assert any(
        len(record["proof"]["dealt"].split()) + len(state.drawn) > 52 * state.rules.decks
        for record, state in played
    )


async def test_the_page_finds_in_a_forgery_what_the_command_finds(page, shoes):
    chance, named = random.Random(2), []
    for record in chance.sample([record for shoe in shoes for record in shoe], 120):
        named += forgeries(chance, record).items()
    ours, theirs = await verdicts_of_both(page, [json.dumps(record) for _, record in named])
    assert ours == theirs
    caught = Counter(name for (name, _), file in zip(named, ours, strict=True) if file[0][1])
    assert caught.keys() == dict(named).keys()
    for always in ("net", "card", "cards cut off", "card added", "void", "secret", "seed"):
        assert caught[always] == 120


async def test_the_page_allows_just_the_moves_that_the_engine_allows(page, shoes):
    """A void record can stop anywhere, so each action is tried at each decision after a split."""
    split = [record for shoe in shoes for record in shoe if "split" in record["actions"]]
    texts = [
        json.dumps(record | {"void": True, "actions": [*record["actions"][: at + 1], action]})
        for record in split[::2]
        for at, earlier in enumerate(record["actions"])
        if earlier == "split"
        for action in ("hit", "double", "split", "surrender")
    ]
    ours, theirs = await verdicts_of_both(page, texts)
    assert ours == theirs
    for objection in (Objection.SPLIT_ACES, Objection.AFTER_SPLIT, Objection.TOO_MANY_HANDS):
        assert objection.value in str(ours)


async def test_the_page_links_a_shoes_rounds_as_the_command_does(page, shoes):
    one, other = [shoe[:5] for shoe in shoes if shoe[4:] and shoe[0]["rules"] == VEGAS][:2]
    moved = [record | {"shoe": one[0]["shoe"]} for record in other]
    files = [
        *(one[::-1], one[::2], one[2:], [one[0], one[0]], [one[0], moved[0]]),
        *([one[0], moved[1]], [one[0], moved[3]], [one[0], one[1] | {"net": []}, one[2]]),
        [one[0], one[1] | {"rules": VEGAS | {"face_down": True}}],
    ]
    texts = [save(file) for file in files for save in (as_lines, as_export)]
    texts += [*as_people_save(one).values(), "[]", as_export([]), as_export(None)]
    ours, theirs = await verdicts_of_both(page, texts)
    assert ours == theirs
    assert [any(findings for _, findings, *_ in file) for file in ours[2:4]] == [True, False]


async def test_the_page_and_the_command_refuse_the_same_fields_and_lines(
    page, shoes, rounds_together
):
    record = next(r for shoe in shoes for r in shoe if r["actions"] and r["rules"] == VEGAS)
    odd = [
        None,
        True,
        0,
        1,
        1.0,
        1.5,
        -1,
        10**13,
        "",
        "1",
        "VEGAS",
        "constructor",
        "\ud800",
        [],
        {},
    ]
    changes = [{name: value} for name in (*record, "void", "seats") for value in odd]
    for part, absent in (("rules", (*SWITCHES, "Preset", "__proto__")), ("proof", ())):
        names = (*record[part], *absent)
        changes += [{part: record[part] | {name: value}} for name in names for value in odd]
    changes += [{n: [v, *record[n][1:]]} for n in ("bets", "actions", "net") for v in odd]
    changes += [{"cards": record["cards"].lower().replace("t", "10").replace(" ", ", ")}]
    changes += [{"actions": [action.upper() for action in record["actions"]]}]
    texts = [json.dumps(record | change) for change in changes]
    seated = next(r for r in rounds_together if r["seats"][:1] == [1])
    texts += [json.dumps(seated | {"seats": [v, *seated["seats"][1:]]}) for v in odd]
    texts += [json.dumps(seated | {name: v}) for name in ("version", "seats") for v in odd]
    texts += [json.dumps({k: v for k, v in record.items() if k != lost}) for lost in record]
    line = json.dumps(record)
    texts += [f"{line[:end]}\n{line}" for end in range(1, len(line), 3)]
    texts += [*map(json.dumps, odd), f"{line} x", json.dumps(record, indent=1)[:-1]]
    both = await verdicts_of_both(page, texts)
    ours, theirs = ([[(v[0], bool(v[1])) for v in file] for file in files] for files in both)
    assert [text for text, a, b in zip(texts, ours, theirs, strict=True) if a != b] == []


async def test_a_members_export_is_read_whole_compressed_or_in_parts(page, tmp_path):
    async def shared_shoe(room, rig):
        await four_rounds(room, rig)
        await room.click(room.bob, "Leave")
        await room.stand_out(room.ann)
        await room.stand_out(room.ann, room.bob)

    async with staged(shared_shoe, "text") as room:
        asked = await room.bob.click(
            (await room.slash(room.bob, "mydata")).response, label="Export"
        )
        (file,) = (f for m in (asked.response, *asked.followups) if m for f in m.attachments)
        whole = room.env.backend.cdn.get(file.url)
    packed = gzip.compress(whole)
    parts = {"upcard.json.gz.002": packed[500:], "upcard.json.gz.001": packed[:500]}
    for files, said in (
        ({"upcard.json": whole}, "Rounds checked: 5. Failed: 0."),
        ({"upcard.json.gz": packed}, "Rounds checked: 5. Failed: 0."),
        ({"upcard.json.gz.001": packed[:500]}, "choose them all at once"),
        ({"upcard.json": b""}, "upcard.json is empty"),
        (parts, "Rounds checked: 5. Failed: 0."),
    ):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        await page.goto(PAGE)
        await page.set_input_files("#file", [tmp_path / name for name in files])
        await expect(page.locator("#summary")).to_contain_text(said)
    await expect(page.locator("dt", has_text="(you): bet 5")).to_have_count(5)


async def test_a_records_text_stays_text_and_fits_a_phone(page, tmp_path, shoes):
    markup = "<img src=x onerror=\"document.title='run'\">é"
    sound, other = shoes[0][0] | {"round": markup}, shoes[1][0]
    lines = [sound, other | {"proof": other["proof"] | {"commitment": markup, "seeds": [markup]}}]
    file = tmp_path / "rounds.jsonl"
    file.write_text(f"{as_lines(lines)}\n{markup}", encoding="utf-16")
    await page.set_viewport_size({"width": 320, "height": 640})
    await page.goto(PAGE)
    await page.set_input_files("#file", file)

    await expect(page.locator("#summary")).to_have_text("Rounds checked: 3. Failed: 2.")
    await expect(page.locator(".passed")).to_contain_text(markup)
    await expect(page.locator(".failed")).to_contain_text(["not the commitment", "Not JSON"])
    await expect(page.locator("img")).to_have_count(0)
    assert await page.evaluate("document.documentElement.scrollWidth") == 320


async def test_a_file_that_is_changed_and_chosen_again_is_checked_again(page, tmp_path, shoes):
    record, file = shoes[0][0], tmp_path / "round.json"
    await page.goto(PAGE)
    for net, failed in ((record["net"], 0), ([n + 1 for n in record["net"]], 1)):
        file.write_text(json.dumps(record | {"net": net}))
        await page.set_input_files("#file", file)
        await expect(page.locator("#summary")).to_have_text(f"Rounds checked: 1. Failed: {failed}.")
        await expect(page.locator("#drop")).to_contain_text("round.json")


async def test_the_page_shows_only_the_input_that_its_verdict_is_about(page, shoes):
    sound, forged = json.dumps(shoes[0][0]), json.dumps(shoes[0][0] | {"net": []})
    await page.goto(PAGE)
    await page.fill("#pasted", forged)
    await page.evaluate(DROP, sound)
    await expect(page.locator(".passed")).to_have_count(1)
    await expect(page.locator("#pasted")).to_have_value("")

    await page.evaluate(DROP_TEXT, forged)
    await expect(page.locator(".failed")).to_have_count(1)
    await expect(page.locator("#pasted")).to_have_value(forged)
    await expect(page.locator("#drop")).not_to_contain_text("rounds.jsonl")

    await page.fill("#pasted", "")
    await expect(page.locator("article")).to_have_count(0)


async def test_a_check_that_finishes_late_leaves_the_newer_verdict(page, shoes):
    await page.goto(PAGE)
    await page.evaluate(HOLD)
    await page.evaluate(DROP, json.dumps(shoes[0][0]))
    await page.evaluate("held.then(() => {})")
    await page.fill("#pasted", json.dumps(shoes[0][0] | {"net": []}))
    await expect(page.locator(".failed")).to_have_count(1)
    await page.evaluate("held.then(resume => (resume(), new Promise(done => setTimeout(done))))")
    assert await page.locator("#summary").inner_text() == "Rounds checked: 1. Failed: 1."
    assert await page.locator(".passed").count() == 0
