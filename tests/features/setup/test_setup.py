import pytest

from blackjack.rules import PRESETS
from bot.features.currency.choices import split
from bot.features.tournaments.store import stored
from tests.support import messages
from tests.support.calendar import casino, posts
from tests.support.lobby import lobbies, post_lobby
from tests.support.room import components_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})


class Form:
    """The form as an admin has it open."""

    def __init__(self, room, admin, opened):
        self.admin, self.opened, self.filled = admin, opened, {}
        for field in (label["component"] for label in opened.modal["components"]):
            chosen = [each["value"] for each in field.get("options", ()) if each.get("default")]
            channels = [int(each["id"]) for each in field.get("default_values", ())]
            handles = [room.guild.channels[room.env.backend.channels[c].name] for c in channels]
            self.filled[field["custom_id"]] = field.get("value") or chosen or handles
        self.filled["currency"] = self.filled["currency"] or ""

    async def submit(self, **changes):
        self.result = await self.admin.submit_modal(self.opened, self.filled | changes)
        return words(self.result)


async def opened(room, admin=None):
    admin = admin or room.admin()
    return Form(room, admin, await room.slash(admin, "casino setup"))


def settings(room):
    return room.env.bot.guild_settings.of(room.guild.id)


async def logged(room):
    return (await casino(room, "log")).count("<t:")


async def test_one_press_posts_the_lobby_and_a_second_run_changes_nothing(room):
    form, before = await opened(room), settings(room)
    assert f"✅ Channel: <#{room.channel.id}>\nThe lobby is being posted" in await form.submit()
    (lobby,) = lobbies(room.channel)
    assert settings(room).changed({"home_channel": None, "lobbies": {}}) == before
    assert (await (await opened(room)).submit()).startswith("Nothing was changed.")
    assert [each.id for each in lobbies(room.channel)] == [lobby.id]
    room.env.backend.delete_message(room.channel.id, lobby.id)
    assert "has no lobby. /casino lobby" in await (await opened(room)).submit(currency="gold")
    assert (lobbies(room.channel), await logged(room)) == ([], 2)


async def test_every_choice_is_saved_shown_again_and_can_be_undone(room):
    chosen = {"rules": ["vegas"], "currency": "gold 💎", "weekly": ["recap", "tournament"]}
    said = await (await opened(room)).submit(**chosen)
    assert "✅ Rules: vegas\n✅ Currency: 1,000 gold 💎\n✅ Weekly recap" in said
    lobby, announced = sorted(posts(room.channel))  # either may be posted first
    assert "Tournament 1 is open" in announced
    assert "start with 1,000 gold 💎.\nA tournament is on" in lobby
    assert settings(room).rules == PRESETS["vegas"].switches()
    assert settings(room).recap_channel == room.channel.id
    assert "for the weekly tournaments" in await casino(room, "log")

    form = await opened(room)
    assert {name: form.filled[name] for name in chosen} == chosen
    said = await form.submit(currency="", weekly=[], language=["de"])
    assert (
        "Deutsch\n✅ Currency: 1,000 chips\n✅ Weekly recap: Off\n✅ Weekly tournament: Off" in said
    )
    assert (settings(room).recap_channel, settings(room).currency_emoji) == (None, "")
    # Tournament 1 is still running, so the series starts next week.
    await (await opened(room)).submit(weekly=["tournament"], language=["automatic"])
    assert (len(posts(room.channel)), settings(room).language) == (2, None)


async def test_a_new_channel_gets_the_lobby_and_what_was_in_the_old_one(room):
    new, news = (room.guild.create_text_channel(name) for name in ("casino", "news"))
    await casino(room, "recap", channel=news)
    await (await opened(room)).submit(weekly=["recap", "tournament"])
    form = await opened(room)
    said = await form.submit(channel=[new])
    assert messages.live(components_of(form.result.response)) == ["Go to the channel"]
    assert (await room.database.read(stored.current, room.guild.id)).channel_id == new.id
    assert said.startswith(f"✅ Weekly tournament: <#{new.id}>\n✅ Channel: <#{new.id}>")
    assert (len(lobbies(room.channel)), len(lobbies(new))) == (0, 1)
    assert (settings(room).recap_channel, list(settings(room).lobbies)) == (news.id, [new.id])
    room.env.backend.delete_channel(new.id)
    await room.env.settle()
    assert [each.id for each in (await opened(room)).filled["channel"]] == [room.channel.id]


async def test_two_admins_at_once_keep_each_others_choices_and_post_one_lobby(room):
    other = room.guild.create_text_channel("casino")
    first, second = await opened(room), await opened(room, room.speaks(room.admin(), "de"))
    await first.submit(channel=[other], currency="gold", weekly=["recap"])
    (lobby,), before = lobbies(other), settings(room)
    await second.submit(rules=["casino"])
    assert settings(room) == before.changed({"rules": PRESETS["casino"].switches()})
    assert ([each.id for each in lobbies(other)], lobbies(room.channel)) == ([lobby.id], [])


async def test_a_lobby_that_is_there_stays_and_a_channels_own_rules_are_named(room):
    lobby, own = await post_lobby(room), {"channel_rules": {room.channel.id: {"decks": 2}}}
    await room.env.bot.guild_settings.change(room.guild.id, lambda _: own, lambda *_: None)
    said = await (await opened(room)).submit(rules=["vegas"])
    assert "keeps its own rules" in said
    assert "being posted" not in said
    assert [each.id for each in lobbies(room.channel)] == [lobby.id]
    assert "for the casino" in await casino(room, "log")


@pytest.mark.table(rules={"decks": 2}, guild={"look": "text"})
async def test_a_refused_choice_names_its_cause_and_costs_no_other(room):
    room.forbid(room.env.bot.user, "send_messages")
    form = await opened(room)
    assert (form.filled["channel"], form.filled["rules"]) == ([], ["custom"])
    said = await form.submit(
        channel=[room.channel], currency="5 bucks", language=["fr"], weekly=["tournament"]
    )
    assert "✅ Language: Français\n❌ Currency: That name would read as part of an amount" in said
    assert "❌ Weekly tournament: Upcard needs View Channel and Send Messages" in said
    assert "❌ Channel: Upcard needs" in said
    assert messages.live(components_of(form.result.response)) == ["Set up"]
    assert (settings(room).language, settings(room).rules, await logged(room)) == ("fr", None, 1)


async def test_the_first_run_suggests_the_admins_own_language(room):
    admin = room.speaks(room.admin(), "de")
    form = await opened(room, admin)
    assert form.filled["language"] == ["de"]
    await form.submit()
    assert "Die Blackjack-Lobby" in posts(room.channel)[0]


async def test_an_admin_who_has_lost_the_role_saves_nothing(room):
    form = await opened(room)
    for role_id in list(room.env.backend.get_member(room.guild.id, form.admin.id).role_ids):
        room.env.backend.remove_member_role(room.guild.id, form.admin.id, role_id)
    assert "Manage Server" in await form.submit(currency="gold")
    assert (settings(room).currency_name, posts(room.channel)) == ("", [])


@pytest.mark.parametrize(
    ("typed", "name", "emoji"),
    [
        ("gold", "gold", "none"),
        ("💎gems", "gems", "💎"),
        (" Gold coins  🪙 ", "Gold coins", "🪙"),
        ("💎", "chips", "💎"),
        ("bits :bit:", "bits", ":bit:"),
        ("bits <:bit:12>", "bits", "<:bit:12>"),
        ("", "chips", "none"),
    ],
)
def test_one_field_holds_a_name_and_an_emoji(typed, name, emoji):
    assert split(typed) == (name, emoji)
