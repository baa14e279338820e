"""Imported members on the leaderboard."""

import re

import pytest
from simcord.gateway import FakeWebSocket

from bot.features.import_export.readers import read_balances
from bot.features.import_export.service import Importer, quietly
from bot.features.seasons import service as seasons_service
from tests.support.room import text_of

pytestmark = [pytest.mark.table(guild={"look": "text"}), pytest.mark.usefixtures("quick_reading")]
GONE = [10**17 + 7 * n + 1 for n in range(450)]


@pytest.fixture
def gateway(monkeypatch):
    """Lists each request for members. While ``down``, they fail."""
    real = FakeWebSocket.request_chunks

    class Gateway(list):
        down = False

    async def request_chunks(self, *arguments, **options):
        if asked.down:
            raise ConnectionResetError
        asked.append(options["user_ids"])
        await real(self, *arguments, **options)

    asked = Gateway()
    monkeypatch.setattr(FakeWebSocket, "request_chunks", request_chunks)
    return asked


def sheet(room):
    """The richest have left, or are a bot. Ann and Bob come last."""
    robot = room.guild.add_member(room.env.create_user("Robot", bot=True))
    rows = [(robot.id, 10**6), *((user, 9_000 + user % 3) for user in GONE)]
    rows += [(room.ann.id, 7_000), (room.bob.id, 6_000)]
    return ("id,balance\n" + "".join(f"{user},{chips}\n" for user, chips in rows)).encode()


async def bring_in(room, content):
    admin = room.admin()
    shown = (await room.slash(admin, "casino import", file=("old.csv", content))).response
    await admin.click(shown, label="Import")


async def as_the_command_line_does(room, content):
    importer = Importer(room.env.bot.registry)
    preview = await importer.preview(room.guild.id, read_balances(content, 0), quietly)
    await importer.apply(room.guild.id, preview.job_id, 1, quietly)
    await room.sql("UPDATE timers SET due = 1")  # outside the bot, the clock is not SimCord's


async def names(room):
    shown = text_of((await room.slash(room.cat, "leaderboard")).response)
    return re.findall(r"^#\d+ (.*) ·", shown, re.MULTILINE)


async def test_members_reach_the_board_without_playing_and_nobody_else_does(room, gateway):
    await bring_in(room, sheet(room))
    assert [len(asked) for asked in gateway] == [100, 100, 100, 100, 53]
    assert {room.ann.id, room.bob.id} <= set(gateway[-1])
    assert await names(room) == ["Ann", "Bob", "Cat"]
    assert await room.database.read(lambda c: c.exec_driver_sql("SELECT * FROM timers").all()) == []


async def test_no_id_is_shown_while_discord_does_not_answer(room, gateway):
    gateway.down = True
    await bring_in(room, sheet(room))
    assert await names(room) == ["Cat"]
    gateway.down = False
    await room.wait(10)
    assert await names(room) == ["Ann", "Bob", "Cat"]


async def test_a_files_names_are_used_until_discord_gives_better_ones(room, gateway):
    gateway.down = True
    await bring_in(room, f"id,name,balance\n{room.ann.id},ann01,7000\n{GONE[0]},Old,8000".encode())
    assert await names(room) == ["Old", "ann01", "Cat"]
    gateway.down = False
    await room.wait(30)
    gateway.down = True
    assert await names(room) == ["Ann", "Cat"]


@pytest.fixture
def small_allowance(monkeypatch):
    """Call it before a restart."""
    return lambda: monkeypatch.setattr("bot.features.leaderboard.membership._BACKGROUND_CALLS", 2)


async def test_confirming_keeps_within_its_allowance_and_resumes_after_a_restart(
    room, gateway, small_allowance
):
    await as_the_command_line_does(room, sheet(room))
    small_allowance()
    await room.restart()
    assert len(gateway) == 2
    await room.restart()
    assert len(gateway) == 4
    await room.wait(10)
    asked = [user for request in gateway for user in request]
    assert len(asked) == len(set(asked)) == len(GONE) + 3


async def test_a_reset_in_the_middle_leaves_nobody_unconfirmed(room, gateway, small_allowance):
    small_allowance()
    await room.restart()
    poor = "".join(f"{user},5\n" for user in GONE[:250])
    await bring_in(room, f"id,balance\n{room.ann.id},1\n{poor}".encode())
    assert (await room.wallet(room.ann)).name != "Ann"
    await seasons_service.end(room.env.bot.registry, room.guild.id, room.admin().id, 1, reset=True)
    await room.wait(30)
    assert (await room.wallet(room.ann)).name == "Ann"
