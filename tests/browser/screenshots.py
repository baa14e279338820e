"""Plays staged rounds through the real bot, and photographs them in SimCord's preview."""

import asyncio
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import simcord
from playwright.async_api import async_playwright

from blackjack import Rules
from bot.cli.demo.locales import discord_locale
from bot.cli.demo.simulation import emoji_assets, simulated
from bot.client import Upcard
from bot.core.logs import configure_logs
from bot.store.db.database import open_database
from bot.store.guilds.settings import GuildSettings
from bot.tables.settings import TableSettings
from tests.browser.chromium import launch, settled
from tests.support.rig import rigged
from tests.support.room import Room

ROOT = Path(__file__).parents[2]
WIDTHS = {"desktop": 760, "phone": 390}
NAMES = ["Alice", "Bob", "Carol", "Dmitri the Unusually Lucky", "Éloïse", "Farouk", "Gus"]
BETS = [125, 50, 250, 5, 500, 75, 30]


async def seat(room, count, deal=True, **options):
    players = [room.member(name) for name in NAMES[:count]]
    for player, bet in zip(players, BETS, strict=False):
        await room.slash(player, "blackjack", bet=str(bet), **options)
    for player in players if deal else players[:1]:
        await room.click(player, "Deal")
    return players


async def betting(room, rig):
    await seat(room, 3, deal=False)


async def one_seat(room, rig):
    rig("AH 7C", dealer="QD 9S")
    await seat(room, 1)


async def seven_seats(room, rig):
    hands = ("8S 8H", "AD KC", "TH 6C", "5D 6S", "QS JH", "9C 9D", "4H 7S")
    rig(*hands, dealer="6D TC", then="3C KD 2S 9H TS 4C 2H AS 8D")
    players = await seat(room, 7)
    moves = {0: "Split Double Hit Stand", 2: "Hit", 3: "Double", 4: "Stand", 5: "Split Stand"}
    for index, labels in moves.items():
        await room.click(players[index], *labels.split())


async def insurance(room, rig):
    rig("KH 9C", "7D 7S", "JC 4H", dealer="AS 5D")
    await room.click((await seat(room, 3))[0], "Insure")


async def face_down(room, rig):
    rig("4H 9C", "QD 7S", "AC 4H", dealer="8S 5D", then="5C")
    await room.click((await seat(room, 3))[0], "Hit")


async def settled_round(room, rig):
    rig("AS KH", "5D 6C", "QC 7H", dealer="JD 8S", then="9H")
    _, bob, carol = await seat(room, 3)
    await room.click(bob, "Double")
    await room.click(carol, "Stand")


async def settled_insurance(room, rig):
    rig("KH 9C", "7D 7S", "AC QH", dealer="AS KD")
    answers = ("Insure", "No insurance", "Insure")
    for player, answer in zip(await seat(room, 3), answers, strict=True):
        await room.click(player, answer)


async def together(room, rig):
    rig("8S 8H", "TD 9C", "4H 7S", dealer="6D TC", then="2C 3D")
    alice, bob, carol = await seat(room, 3, pace="together")
    await room.click(carol, "Hit")
    await room.click(bob, "Stand")
    await room.click(alice, "Split")


async def seven_together(room, rig):
    hands = ("8S 8H", "AD KC", "TH 6C", "5D 6S", "QS JH", "9C 9D", "4H 7S")
    rig(*hands, dealer="AH 6D", then="9H KD 3C")
    players = await seat(room, 7, pace="together")
    for index, player in enumerate(players):
        await room.click(player, "No insurance" if index % 2 else "Insure")
    for index, label in {3: "Double", 2: "Hit", 0: "Split", 4: "Stand"}.items():
        await room.click(players[index], label)


SCENES = [
    betting,
    one_seat,
    seven_seats,
    insurance,
    face_down,
    settled_round,
    settled_insurance,
    together,
    seven_together,
]


@asynccontextmanager
async def staged(scene, look, language="en"):
    # SimCord waits out any timer due within settle_timeout, so the clocks stay far beyond it.
    clocks = {"deal_seconds": 120, "turn_seconds": 120, "unready_seconds": 120}
    settings = TableSettings(rules=Rules(face_down=scene is face_down), **clocks)
    defaults = GuildSettings(look=look, host_language=language)
    with tempfile.TemporaryDirectory() as scratch, rigged() as rig:
        async with (
            open_database(Path(scratch, "upcard.db"), owner=True) as database,
            simulated(Upcard(database, settings, defaults), simcord.Env, settle_seconds=15) as env,
        ):
            room = Room(env, database, settings, defaults, discord_locale(language))
            await scene(room, rig)
            yield room
            env.raise_errors()


@asynccontextmanager
async def shown(page, room, width, viewer=None):
    """The channel's last message, in a channel of this width."""
    async with room.env.preview(
        room.channel,
        viewers=[viewer or room.ann],
        layout="channel",
        display="fixed",
        locale=room.locales.default,
        width=width,
        height=1300,
        assets=emoji_assets(room.env),
    ) as preview:
        await page.set_viewport_size({"width": 1400, "height": 1400})
        await page.goto(preview.url)
        await settled(page)
        yield page.locator("#channel-message-list article").last


async def main(everything):
    configure_logs("WARNING")
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        page = await browser.new_page(device_scale_factor=1.5)
        async with staged(settled_round, "picture") as room, shown(page, room, 660) as message:
            await message.screenshot(path=ROOT / "docs" / "table.png")
        for look in ("picture", "emoji", "text") if everything else ():
            for scene in SCENES:
                async with staged(scene, look) as room:
                    for device, width in WIDTHS.items():
                        async with shown(page, room, width) as message:
                            name = f"{look}-{scene.__name__}-{device}.png"
                            await message.screenshot(path=ROOT / "screenshots" / name)
                            print(name, round((await message.bounding_box())["height"]), "px high")


if __name__ == "__main__":
    asyncio.run(main("--all" in sys.argv))
