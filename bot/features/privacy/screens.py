"""What /mydata says."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.ui.interactions import layout
from bot.ui.interactions.ids import Id
from bot.ui.interactions.layout import button, row
from bot.ui.language import D_, N_, _, pgettext

COMMAND = D_("Export or delete what Upcard holds about you.")
_EXPORTED = N_(
    "This is everything that Upcard holds about you. "
    "Amounts are as you see them under `rounds`, and in hundredths elsewhere."
)
_EXPORTED_IN_PARTS = N_(
    "It is compressed with gzip. If there are several parts, join them in order."
)


def my_data() -> layout.Screen:
    words = _(
        "Upcard keeps your Discord id, your display name, your balance, the "
        "rounds you have played and the roles you have bought or won, for each server. "
        "It never reads your messages."
    )
    choices = row(
        button(pgettext("button", "Export"), Id("export"), ButtonStyle.primary),
        button(pgettext("button", "Delete…"), Id("delete"), ButtonStyle.danger),
    )
    return layout.screen(layout.box("### " + _("Your data") + "\n" + words), choices)


def confirm_deletion(losses: Sequence[str]) -> layout.Question:
    words = _(
        "Delete your balance, name, statistics and history, in every server? **This cannot be "
        "undone**, and you will not get a starting balance again.\n"
        "You lose any champion's role, and any role that you bought for a limited time.\n"
        "If you have lost more than you have won in a server, you stay off its all-time profit "
        "board for good.\n"
        "-# Your id stays with that, and with your breaks, limits and cooldowns, so that they "
        "still hold."
    )
    return layout.question("\n".join([words, *losses]), _("Delete my data"))


def deleting() -> layout.Screen:
    return layout.screen(_("Your data is being deleted. It will finish even if you leave."))


def deleted() -> layout.Screen:
    return layout.screen(_("Your data has been deleted."))


def exported(filename: str) -> str:
    return _EXPORTED() if filename.endswith(".json") else f"{_EXPORTED()} {_EXPORTED_IN_PARTS()}"
