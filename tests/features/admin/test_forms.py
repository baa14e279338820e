import pytest

from bot.features.admin import settings_form
from bot.features.admin.overrides import Editing, Level
from bot.features.admin.screens import panel, problems
from bot.features.admin.screens.labels import FIELDS
from bot.features.admin.settings_form import BadForm, Problem
from bot.store.guilds import stored
from bot.store.guilds.settings import GuildSettings
from bot.tables.settings import TableSettings
from bot.tables.state import Place
from tests.features.admin.steps import logged, settings, submit
from tests.support import messages
from tests.support.room import text_of, words

pytestmark = pytest.mark.table(guild={"look": "text"})


async def test_the_second_to_save_keeps_the_firsts_changes(room):
    admin, shown = await room.panel("table")
    await room.configure(seats="3")  # before the form opens
    form = await admin.click(shown, label="Edit…")
    await room.configure(min_bet="10", max_bet="5k")
    await room.restart()
    said = await submit(admin, form, max_bet="10k", denominations="10 20")
    assert "Minimum bet: 10\nMaximum bet: 5,000\nChip buttons: 10 20\nSeats: 3" in said
    assert (await logged(room))[0] == "changed Chip buttons to 10 20."


async def test_a_form_that_does_not_say_what_it_opened_with_is_out_of_date(room):
    admin, shown = await room.panel("table")
    form = await admin.click(shown, label="Edit…")
    form._interaction.modal["custom_id"] = "u1:edited:table:0"
    assert "out of date" in await submit(admin, form, max_bet="20")
    assert settings(room).max_bet is None


async def test_a_form_is_checked_against_what_was_saved_meanwhile(room):
    admin, shown = await room.panel("table")
    form = await admin.click(shown, label="Edit…")
    await room.configure(min_bet="50")
    assert "minimum bet of 50 cannot be above the maximum of 20" in await submit(
        admin, form, max_bet="20"
    )
    assert settings(room).max_bet is None


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("5 25 100", (5, 25, 100)),
        ("5, 100", (5, 100)),
        ("5,25", (5, 25)),
        ("5,25,100", (5, 25, 100)),
        ("5,25,100,500", (5, 25, 100, 500)),
        ("100,500,1000", (100, 500, 1000)),
        ("1,000", (1000,)),
        ("100 500 2,500", (100, 500, 2500)),
        ("500, 1,000, 5,000", (500, 1000, 5000)),
        ("$5; $10 / 1 k", (5, 10, 1000)),
        ("100 5 5 chips", (5, 100)),
        ("\uff15\uff0c\uff12\uff15", (5, 25)),
        (" Auto", ()),
        ("5,100", Problem.CHIPS_AMBIGUOUS),
        ("50,100,250", Problem.CHIPS_AMBIGUOUS),
        ("5,100 500", Problem.CHIPS_AMBIGUOUS),
        ("100,1k", Problem.CHIPS_AMBIGUOUS),
        ("500 1 000", Problem.CHIPS_AMBIGUOUS),
        ("5,25,1,000", Problem.CHIPS_AMBIGUOUS),
        ("1 2 3 4 5", Problem.CHIPS_TOO_MANY),
        ("5 2.5", Problem.BAD_AMOUNT),
        (", ,", Problem.BAD_VALUE),
    ],
)
def test_chip_buttons_are_read_one_way_or_refused(typed, read):
    try:
        found = settings_form.edits({"denominations": typed}, {})["denominations"]
    except BadForm as bad:
        found = bad.problem
    assert found == read


async def test_a_refused_form_names_the_cause(room):
    for name, typed, cause in (
        ("wallet_cap", "0", "For no cap, type none."),
        ("denominations", "5,100", "can be read two ways"),
        ("denominations", "50,100,250", "can be read two ways"),
        ("daily_chips", "5.000", "thousands or a decimal"),
        ("seats", "many", "Seats was not understood. It takes a whole number from 1 to 7."),
    ):
        assert cause in await room.configure(**{name: typed})
        assert settings(room) == room.defaults


@pytest.mark.parametrize(
    ("name", "typed", "warning"),
    [
        ("rescue_chips", "4", "rescue stake of 4 is below the minimum bet of 5"),
        ("min_bet", "101", "rescue stake of 100 is below the minimum bet of 101"),
        ("starting_chips", "4", "start with 4, below the minimum bet of 5"),
        ("min_bet", "2k", "start with 1,000, below the minimum bet of 2,000"),
        ("wallet_cap", "4", "balance of 4, below the minimum bet of 5"),
        ("wallet_cap", "500", "new members get that and not 1,000"),
        ("gift_receiving_cap", "0", "gifts are off"),
        ("time_zone", "est", "EST is UTC-05:00 all year, and ignores summer time"),
        ("time_zone", "GMT", "such as Europe/London"),
        ("time_zone", "Etc/GMT+3", "is UTC-03:00 all year"),
    ],
)
def test_settings_that_clash_are_saved_with_a_warning(name, typed, warning):
    host, guild = TableSettings(), GuildSettings()
    changes = settings_form.changes(host, settings_form.edits({name: typed}, {}), guild)
    editing = Editing(host, guild.changed(changes), Place(1), Level.GUILD)
    (page,) = [page for page in FIELDS if name in FIELDS[page]]
    shown = messages.raw_text(panel.fields(editing, page, []).view.to_components())
    checked = problems.warnings(editing.inherited, editing.inherited)
    assert warning in messages.plain(shown)
    assert warning in messages.plain("\n".join(checked))


async def test_every_warning_is_shown_on_saving_and_by_the_check(room):
    said = [
        await room.configure(wallet_cap="3", rescue_chips="4"),
        await room.configure(starting_chips="4", time_zone="est"),
        await room.configure(gift_receiving_cap="0"),
    ]
    warnings = {line for each in said for line in each.splitlines() if line.startswith("⚠️")}
    assert len(warnings) == 7  # the cap is below two starting balances in turn
    checked = words(await room.slash(room.admin(), "casino check")).splitlines()
    assert len(warnings.intersection(checked)) == 6


async def test_settings_that_work_get_no_warning(room):
    for change in ({"rescue_chips": "0"}, {"rescue_chips": "5"}, {"time_zone": "CET"}):
        assert "⚠️" not in await room.configure(**change)
    assert len(await logged(room)) == 3


async def test_a_cap_of_0_that_was_stored_loads_and_can_be_lifted(room):
    await room.database.write(stored.change, room.guild.id, {"wallet_cap": 0})
    await room.restart()
    assert "can never bet" in text_of((await room.panel("limits"))[1])
    assert "Hours between rescues: 9" in await room.configure(rescue_hours="9")
    assert "⚠️" not in await room.configure(wallet_cap="None")
    assert settings(room) == room.defaults.changed({"rescue_hours": 9})
