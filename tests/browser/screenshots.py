"""Plays staged rounds through the real bot, and photographs them in SimCord's preview."""

import asyncio
import io
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from unittest.mock import patch

import simcord
from PIL import Image, ImageSequence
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
from tests.support.room import NO_WELCOME, Room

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


async def first_screen(room, rig):
    await room.join(room.member(NAMES[0]), BETS[0])


async def one_settled(room, rig):
    rig("7S 7S", dealer="QD 6S", then="7S 4H")
    await room.click((await seat(room, 1))[0], "Hit")


async def seven_settled(room, rig):
    hands = ("TS 9H", "AD KC", "TH 6C", "5D 6S", "QS 8H", "2C 3D", "TH 7S")
    rig(*hands, dealer="6D TC", then="KD 9H 4C 5H 7D 2S")
    players = await seat(room, 7)
    moves = {0: "Stand", 2: "Hit", 3: "Double", 4: "Stand", 5: "Hit Hit Hit", 6: "Surrender"}
    for index, labels in moves.items():
        await room.click(players[index], *labels.split())


async def seven_beat_the_dealer(room, rig):
    hands = ("8S 8H", "AD KC", "TH 6C", "5D 6S", "QS JH", "9C 9D", "TH 7S")
    rig(*hands, dealer="2D 2C", then="KD QD 9H 2S 2H 3C 3D 9S")
    players = await seat(room, 7)
    moves = {0: "Split Stand Stand", 2: "Stand", 3: "Double", 4: "Stand", 5: "Stand", 6: "Stand"}
    for index, labels in moves.items():
        await room.click(players[index], *labels.split())


SCENES = [
    first_screen,
    one_settled,
    seven_settled,
    seven_beat_the_dealer,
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
async def staged(scene, look, language="en", **chosen):
    # SimCord waits out any timer due within settle_timeout, so the clocks stay far beyond it.
    clocks = {"deal_seconds": 120, "turn_seconds": 120, "unready_seconds": 120}
    settings = TableSettings(rules=Rules(face_down=scene is face_down), **clocks)
    defaults = GuildSettings(look=look, host_language=language, **{"reveal": False} | chosen)
    with tempfile.TemporaryDirectory() as scratch, rigged() as rig, patch(*NO_WELCOME):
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


async def before_the_reveal(room, rig):
    rig("KS QH", "5D 6C", "TC 4H", dealer="6D 4S", then="9H 5C JH")
    alice, bob, carol = await seat(room, 3)
    await room.click(alice, "Stand")
    await room.click(bob, "Double")
    await room.click(carol, "Stand")


async def readme_picture(page, scale):
    """The message during a reveal, with each of its frames in turn, and then with the results."""

    async def photograph(room):
        async with shown(page, room, 390) as message:
            outer = await message.bounding_box()
            inner = await message.locator("img.gallery-image").bounding_box()
            corner = [round(scale * (inner[axis] - outer[axis])) for axis in "xy"]
            size = [round(scale * inner[side]) for side in ("width", "height")]
            return Image.open(io.BytesIO(await message.screenshot())).convert("RGB"), corner, size

    async with staged(before_the_reveal, "picture", reveal=True) as room:
        reveal = Image.open(io.BytesIO(room.picture()[1]))
        during, corner, size = await photograph(room)
        await room.wait(3)
        after, _, _ = await photograph(room)
    frames, times = [], []
    for frame in ImageSequence.Iterator(reveal):
        frames.append(Image.new("RGB", after.size, during.getpixel((0, 0))))
        frames[-1].paste(during)
        frames[-1].paste(frame.convert("RGB").resize(size, Image.Resampling.LANCZOS), corner)
        times.append(frame.info["duration"])
    colours = after.quantize(dither=Image.Dither.NONE)
    first, *rest = (f.quantize(palette=colours, dither=Image.Dither.NONE) for f in (*frames, after))
    times = [1_200, *times[1:], 3_500]
    first.save(
        ROOT / "docs" / "table.gif", save_all=True, append_images=rest, duration=times, loop=0
    )


async def main(everything):
    configure_logs("WARNING")
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        page = await browser.new_page(device_scale_factor=1.5)
        with patch.object(simcord.Env, "_schedule_timer"):  # or a click would wait out its reveal
            await readme_picture(page, 1.5)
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
