import asyncio
import re
import socket
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from bot.cli.demo.serving import opened
from bot.settings import Settings
from tests.browser.chromium import settled
from tests.support.rig import rigged

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.xdist_group("browser")]
expect.set_options(timeout=15_000)


async def open_demo(host, page, *options):
    demo = await host.start("demo", "--no-browser", *options)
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
    await expect(channel).to_contain_text("The blackjack lobby")
    await type_line(page, channel, "/blackjack 25", "Alice · bet 25")
    await expect(page.locator("#viewer-picker option")).to_have_text(
        ["Alice", "Bob", "Carol", "Dmitri", "Erin", "Farouk", "Gus", "Admin"]
    )
    await view_as(page, "Bob")
    await press(page, channel, "+100")
    await press(page, channel, "Deal")
    assert "Dealer" not in await channel.inner_text(), "the click sat out the deal's clock"
    await view_as(page, "Alice")
    await press(page, channel, "Deal")
    while waiting := re.search(r"It is (\w+)'s turn|Waiting for (\w+)", await channel.inner_text()):
        await view_as(page, waiting[1] or waiting[2])
        await page.wait_for_timeout(600)  # on a clock that stood still, this is a double tap
        await press(page, channel, "Stand" if waiting[1] else "No insurance")

    # The result first, since the reveal shows the balances from before it.
    result = r"Bob [^·]*· (-100|±0|\+100|\+150) · bet 100"
    balances = r"Balances: Alice (975|1,000|1,025|1,037.5), Bob (900|1,000|1,100|1,150)"
    for due in (result, balances):
        await expect(channel).to_contain_text(re.compile(due))
    demo.terminate()
    finished = await host.finish(demo)
    assert (finished.status, finished.err) == (0, "")
    assert list(host.folder.iterdir()) == [], "the host's database is in this folder"


async def type_line(page, channel, line, answer):
    await page.get_by_placeholder("Message #").press_sequentially(line)
    await page.keyboard.press("Enter")
    await expect(channel).to_contain_text(answer)
    await settled(page)


async def test_typed_commands_an_admin_and_the_second_channel(host, page):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    demo, channel = await open_demo(host, page, "--port", str(port))
    await type_line(page, channel, "/blackjack 50", "Alice · bet 50")
    await type_line(page, channel, "/give Bob 100", "Alice gave Bob 100 chips")
    await type_line(page, channel, "/casino chips give Alice 5", "Only Admin can use")

    await page.goto(await channel.get_by_role("link", name="#high-rollers").get_attribute("href"))
    await settled(page)
    assert 0 < urlsplit(page.url).port - port < 10
    await view_as(page, "Admin")
    await type_line(page, channel, "/casino chips give @Carol 500", "balance is 1,500")
    await type_line(page, channel, "/blackjack bet:200", "Admin · bet 200")
    assert "Alice · bet" not in await channel.inner_text()
    demo.terminate()
    finished = await host.finish(demo)
    assert (finished.status, finished.err) == (0, "")


@asynccontextmanager
async def in_this_process(tmp_path, page, bet=None, **settings):
    """The demo, where a test can move its clock. Alice may have a bet down."""
    async with opened(tmp_path / "demo.db", Settings(look="text", **settings)) as pages:
        if bet:
            async with pages.turn():
                await pages.server.members[0].slash(pages.server.channels[0], "blackjack", bet=bet)
        watching = asyncio.create_task(pages.watch())
        try:
            await page.goto(pages.addresses[0])
            await settled(page)
            yield pages, page.locator("#channel-message-list")
        finally:
            async with pages.turn():
                watching.cancel()
        pages.env.raise_errors()


async def test_an_owner_gets_from_the_welcome_to_a_hand_in_four_clicks_on_a_phone(tmp_path, page):
    await page.set_viewport_size({"width": 390, "height": 844})
    async with in_this_process(tmp_path, page) as (_, channel):
        await view_as(page, "Admin")
        await expect(channel).to_contain_text("Thanks for adding Upcard")
        for label, shown in [
            ("Set up", "Every week"),
            ("Submit", "Channel: #blackjack"),
            ("Play", "Admin · bet 5"),
            ("Deal", "Dealer"),
        ]:
            button = page.get_by_role("button", name=label, exact=True).last
            await expect(button).to_be_in_viewport()
            await button.click()
            await expect(page.locator("body")).to_contain_text(shown)
            await settled(page)
        await expect(channel.get_by_text("The blackjack lobby")).to_have_count(1)


async def test_a_double_tap_is_ignored_even_if_it_waits_and_a_later_click_counts(tmp_path, page):
    async with in_this_process(tmp_path, page, "25", double_tap_ms=10_000) as (pages, channel):
        clock, stand = pages.env.clock, channel.get_by_role("button", name="Stand", exact=True)
        with rigged() as rig:
            rig("8 8", dealer="6 T", then="T 3 T")
            for label in ("Deal", "Split", "Stand"):
                clock.advance(10)
                await press(page, channel, label)
            async with pages.turn():
                await stand.click()
                await expect(page.locator("body")).to_contain_text("Completing action")
                await page.wait_for_timeout(200)
                clock.advance(10)
            await settled(page)
            await expect(stand).to_be_enabled()
            await press(page, channel, "Stand")
            await expect(channel).to_contain_text("Balance 1,050")


async def test_the_clock_counts_down_deals_and_ends_a_tournament(tmp_path, page):
    async with in_this_process(tmp_path, page, "25") as (pages, channel):
        await view_as(page, "Admin")
        await type_line(page, channel, "/casino tournament start hours:1", "Cancel")
        await press(page, channel, "Start")
        await expect(channel.get_by_role("button", name="Enter")).to_be_visible()
        await view_as(page, "Bob")
        await press(page, channel, "Deal")
        countdown = channel.locator("time", has_text="seconds")
        await expect(countdown).not_to_have_text(await countdown.inner_text())
        assert "Dealer" not in await channel.inner_text()
        pages.env.clock.advance(20)
        await expect(channel).to_contain_text("Dealer")
        pages.env.clock.advance(3_600)
        await expect(channel).to_contain_text("Tournament 1 has ended")


async def test_a_full_table_unseats_the_unready_or_leads_to_a_thread(tmp_path, page):
    async with in_this_process(tmp_path, page, "25", double_tap_ms=0) as (pages, channel):
        await view_as(page, "Admin")
        await page.get_by_placeholder("Message #").press_sequentially("/casino settings")
        for _ in ("pick", "send"):
            await page.keyboard.press("Enter")
        edit = channel.get_by_role("button", name="Edit…")
        await expect(edit).to_be_in_viewport()
        await settled(page)
        await edit.click()
        await page.get_by_role("dialog").get_by_label("Seats").fill("1")
        await page.get_by_role("button", name="Submit").click()
        await expect(channel).to_contain_text("Seats: 1")
        await settled(page)
        await view_as(page, "Bob")
        await type_line(page, channel, "/blackjack 50", "This table is full, so your seat is in")
        await channel.get_by_role("link", name="Go to the table").click()
        await expect(channel).to_contain_text("Bob · bet 50")
        await settled(page)
        await type_line(page, channel, "/blackjack 60", "Bob · bet 60")
        await press(page, channel, "Deal")
        await expect(channel).to_contain_text("Dealer")

        await channel.get_by_role("link", name="#blackjack").click()
        await expect(channel).to_contain_text("Alice · bet 25")
        await settled(page)
        await view_as(page, "Carol")
        pages.env.clock.advance(60)
        await type_line(page, channel, "/blackjack 10", "Carol · bet 10")
        await expect(channel).not_to_contain_text("Alice · bet 25")


async def test_a_role_is_on_sale_and_the_admin_can_make_another(tmp_path, page):
    async with in_this_process(tmp_path, page) as (_, channel):
        await page.get_by_placeholder("Message #").press_sequentially("/shop")
        for _ in ("pick", "send"):
            await page.keyboard.press("Enter")
        await expect(channel).to_contain_text("500 chips for 7 days")
        await settled(page)
        for _ in ("choose", "agree"):
            await press(page, channel, "Buy")
        await expect(channel).to_contain_text("@VIP is yours until")
        await view_as(page, "Admin")
        await type_line(page, channel, "/casino shop add 300 Shark teal", "will make this role")
        await press(page, channel, "Sell")
        await expect(channel).to_contain_text("@Shark is now in")
