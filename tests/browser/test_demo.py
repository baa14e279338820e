import re

import pytest
from playwright.async_api import expect

from tests.browser.chromium import settled

pytestmark = pytest.mark.asyncio(loop_scope="session")
expect.set_options(timeout=15_000)


async def open_demo(host, page):
    demo = await host.start("demo", "--no-browser")
    url = (await demo.stdout.readline()).decode().split()[-1]
    assert url.startswith("http://127.0.0.1:")
    await page.goto(url)
    await settled(page)
    return demo, page.locator("#channel-message-list")


async def press(page, channel, label):
    before = await channel.inner_text()
    await channel.get_by_role("button", name=label, exact=True).click()
    await expect(channel).not_to_have_text(before, use_inner_text=True)
    await settled(page)


async def view_as(page, name):
    viewer = await page.locator("#viewer-picker").select_option(label=name)
    await settled(page, viewer[0])


async def test_two_players_play_a_round_of_the_demo(host, page):
    demo, channel = await open_demo(host, page)
    await expect(channel).to_contain_text("Alice has 25 down")
    await expect(page.locator("#viewer-picker option")).to_have_text(
        ["Alice", "Bob", "Carol", "Admin"]
    )
    await view_as(page, "Bob")
    await press(page, channel, "+100")
    await press(page, channel, "Deal")
    assert "Dealer" not in await channel.inner_text(), "the click sat out the deal's clock"
    await view_as(page, "Alice")
    await press(page, channel, "Deal")
    while waiting := re.search(r"It is (\w+)'s turn|Waiting for (\w+)", await channel.inner_text()):
        await view_as(page, waiting[1] or waiting[2])
        await press(page, channel, "Stand" if waiting[1] else "No insurance")

    await expect(channel).to_contain_text(re.compile(r"Alice.*Balance (975|1,000|1,025|1,037.5)"))
    await expect(channel).to_contain_text(re.compile(r"Bob.*Balance (900|1,000|1,100|1,150)"))
    await expect(channel).to_contain_text("Bob bets 100 on Deal")
    demo.terminate()
    finished = await host.finish(demo)
    assert (finished.status, finished.err) == (0, "")
    assert not (host.folder / "upcard.db").exists()


async def test_the_demos_clock_runs(host, page):
    _, channel = await open_demo(host, page)
    await view_as(page, "Bob")
    await press(page, channel, "Deal")
    assert "Dealer" not in await channel.inner_text()
    await expect(channel).to_contain_text("Dealer", timeout=60_000)


async def type_line(page, channel, line, answer):
    await page.get_by_placeholder("Message #").press_sequentially(line)
    await page.keyboard.press("Enter")
    await expect(channel).to_contain_text(answer)
    await settled(page)


async def test_typed_commands_an_admin_and_the_second_channel(host, page):
    demo, channel = await open_demo(host, page)
    await type_line(page, channel, "/blackjack 50", "Alice has 50 down")
    await type_line(page, channel, "/give Bob 100", "Alice gave Bob 100 chips")
    await type_line(page, channel, "/casino chips give Alice 5", "Only Admin can use")

    await page.goto(await channel.get_by_role("link", name="#high-rollers").get_attribute("href"))
    await settled(page)
    await view_as(page, "Admin")
    await type_line(page, channel, "/casino chips give @Carol 500", "balance is 1,500")
    await type_line(page, channel, "/blackjack bet:200", "Admin has 200 down")
    assert "Alice has" not in await channel.inner_text()
    demo.terminate()
    finished = await host.finish(demo)
    assert (finished.status, finished.err) == (0, "")
