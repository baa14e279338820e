from bot.cli.demo.locales import discord_locale
from bot.cli.demo.server import DemoServer
from tests.support.room import words
from tests.support.small_catalogues import small

TO_SELF = "You cannot give to yourself."


async def test_the_demos_members_speak_its_language(room, install_language):
    install_language(small("de", {TO_SELF: "Nicht an dich selbst."}))
    server = DemoServer(room.env, "de")
    room.env.backend.subscribers.remove(room.locales._hear)  # the demo has no Room
    alice = server.members[0]
    answer = await alice.slash(server.channels[0], "give", member=alice, amount="5")
    assert words(answer) == "Nicht an dich selbst."


def test_each_language_has_one_of_discords_locales(install_language):
    for code in ("es-ES", "es-419", "pt-BR"):
        install_language(small(code))
    codes = ["en", "es-419", "es-ES", "pt_BR"]
    assert list(map(discord_locale, codes)) == ["en-US", "es-419", "es-ES", "pt-BR"]


def test_the_demo_lists_the_languages_when_it_lacks_one(upcard):
    result = upcard("demo", "--language", "tlh")
    assert result.exit_code == 1
    assert "Upcard has no language 'tlh'. It has: en" in result.output
