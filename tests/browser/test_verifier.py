import json

from playwright.async_api import expect

from blackjack import Rules, Shoe
from blackjack.shoe import commitment
from bot.tables.settings import TableSettings
from tests.browser.screenshots import ROOT, staged

PAGE = (ROOT / "docs" / "verify.html").as_uri()
DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "rounds.jsonl"));
    dispatchEvent(new DragEvent("drop", {dataTransfer, cancelable: true}));
}"""


async def four_rounds(room, _rig):
    room.settings = TableSettings(rules=Rules.parse({"preset": "vegas"}))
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
    shown = page.locator(".passed").first.locator(".card")
    await expect(shown).to_have_count(len(records[0]["cards"].split()))
    assert requests == [PAGE]


async def test_a_records_text_stays_text_and_a_shoe_can_run_out(page, tmp_path):
    markup, secret = "<img src=x onerror=\"document.title='run'\">é", bytes(range(32))
    shoe, cards = Shoe.shuffled(1, secret, [markup], "AS KD"), []
    for _ in range(60):
        card, shoe = shoe.draw()
        cards.append(str(card))
    proof = {"version": 1, "secret": secret.hex(), "seeds": [markup], "dealt": "AS KD"}
    sound = {"round": markup, "rules": {"preset": "single-deck"}, "cards": " ".join(cards)}
    lines = [sound | {"proof": proof | {"commitment": c}} for c in (commitment(secret), markup)]
    file = tmp_path / "rounds.jsonl"
    file.write_text("\n".join([*map(json.dumps, lines), markup]), encoding="utf-16")
    await page.goto(PAGE)
    await page.set_input_files("#file", file)

    await expect(page.locator("#summary")).to_have_text("Rounds checked: 3. Failed: 2.")
    await expect(page.locator(".passed")).to_contain_text(markup)
    await expect(page.locator(".failed")).to_contain_text(["not the commitment", "not JSON"])
    await expect(page.locator("img")).to_have_count(0)
