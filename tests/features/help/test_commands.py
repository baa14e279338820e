import re

import pytest

from bot.features.help.screens.guide import Links
from bot.settings import Settings
from tests.support import messages
from tests.support.room import components_of, text_of, words


@pytest.mark.table(rules={"preset": "single-deck"}, max_bet=500)
async def test_rules_are_this_tables(room):
    rules = words(await room.slash(room.ann, "rules"))
    for fact in ("pays 6:5", "hits a soft 17", "one deck", "may not surrender", "from 5 to 500"):
        assert fact in rules


async def test_help_is_short_and_its_menu_has_every_command(room):
    shown = (await room.slash(room.ann, "help")).response
    labels = list(messages.buttons(components_of(shown)))
    assert labels == ["Play", "How to play", "Rules", "Menu"]
    assert len(" ".join([text_of(shown), *labels]).split()) <= 80
    assert "no real value" in text_of(shown)
    assert "/mydata shows" in text_of(shown)
    assert "house edge" in words(await room.ann.click(shown, label="Rules"))

    menu = (await room.ann.click(shown, label="Menu")).response
    (select,) = (part for part in messages.walk(components_of(menu)) if part["type"] == 3)
    offered = {option["label"]: option["value"] for option in select["options"]}
    listed = {*(label.split()[0] for label in offered), *re.findall(r"/\w+", text_of(menu))}
    assert listed == {f"/{command.name}" for command in room.env.bot.tree.get_commands()}
    assert "/tournament play" in offered

    before = text_of(menu)
    for label, value in offered.items():
        answer = (await room.ann.select(menu, [value])).response
        assert answer.id != menu.id
        assert answer.ephemeral == (label not in ("/blackjack", "/duel")), label
    assert text_of(menu) == before
    assert await room.free(room.ann) == [1_500]


async def test_a_button_runs_no_admins_command_and_none_that_needs_an_option(room):
    admin = room.admin()
    shown = (await room.slash(admin, "help")).response.message
    for name in ("casino", "casino_export", "give", "gone"):
        assert "out of date" in words(await room.click_id(admin, f"u1:run:{name}:0", shown))


async def test_help_links_to_the_hosts_pages(room):
    room.env.bot.links = Links("https://example.com/privacy", "https://example.com/issues")
    shown = (await room.slash(room.ann, "help")).response
    links = {label: b.get("url") for label, b in messages.buttons(components_of(shown)).items()}
    assert (links["Privacy policy"], links["Report a problem"]) == room.env.bot.links
    assert "Report any problem" not in text_of(shown)


@pytest.mark.parametrize("typed", ["https://example.com/a?b#c", "<example.com/a?b#c>"])
def test_a_link_is_read_as_it_is_pasted(typed):
    assert Settings(privacy_url=typed).privacy_url == "https://example.com/a?b#c"


@pytest.mark.parametrize(
    "typed", ["me@example.com", "ask the admins", "ftp://example.com", "example.com/" + "a" * 500]
)
def test_a_link_that_discord_would_refuse_is_refused(typed):
    with pytest.raises(ValueError, match="web page's address"):
        Settings(support_url=typed)


@pytest.mark.table(rules={"preset": "vegas"})
async def test_rules_say_when_a_shoe_is_shuffled(room):
    rules = words(await room.slash(room.ann, "rules"))
    assert "once 75% of it has been dealt" in rules
    assert "shuffled early if a bet would let someone expect to gain more than half" in rules
